"""A frame reduced to cells, in a form that a change of light hardly alters."""

from functools import cached_property

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.tracking.masks import above

STEP = 80  # a level is this many times the natural logarithm of the brightness
_BLACK = 12  # grey levels that are added first, since the logarithm magnifies noise in the dark
_LOGARITHM = (STEP * np.log1p(np.arange(256) / _BLACK)).round().astype(np.uint8)
_LIGHT = np.exp(np.arange(256, dtype=np.float32) / STEP)
_PER_GREY_LEVEL = STEP / _BLACK / _LIGHT
_FAINTEST = 0.04 * STEP  # the least difference in detail that counts: an edge of about 13%
_GRAIN = round(0.06 * STEP)
GRAIN_WINDOW = (9, 9)  # cells
_SOFTENINGS = (0.1, 0.8, 1.3, 2.0)  # in cells
_SAME_PATTERN = 0.95
_COLOUR_STEP, _COMMON = 8, 0.004  # levels, and the share of all cells within such a step


def any_channel(picture: Array) -> Array:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


class Sketch:
    """`levels` is the logarithm of each cell's colour, so that light adds to it.

    `detail` is each cell less its surroundings, about 128, and is the same in any light.
    """

    def __init__(self, levels: Image) -> None:
        self.levels = levels
        self._surroundings = cv2.blur(levels, (7, 7))
        self.detail = cv2.addWeighted(levels, 1, self._surroundings, -1, 128)

    @classmethod
    def of(cls, cells: Image) -> "Sketch":
        return cls(cv2.LUT(cells, _LOGARITHM))

    @cached_property
    def grey_detail(self) -> Array:
        return cv2.cvtColor(self.detail, cv2.COLOR_BGR2GRAY)

    @cached_property
    def grain(self) -> Array:
        """The grey detail about 0, with strong edges cut down to the size of a texture."""
        return self.grey_detail.clip(128 - _GRAIN, 128 + _GRAIN).astype(np.float32) - 128

    @cached_property
    def grain_energy(self) -> Array:
        return cv2.blur(self.grain * self.grain, GRAIN_WINDOW)

    @cached_property
    def strength(self) -> Array:
        """How much each cell stands out from its surroundings."""
        return any_channel(cv2.convertScaleAbs(self.detail, beta=-128))

    @cached_property
    def contrast(self) -> Array:
        """The strength of the strongest edge near each cell."""
        return cv2.dilate(self.strength, np.ones((5, 5), np.uint8))

    def least_change(self, noise: float) -> Array:
        """For each cell, the difference in detail that noise of so many grey levels can make."""
        table = (_FAINTEST + 4 * noise * _PER_GREY_LEVEL).clip(0, 255).astype(np.uint8)
        return cv2.LUT(cv2.cvtColor(self._surroundings, cv2.COLOR_BGR2GRAY), table)

    def coloured_like(self, other: "Sketch", cells: Array) -> Array:
        """A mask of all that has a colour which is common in these cells of the other."""
        bins = [256 // _COLOUR_STEP] * 3
        counts = cv2.calcHist([other.levels], [0, 1, 2], cells, bins, [0, 256] * 3)
        common = counts > _COMMON * cells.size
        # The same colours in a little more or less light will do.
        darker, brighter = np.s_[:-1, :-1, :-1], np.s_[1:, 1:, 1:]
        common[brighter] |= common[darker]
        common[darker] |= common[brighter]
        blue, green, red = (self.levels // _COLOUR_STEP).transpose(2, 0, 1)
        mask = common[blue, green, red].view(np.uint8) * 255
        # Shades that lie between two common ones may be rare.
        return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))

    def differs(self, detail: Image, limit: Array) -> Array:
        """A mask of the cells whose detail is further than `limit` from this other detail."""
        differs = above(any_channel(cv2.absdiff(self.detail, detail)), limit)
        # Cells that stand alone are noise.
        return cv2.bitwise_and(differs, above(cv2.blur(differs, (3, 3)), 70.0))


def _likeness(a: Array, b: Array) -> float:
    """The correlation of two patterns, from -1 to 1. A blank one is like nothing."""
    a, b = ((each - np.array(cv2.mean(each)[:3])).ravel() for each in (a, b))
    return float(a @ b / (np.sqrt((a @ a) * (b @ b)) + 1e-6))


def is_alike(before: Image, after: Image, part: tuple[slice, slice]) -> bool:
    """Whether a part of two sketches' levels shows the same, in whatever light."""
    return _likeness(before[part], after[part]) > _SAME_PATTERN


def is_softened(sharp: Image, soft: Image, part: tuple[slice, slice]) -> bool:
    """The same, but `soft` may also be more blurred than `sharp`."""
    rows, columns = part
    top, left = max(rows.start - 5, 0), max(columns.start - 5, 0)
    # A blur averages the light, and not its logarithm.
    around = cv2.LUT(sharp[top : rows.stop + 5, left : columns.stop + 5], _LIGHT)
    seen = cv2.LUT(soft[part], _LIGHT)
    inner = np.s_[rows.start - top : rows.stop - top, columns.start - left : columns.stop - left]
    blurred = (cv2.GaussianBlur(around, (0, 0), sigma)[inner] for sigma in _SOFTENINGS)
    return any(_likeness(each, seen) > _SAME_PATTERN for each in blurred)
