"""A folder of JPEG frames, with their times in an index that is whole after every frame."""

import json
from collections.abc import Collection, Iterator
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from dicevision.arrays import Image
from dicevision.errors import VisionError, vision_error
from dicevision.frames import Frame, check_size
from dicevision.tray import Tray

_INDEX = "recording.jsonl"
_VERSION = 1


def is_recording(path: Path) -> bool:
    return (path / _INDEX).is_file()


def _frame_path(folder: Path, number: int) -> Path:
    return folder / f"{number:06}.jpg"


class Packed(NamedTuple):
    """A frame as a recording holds it."""

    time: float
    jpeg: bytes

    @classmethod
    def of(cls, frame: Frame) -> "Packed":
        jpeg = cv2.imencode(".jpg", frame.picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
        return cls(round(frame.time, 4), jpeg.tobytes())

    def unpacked(self) -> Frame:
        picture = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert picture is not None
        return Frame(self.time, picture)


def _decoded(path: Path) -> Image:
    data = path.read_bytes() if path.is_file() else b""
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    if picture is None:
        raise vision_error("frame_damaged", path=path)
    return picture


class Recorder:
    def __init__(self, folder: Path, due: Collection[int], tray: Tray) -> None:
        self._folder, self._count = folder, 0
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise vision_error("folder_in_use", path=folder)
            self._note({"version": _VERSION, "dice": sorted(due), "tray": astuple(tray)})
        except OSError as error:
            raise self._refusal(error) from None

    def add(self, frame: Frame) -> Frame:
        """Returns the frame as a replay will give it, compression and all."""
        self.write(packed := Packed.of(frame))
        return packed.unpacked()

    def write(self, packed: Packed) -> None:
        try:
            _frame_path(self._folder, self._count).write_bytes(packed.jpeg)
            self._note({"t": packed.time})
        except OSError as error:
            raise self._refusal(error) from None
        self._count += 1

    def _note(self, line: dict[str, object]) -> None:
        with (self._folder / _INDEX).open("a", encoding="utf-8") as index:
            print(json.dumps(line), file=index)

    def _refusal(self, error: OSError) -> VisionError:
        return vision_error("recording_unwritable", path=self._folder, reason=error.strerror)


class Recording:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            text = (folder / _INDEX).read_text(encoding="utf-8-sig")
            lines = [line for line in text.splitlines() if line.strip()]
            # A recording that was cut short may end in half a line.
            if not lines[-1].rstrip().endswith("}"):
                lines.pop()
            header, *frames = map(json.loads, lines)
            newer = header["version"] > _VERSION
            if not newer:
                self.due = tuple(int(count) for count in header["dice"])
                self.tray = Tray(*header["tray"])
                self._times = [float(frame["t"]) for frame in frames]
        except (OSError, ValueError, LookupError, TypeError):
            raise vision_error("recording_damaged", path=folder / _INDEX) from None
        if newer:
            raise vision_error("recording_newer", path=folder)

    def frames(self) -> Iterator[Frame]:
        for number, time in enumerate(self._times):
            picture = _decoded(_frame_path(self._folder, number))
            check_size(picture.shape[1], picture.shape[0], self._folder)
            yield Frame(time, picture)
