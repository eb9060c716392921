"""A speaker, through ALSA's own player."""

import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass

from dicetable.core.errors import TableError
from dicetable.drivers import wires

RATE = 22_050  # samples a second, each of 16 bits, in one channel
_PIPE = 2**20  # bytes; 23 s of sound, so that writing does not wait for the playing
_PATIENCE = 3.0  # seconds that a device may take beyond the sound's own length


@dataclass(frozen=True)
class Speaker:
    setting: str  # "auto", "usb", "jack", or the name of an ALSA device

    @property
    def is_optional(self) -> bool:
        """Whether a table that has never had it is in order."""
        return self.setting == "auto"

    @property
    def is_named(self) -> bool:
        return self.setting not in ("auto", "usb", "jack")

    def device(self) -> str | None:
        """Its name in ALSA, or None if it is not plugged in."""
        if self.is_named:
            return self.setting
        # A webcam's microphone is a USB sound card too, but has no playback.
        for playback in sorted(wires.ROOT.glob("proc/asound/card[0-9]*/pcm0p")):
            with suppress(OSError):  # it is being unplugged
                card = playback.parent
                name = (card / "id").read_text(encoding="utf-8").strip()
                if name == "Headphones" if self.setting == "jack" else (card / "usbid").exists():
                    return f"plughw:CARD={name}"
        return None

    def require(self) -> str:
        """The `device`, or else a `TableError`."""
        if device := self.device():
            return device
        if self.setting == "jack":
            raise TableError("speaker.no_jack")
        raise TableError("speaker.unplugged")


class Playback:
    """One stretch of sound, which starts while the rest is still being written."""

    def __init__(self, speaker: Speaker) -> None:
        self._device, self._seconds, self._is_stopped = speaker.require(), 0.0, False
        options = ["--quiet", "--file-type=raw", "--format=S16_LE", f"--rate={RATE}"]
        try:
            self._process = subprocess.Popen(
                ["aplay", *options, "--buffer-time=200000", f"--device={self._device}"],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pipesize=_PIPE,
            )
        except OSError as error:
            raise TableError("speaker.no_program", name="aplay", reason=error.strerror) from None

    def write(self, samples: bytes) -> None:
        self._seconds += len(samples) / 2 / RATE
        assert self._process.stdin
        with suppress(BrokenPipeError):  # `finish` tells why
            self._process.stdin.write(samples)

    def stop(self) -> None:
        """Cut it short. Any thread may call this, and it does not wait."""
        self._is_stopped = True
        self._process.kill()

    def finish(self) -> None:
        """Wait until it has been played or stopped. Raises `TableError` if it could not be."""
        try:
            _, complaint = self._process.communicate(timeout=self._seconds + _PATIENCE)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()
            raise TableError("speaker.hangs", device=self._device) from None
        if self._process.returncode and not self._is_stopped:
            last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            reason = re.sub(r"^aplay: \w+:\d+: ", "", last_line)  # its place in aplay's source
            raise TableError("speaker.fails", device=self._device, reason=reason)
