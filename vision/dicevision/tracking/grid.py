"""The coarse grid of cells on which the tray is watched for motion."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.reading import Die, Point
from dicevision.tray import Tray

_CELLS = 32_000  # in a whole picture
_FEWEST = 16  # along each side, however small the picture
TYPICAL_DIE = 8  # cells to a side, under a camera whose picture a 25 cm tray fills


class Grid:
    """Turns a picture into cells, and a die's place into the cells under it."""

    def __init__(self, shape: tuple[int, ...], tray: Tray) -> None:
        self.picture_shape, self.tray = (shape[0], shape[1]), tray
        self._left, self._top, right, bottom = tray.pixels(shape)
        self.cell = max(1, round(math.sqrt(shape[0] * shape[1] / _CELLS)))  # in pixels
        self.shape = (
            max(_FEWEST, (bottom - self._top) // self.cell),
            max(_FEWEST, (right - self._left) // self.cell),
        )

    def shrink(self, picture: Image) -> Image:
        """The mean colour of each cell."""
        rows, columns = self.shape
        tray = picture[self._top :, self._left :][: rows * self.cell, : columns * self.cell]
        # Every pixel must be averaged in, or a fine weave shimmers when the camera sways.
        # OpenCV is quickest at that when it halves.
        while tray.shape[1] > 2 * columns and len(tray) > 1:
            tray = cv2.resize(tray, None, None, 0.5, 0.5, cv2.INTER_AREA)
        return cv2.resize(tray, (columns, rows))

    def pixel(self, column: float, row: float) -> Point:
        """The middle of a cell, in the picture."""
        return self._left + (column + 0.5) * self.cell, self._top + (row + 0.5) * self.cell

    def square(self, x: float, y: float, side: float) -> tuple[slice, slice]:
        """The cells under a square of the picture that is centred on x, y. Never none."""

        def span(middle: float, count: int) -> slice:
            low = min(max(round((middle - side / 2) / self.cell), 0), count - 1)
            return slice(low, max(round((middle + side / 2) / self.cell), low + 1))

        return span(y - self._top, self.shape[0]), span(x - self._left, self.shape[1])

    def mask(self, dice: Iterable[Die], sides: float) -> Array:
        """A mask of a square round each of the dice, so many sides wide."""
        mask = np.zeros(self.shape, np.uint8)
        for die in dice:
            mask[self.square(die.x, die.y, sides * die.size)] = 255
        return mask
