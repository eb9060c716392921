"""A sound card for the real aplay: ALSA's file plugin, which keeps all that reaches the device."""

import os
import shutil

import numpy as np
import pytest

from dicetable.drivers.speaker import RATE

needs_programs = pytest.mark.skipif(
    not (shutil.which("espeak-ng") and shutil.which("aplay")),
    reason="espeak-ng and aplay (from alsa-utils) are not installed",
)

_CONFIG = """
pcm.plughw {{
    @args [ CARD ]
    @args.CARD {{ type string }}
    type file
    slave.pcm {{ type null }}
    file {{ @func concat strings [ "{root}/dev/snd/" $CARD "/sound" ] }}
    format raw
    truncate {one_file}
}}
"""


class SoundCards:
    """The cards of a Pi whose root folder is `root`. Set the `environment` before playing."""

    def __init__(self, root):
        self.root = root
        root.mkdir(exist_ok=True)
        (root / "alsa.conf").write_text(_CONFIG.format(root=root, one_file="false"))
        self.environment = {"ALSA_CONFIG_PATH": str(root / "alsa.conf")}

    def plug_in(self, number=2, name="Speaker", files=("usbid", "pcm0p")):
        """As the kernel lists a USB speaker, unless given other `files`."""
        (self.root / "dev/snd" / name).mkdir(parents=True, exist_ok=True)
        card = self.root / f"proc/asound/card{number}"
        card.mkdir(parents=True)
        (card / "id").write_text(f"{name}\n")
        for each in files:
            (card / each).touch()

    def unplug(self, number=2, name="Speaker"):
        shutil.rmtree(self.root / f"proc/asound/card{number}")
        shutil.rmtree(self.root / "dev/snd" / name)

    def played(self, name="Speaker"):
        """Each stretch of sound so far that was more than silence, from -1 to 1."""
        paths = sorted((self.root / "dev/snd" / name).iterdir())
        sounds = (np.frombuffer(path.read_bytes(), "<i2") / 32767 for path in paths)
        return [np.trim_zeros(sound, "b") for sound in sounds if sound.any()]

    def as_a_pipe(self, name="Speaker"):
        """Make the card take only 1.5 s of sound more than has been read from what is returned."""
        (self.root / "alsa.conf").write_text(_CONFIG.format(root=self.root, one_file="true"))
        path = self.root / "dev/snd" / name / "sound"
        os.mkfifo(path)
        return os.fdopen(os.open(path, os.O_RDWR | os.O_NONBLOCK), "rb", buffering=0)


def seconds(sound):
    return len(sound) / RATE
