"""The camera's last seconds, kept in memory so that a miscount can be saved after the fact."""

import shutil
import threading
from collections import deque
from collections.abc import Collection
from pathlib import Path

from dicetable.core.errors import TableError
from dicevision import Tray
from dicevision.frames import Frame
from dicevision.recording import Packed, Recorder

SECONDS = 10
_MOST_SAVED = 10


class RecentFrames:
    """One thread adds, and any may save."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes, self._bytes = most_bytes, 0
        self._frames: deque[tuple[Packed, Collection[int]]] = deque()
        self._lock, self._saving = threading.Lock(), threading.Lock()

    def add(self, frame: Frame, due: Collection[int]) -> Frame:
        """Returns the frame as a replay will give it, compression and all."""
        packed, frames = Packed.of(frame), self._frames
        with self._lock:
            frames.append((packed, due))
            self._bytes += len(packed.jpeg)
            while frames and (
                self._bytes > self._most_bytes or packed.time - frames[0][0].time > SECONDS
            ):
                self._bytes -= len(frames.popleft()[0].jpeg)
        return packed.unpacked()

    def save(self, folder: Path, tray: Tray) -> Path:
        """Make a recording in the folder, in which the oldest make room. Raises `TableError`."""
        with self._lock:
            frames = list(self._frames)
        if not frames:
            raise TableError("parts.no_frames")
        with self._saving:
            older = sorted(folder.glob("[0-9]" * 4))
            path = folder / f"{int(older[-1].name) + 1 if older else 1:04}"
            recorder = Recorder(path, {count for _, due in frames for count in due}, tray)
            for packed, _ in frames:
                recorder.write(packed._replace(time=round(packed.time - frames[0][0].time, 4)))
            for oldest in older[: 1 - _MOST_SAVED]:
                shutil.rmtree(oldest, ignore_errors=True)
        return path
