"""A camera on the network, such as a phone with a camera app."""

import re
import time

import cv2

from dicevision.errors import vision_error
from dicevision.frames import Frame, quiet_ffmpeg

_SETTINGS = (
    *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000),
    *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, 3_000),
    *(cv2.CAP_PROP_N_THREADS, 1),  # each further one would hold back a frame
)
# An address with a user or a query, also as a path spells it, or a user's part on its own.
_SECRET = re.compile(r"\b[a-z]{2,9}:/(?:.*@|\S*=)[^\s'\"]*|[^\s'\":]{1,99}:\S+@", re.IGNORECASE)


def is_address(source: str) -> bool:
    return source.strip().lower().startswith(("http://", "https://", "rtsp://"))


def without_passwords(text: str) -> str:
    """The text without any address that may hold one."""
    return _SECRET.sub("***", text)


class Stream:
    """Its errors leave the address out, since that may hold a password."""

    def __init__(self, address: str) -> None:
        quiet_ffmpeg()
        # A phone's keyboard may have begun it with a capital, and FFmpeg knows no such scheme.
        scheme, _, rest = address.strip().partition(":")
        self._capture = cv2.VideoCapture(f"{scheme.lower()}:{rest}", cv2.CAP_FFMPEG, _SETTINGS)
        if not self._capture.isOpened():
            raise vision_error("stream_not_opened")

    def read(self) -> Frame:
        found, picture = self._capture.read()
        if not found:
            raise vision_error("stream_lost")
        return Frame(time.monotonic(), picture)

    def close(self) -> None:
        self._capture.release()
