"""The first network: where in a picture there may be top faces."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from dicevision import network
from dicevision.arrays import Array, Image
from dicevision.tray import Box

CELL = 4  # pixels to a cell of the network's heat map
SMALLEST, LARGEST = 9.0, 36.0  # the sides, in pixels, of the faces that it finds
TYPICAL = 18.0
_BLOCK = 16  # it takes pictures whose sides are multiples of this
_TILE = 80  # one shape for all partial searches, so that one net serves them
_MOST_SPOTS = 80


class Spot(NamedTuple):
    x: float
    y: float
    size: float
    score: float = 1.0

    def overlaps(self, other: "Spot", share: float) -> bool:
        """Whether the centres lie within `share` of the larger one's side."""
        reach = share * max(self.size, other.size)
        return (self.x - other.x) ** 2 + (self.y - other.y) ** 2 < reach**2


def as_input(pictures: list[Image]) -> Array:
    batch = np.stack(pictures).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    batch -= 114
    batch *= 1 / 64
    return batch


def shrink(picture: Image, factor: int) -> Image:
    """Whole factors take OpenCV's fast path."""
    height, width = (max(1, span // factor) for span in picture.shape[:2])
    whole = picture[: height * factor, : width * factor]
    return cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)


def _pyramid(picture: Image) -> Iterator[tuple[Image, int]]:
    level, factor = shrink(picture, 2), 2
    yield level, factor
    while min(level.shape[:2]) > LARGEST:
        level, factor = shrink(level, 3), factor * 3
        yield level, factor


def _spread(low: float, high: float, step: float) -> list[float]:
    """The middles of as few equal parts, none longer than `step`, as cover low to high."""
    count = max(1, math.ceil((high - low) / step))
    return [low + (high - low) * (index + 0.5) / count for index in range(count)]


def distinct(spots: list[Spot]) -> list[Spot]:
    """The spots, strongest first, without repeats of one face."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        alike = (other for other in kept if 0.6 < spot.size / other.size < 1 / 0.6)
        if not any(spot.overlaps(other, 0.45) for other in alike):
            kept.append(spot)
        if len(kept) == _MOST_SPOTS:
            break
    return kept


class Finder:
    def __init__(self, model: Path = network.MODEL, faintest: float = 0.4) -> None:
        self._faintest = faintest
        self._path = model / "finder.onnx"
        self._nets: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def find(self, picture: Image) -> list[Spot]:
        """Faces of any size from 20 pixels up."""
        return distinct(
            [spot for level in _pyramid(picture) for spot in self._scan(*level, self._faintest)]
        )

    def find_near(self, picture: Image, boxes: list[Box], size: float) -> list[Spot]:
        """Faces of about `size` whose centres lie in the boxes, where fainter ones count too."""
        side = round(_TILE * size / TYPICAL)
        step = side - size
        middles = [
            (x, y)
            for left, top, right, bottom in boxes
            for x in _spread(left, right, step)
            for y in _spread(top, bottom, step)
        ]
        if len(middles) * _TILE**2 > picture.shape[0] * picture.shape[1] / 6:
            return self.find(picture)
        spots = []
        for x, y in middles:
            left, top = round(x - side / 2), round(y - side / 2)
            tile = network.square(picture, left, top, side, _TILE)
            spots += [
                spot._replace(x=spot.x + left, y=spot.y + top)
                for spot in self._scan(tile, side / _TILE, self._faintest * 0.7)
                if max(abs(spot.x - side / 2), abs(spot.y - side / 2)) < (side - 0.6 * size) / 2
            ]
        return distinct(spots)

    def _scan(self, level: Image, factor: float, faintest: float) -> list[Spot]:
        """The faces in a picture that was shrunk by `factor`, in the pixels of the original."""
        below, beside = (-span % _BLOCK for span in level.shape[:2])
        level = cv2.copyMakeBorder(
            level, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=network.BLANK
        )
        net = self._net_for(level.shape)
        net.setInput(as_input([level]))
        # Each output place holds heat, x, y and size for a square of 2 x 2 cells.
        output = net.forward()[0]
        rows, columns = output.shape[1:]
        maps = output.reshape(4, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2)
        heat, right, down, size = maps.reshape(4, rows * 2, columns * 2)
        peaks = (heat > math.log(faintest / (1 - faintest))) & (
            heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))
        )
        return [
            Spot(
                float((column + 0.5 + right[row, column]) * CELL * factor - 0.5),
                float((row + 0.5 + down[row, column]) * CELL * factor - 0.5),
                float(TYPICAL * np.exp(size[row, column]) * factor),
                float(1 / (1 + np.exp(-heat[row, column]))),
            )
            for row, column in zip(*np.nonzero(peaks), strict=True)
        ]

    def _net_for(self, shape: tuple[int, ...]) -> cv2.dnn.Net:
        """A net is slow to change its input's shape, so each recent shape has its own."""
        self._nets[shape] = (
            self._nets.pop(shape) if shape in self._nets else network.load(self._path)
        )
        if len(self._nets) > 12:
            del self._nets[next(iter(self._nets))]
        return self._nets[shape]
