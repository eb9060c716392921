"""Writes frames to an MP4 file."""

from pathlib import Path

import cv2

from dicevision.errors import vision_error
from dicevision.frames import Frame, quiet_ffmpeg

_RATE = 30
_LONGEST_GAP = 1.0  # seconds; a longer time with no frames is cut down to this


class ClipWriter:
    """Writes a new file. Frames are repeated or dropped to make 30 a second of their own time."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() != ".mp4":
            raise vision_error("not_mp4", path=path)
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise vision_error("clip_exists", path=path) from None
        except OSError as error:
            raise vision_error("recording_unwritable", path=path, reason=error.strerror) from None
        quiet_ffmpeg()
        self._path, self._written = path, 0
        self._writer: cv2.VideoWriter | None = None

    def add(self, frame: Frame) -> None:
        if self._writer is None:
            self._start, self._size = frame.time, frame.picture.shape[1::-1]
            codec = cv2.VideoWriter.fourcc(*"mp4v")
            self._writer = cv2.VideoWriter(str(self._path.resolve()), codec, _RATE, self._size)
            if not self._writer.isOpened():
                raise vision_error("recording_unwritable", path=self._path, reason="FFmpeg")
        picture = cv2.resize(frame.picture, self._size)
        self._start = max(self._start, frame.time - self._written / _RATE - _LONGEST_GAP)
        while self._written <= round((frame.time - self._start) * _RATE):
            self._writer.write(picture)
            self._written += 1

    def close(self) -> None:
        """Finish the clip. One that is empty, or was not written whole, is removed."""
        if self._writer:
            self._writer.release()
            # OpenCV does not report a failed write, so the clip is checked afterwards.
            clip = cv2.VideoCapture(str(self._path.resolve()))
            frames = clip.get(cv2.CAP_PROP_FRAME_COUNT)
            clip.release()
            if frames == self._written:
                return
        self._path.unlink()
        if self._written:
            raise vision_error("clip_unfinished", path=self._path)
