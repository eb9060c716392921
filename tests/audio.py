"""A sound card for the real aplay: ALSA's file plugin, which keeps all that reaches the device."""

import os
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager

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
        """For each time that the card was opened, its sound from -1 to 1, if it had any."""
        paths = sorted((self.root / "dev/snd" / name).iterdir())
        sounds = (np.frombuffer(path.read_bytes(), "<i2") / 32767 for path in paths)
        return [np.trim_zeros(sound, "b") for sound in sounds if sound.any()]

    @contextmanager
    def in_real_time(self, name="Speaker"):
        """Make the card take sound only as fast as it is played. Gives a `Listener`."""
        import fcntl  # Windows has none

        (self.root / "alsa.conf").write_text(_CONFIG.format(root=self.root, one_file="true"))
        os.mkfifo(path := self.root / "dev/snd" / name / "sound")
        with os.fdopen(os.open(path, os.O_RDWR | os.O_NONBLOCK), "rb", buffering=0) as pipe:
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)  # the least, and 93 ms of sound
            listener = Listener(pipe)
            try:
                yield listener
            finally:
                listener.stop()


class Listener(threading.Thread):
    def __init__(self, pipe):
        super().__init__()
        self._pipe, self._bytes, self._stopped = pipe, bytearray(), threading.Event()
        self.start()

    @property
    def sound(self):
        """All that has been played, silence included."""
        return np.frombuffer(bytes(self._bytes), "<i2") / 32767

    def run(self):
        due = time.monotonic()
        while not self._stopped.wait(max(0, due - time.monotonic())):
            self._bytes += self._pipe.read(2 * RATE // 50) or b""
            due += 1 / 50

    def stop(self):
        self._stopped.set()
        self.join()


def seconds(sound):
    return len(sound) / RATE


def spoken(sentence, voice="en-us"):
    """What espeak-ng makes of the sentence, without the table."""
    pace = ["-s", "210", "-g", "3"] if voice == "nb" else ["-s", "185"]
    command = ["espeak-ng", "-v", voice, *pace, "--stdout", sentence]
    samples = np.frombuffer(subprocess.check_output(command)[44:], "<i2") / 32767
    return np.trim_zeros(samples)[200:-1500]


def likest(sound, part):
    """The stretch of the sound that is most like the part."""
    size = 1 << len(sound).bit_length()
    likeness = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(part, size).conj())
    return sound[likeness[: len(sound) - len(part) + 1].argmax() :][: len(part)]


def holds(sound, part):
    """Whether the part is in the sound, at any volume."""
    if len(sound) < len(part):
        return False
    found = likest(sound, part)
    return found @ part > 0.99 * np.linalg.norm(found) * np.linalg.norm(part)
