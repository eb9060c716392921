"""Where the pips of each face lie."""

import cmath
from functools import cache

import numpy as np

from dicevision.arrays import Array

_CENTRE = [(0, 0)]
_TWO = [(-1, -1), (1, 1)]
_FOUR = [*_TWO, (-1, 1), (1, -1)]
LAYOUTS = {
    value: np.array(spots, np.float32)
    for value, spots in enumerate(
        [_CENTRE, _TWO, _TWO + _CENTRE, _FOUR, _FOUR + _CENTRE, [*_FOUR, (-1, 0), (1, 0)]], 1
    )
}
_TURNS = np.exp(1j * np.linspace(0, np.pi, 18, endpoint=False))[:, None, None]


@cache
def _turned_layouts(value: int) -> Array:
    return np.asarray(
        _TURNS * np.array(_unsqueezed([complex(*pip) for pip in LAYOUTS[value]]))[:, None]
    )


def matches_layout(pips: Array, value: int) -> bool:
    """Whether `pips` (x, y from a face's centre, in face sides) lie as those of `value` do.

    The face may be turned, and squeezed as a tilted camera squeezes it.
    """
    points = [complex(x, y) for x, y in pips.tolist()]
    if len(points) != value or abs(middle := sum(points) / value) > 0.13:
        return False
    if value == 1:
        return True
    points = [point - middle for point in points]
    if not 0.12 < max(map(abs, points)) < 0.55:
        return False
    # Undoing the squeeze of both patterns leaves only a turn to be found.
    near = np.abs(_turned_layouts(value) - _unsqueezed(points)) < 0.4
    return bool(np.all(near.any(axis=1) & near.any(axis=2), axis=1).any())


def _unsqueezed(points: list[complex]) -> list[complex]:
    """The points stretched to spread equally in all directions, unless they lie on a line."""
    spread = sum(abs(point) ** 2 for point in points) / len(points)
    surplus, twice_the_angle = cmath.polar(sum(point**2 for point in points) / len(points))
    along = ((spread + surplus) / 2) ** 0.5
    across = max(max(0, (spread - surplus) / 2) ** 0.5, along / 2)
    way = cmath.rect(1, twice_the_angle / 2)
    levelled = (point / way for point in points)
    return [complex(point.real / along, point.imag / across) * way for point in levelled]
