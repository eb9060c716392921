"""Stage 1: what moves in the picture, and which of that may be a rolling die."""

from dataclasses import dataclass

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.tracking.grid import TYPICAL_DIE, Grid
from dicevision.tracking.records import Blob

LOG_SCALE = 80  # a level is this many times the natural logarithm of the brightness
_BLACK = 12  # grey levels that are added first, since the logarithm magnifies noise in the dark
_TO_LEVELS = (LOG_SCALE * np.log1p(np.arange(256) / _BLACK)).round().astype(np.uint8)
_LEVELS_PER_GREY = LOG_SCALE / _BLACK / np.exp(np.arange(256) / LOG_SCALE)
_LEAST_CHANGE = 3  # levels of detail, beyond the noise, that count as motion
_JOIN = np.ones((5, 5), np.uint8)  # nearer patches of motion are one thing
_LEAST_CELLS = 8  # of motion in a patch; fewer are noise
_HAND_CELLS = 4 * TYPICAL_DIE  # across, from which a patch is a hand
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Motion:
    """The arrays have a value for each cell of the grid."""

    time: float
    levels: Image  # the logarithm of each colour, so that a change of light only adds to it
    moving: Array  # 255 where something moves, and else 0
    blobs: tuple[Blob, ...] = ()
    hand_moves: bool = False


def difference(first: Image, second: Image) -> Array:
    """How much two pictures differ in each cell, but for what a shift by one cell explains.

    That keeps a swaying or refocusing camera from looking like motion.
    """

    def outside_range(picture: Image, other: Image) -> Image:
        above = cv2.subtract(picture, cv2.dilate(other, _NEIGHBOURS))
        return cv2.max(above, cv2.subtract(cv2.erode(other, _NEIGHBOURS), picture))

    blue, green, red = cv2.split(
        cv2.max(outside_range(first, second), outside_range(second, first))
    )
    return cv2.max(cv2.max(blue, green), red)


def _detail(levels: Image) -> Image:
    """Each cell less its surroundings, about 128. It is the same in any light."""
    return cv2.addWeighted(levels, 1, cv2.blur(levels, (9, 9)), -1, 128)


class MotionDetector:
    """Compares each cell with how it looked when it last moved, so that a slow creep adds up."""

    def __init__(self, grid: Grid, cells: Image) -> None:
        self._grid, self._cells = grid, cells
        self._reference = _detail(cv2.LUT(cells, _TO_LEVELS))
        self._noise = 1.0  # grey levels, in a cell

    def update(self, cells: Image, now: float) -> Motion:
        self._measure_noise(cells)
        levels = cv2.LUT(cells, _TO_LEVELS)
        detail = _detail(levels)
        thresholds = (_LEAST_CHANGE + 2 * self._noise * _LEVELS_PER_GREY).clip(0, 255)
        threshold = cv2.LUT(cv2.cvtColor(levels, cv2.COLOR_BGR2GRAY), thresholds.astype(np.uint8))
        changed = cv2.compare(difference(detail, self._reference), threshold, cv2.CMP_GT)
        # Cells that stand alone are noise.
        moving = cv2.bitwise_and(changed, cv2.inRange(cv2.blur(changed, (3, 3)), 70, 255))
        if cv2.countNonZero(moving) < _LEAST_CELLS:
            return Motion(now, levels, np.zeros_like(moving))
        joined = cv2.dilate(moving, _JOIN)
        cv2.copyTo(detail, joined, self._reference)
        return Motion(now, levels, moving, *self._find_blobs(moving, joined))

    def _find_blobs(self, moving: Array, joined: Array) -> tuple[tuple[Blob, ...], bool]:
        """The blobs, and whether a hand moves. A hand is any large patch of motion."""
        (rows, columns), cell = moving.shape, self._grid.cell
        blobs, hand_moves = [], False
        for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, width, height = cv2.boundingRect(outline)
            if width * height < 2 * _JOIN.size:
                continue
            at_edge = min(left, top, columns - left - width, rows - top - height) == 0
            across, down = (span - len(_JOIN) + 1 for span in (width, height))
            size = max(across, down)
            area = cv2.countNonZero(moving[top : top + height, left : left + width])
            hand_moves |= size > _HAND_CELLS
            if area >= _LEAST_CELLS and not (at_edge and size > _HAND_CELLS):
                x, y = self._grid.pixel(left + (width - 1) / 2, top + (height - 1) / 2)
                blobs.append(Blob(x, y, across * cell, down * cell, area * cell**2, at_edge))
        return tuple(blobs), hand_moves

    def _measure_noise(self, cells: Image) -> None:
        # A change of light is the same in neighbouring cells, and noise is not.
        change = cells[::9, ::5, 1].astype(np.float32) - self._cells[::9, ::5, 1]
        jitter = np.minimum(np.abs(np.diff(change)), 3 + 3 * self._noise)
        self._noise += 0.1 * (0.6 * float(jitter.mean()) - self._noise)
        self._cells = cells
