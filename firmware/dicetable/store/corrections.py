"""Keeps the pictures of throws that had to be corrected, for an owner who asks for that."""

import json
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import cv2

from dicerules import Dice, Match
from dicetable.core.events import Event, Fix, Origin, ThrowDetected, ThrowDice
from dicetable.core.state import State
from dicetable.core.threads import raise_if_crashed
from dicetable.files import replacing
from dicevision.arrays import Image


class CorrectedPictures:
    """A listener that saves the picture of each misread throw. The oldest are deleted for room."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder, self._most_bytes = folder, most_bytes
        self._writer = ThreadPoolExecutor(1, "corrections")
        self._writing: Future[None] | None = None
        self._version: int | None = None
        # The last throw that counted or was asked about, the match before it, and a file name.
        self._last: tuple[ThrowDetected, Match, str] | None = None

    def on_state(self, state: State, event: Event | None) -> None:
        raise_if_crashed(self._writing)
        version, self._version = self._version, state.version
        if version == state.version:
            return
        position = state.position
        if isinstance(event, ThrowDetected) and event.origin is Origin.CAMERA:
            before = position.match if state.editor else position.match.before
            self._last = (event, before or position.match, f"{time.time_ns()}.jpg")
        elif self._last and position.just_thrown and position.match.before is self._last[1]:
            (detected, _, name), last = self._last, position.last
            misread = isinstance(last, Fix) or (isinstance(last, ThrowDice) and last.first_reading)
            if misread and detected.picture is not None:
                dice = position.match.dice
                self._writing = self._writer.submit(self._keep, name, detected.picture, dice)
            elif position.origin is not Origin.CAMERA:
                self._last = None  # another throw has taken its place

    def close(self) -> None:
        self._writer.shutdown()

    def _keep(self, name: str, picture: Image, dice: Dice) -> None:
        index = self._folder / "labels.jsonl"
        # A disk that fails is already reported by the store.
        with suppress(OSError):
            with replacing(self._folder / name) as draft:
                draft.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
            labels = {**self._labels(index), name: sorted(dice)}
            sizes = {each: (self._folder / each).stat().st_size for each in labels}
            while sum(sizes.values()) > self._most_bytes:
                oldest = next(iter(sizes))
                del sizes[oldest]
                (self._folder / oldest).unlink()
            lines = [json.dumps({"file": each, "dice": labels[each]}) + "\n" for each in sizes]
            with replacing(index) as draft:
                draft.write_text("".join(lines), encoding="utf-8")

    def _labels(self, index: Path) -> dict[str, list[int]]:
        """Read the labels of the pictures that still exist."""
        present, labels = {path.name for path in self._folder.glob("*.jpg")}, {}
        for line in index.read_bytes().splitlines() if index.exists() else ():
            with suppress(ValueError, KeyError, TypeError):
                label = json.loads(line)
                if label["file"] in present:
                    labels[label["file"]] = label["dice"]
        return labels
