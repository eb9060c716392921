"""The camera's last throws, kept in memory so that a miscount can be saved after the fact."""

import shutil
import threading
from collections import deque
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from dicetable.core.errors import TableError
from dicevision import Tray
from dicevision.arrays import Image
from dicevision.recording import Entry, Recorder, as_jpeg

SECONDS = 15  # of play. The time for which the dice lie undisturbed is not counted
_MARGIN = 2.0  # seconds that are kept before and after each change in the dice
_MOST_SAVED = 10


class _Kept(NamedTuple):
    entry: Entry
    jpeg: bytes
    after_gap: bool  # the frames just before it were dropped


class RecentFrames:
    """A bounded buffer of frames as JPEG. One thread adds, and any may save."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._played: deque[_Kept] = deque()  # the frames round each change in the dice
        self._since: deque[_Kept] = deque()  # the newest, which are kept only if a change follows
        self._dice: list[int] = []
        self._changed_at = -float("inf")
        self._lock, self._saving = threading.Lock(), threading.Lock()

    def add(self, entry: Entry, picture: Image) -> None:
        kept, dice = _Kept(entry, as_jpeg(picture), after_gap=False), self._dice
        if entry.step:
            dice = sorted(each.die.value for each in entry.step.observation.sightings)
        if dice != self._dice or entry.verdict:
            self._dice, self._changed_at = dice, entry.t
        with self._lock:
            self._since.append(kept)
            if entry.t - self._changed_at < _MARGIN:
                self._played += self._since
                self._since.clear()
            self._make_room()

    def save(self, folder: Path) -> Path:
        """Save a recording in the folder, which keeps the ten newest. Raises if that fails."""
        with self._lock:
            frames = [*self._played, *self._since]
        if not frames:
            raise TableError("parts.no_frames")
        steps = [each.entry.step for each in frames if each.entry.step]
        due = {count for step in steps for count in step.expected.due}
        with self._saving:
            older = sorted(folder.glob("[0-9]" * 4))
            path = folder / f"{int(older[-1].name) + 1 if older else 1:04}"
            recorder = Recorder(path, due or {2}, frames[-1].entry.tray or Tray())
            for entry, jpeg, after_gap in frames:
                recorder.write(entry, jpeg, after_gap=after_gap)
            for oldest in older[: 1 - _MOST_SAVED]:
                shutil.rmtree(oldest, ignore_errors=True)
        return path

    def _make_room(self) -> None:
        played, since = self._played, self._since
        # The newest frames may take a quarter of the memory, so that they push no throw out.
        while len(since) > 1 and (
            since[-1].entry.t - since[0].entry.t > _MARGIN or _bytes(since) > self._most_bytes / 4
        ):
            since.popleft()
            since[0] = since[0]._replace(after_gap=True)
        while played and (
            _bytes(played) + _bytes(since) > self._most_bytes or _seconds(played) > SECONDS
        ):
            played.popleft()


def _bytes(frames: deque[_Kept]) -> int:
    return sum(len(each.jpeg) for each in frames)


def _seconds(frames: deque[_Kept]) -> float:
    """How long they last, leaving out the gaps."""
    pairs = pairwise(frames)
    steps = (last.entry.t - first.entry.t for first, last in pairs if not last.after_gap)
    return sum(min(step, 1) for step in steps)  # a longer one is the camera's own gap
