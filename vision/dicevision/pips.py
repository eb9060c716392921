"""Where the pips of each face lie."""

import math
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


def _turned(angle: float) -> Array:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


_TURNS = np.stack([_turned(angle) for angle in np.linspace(0, np.pi, 18, endpoint=False)])


@cache
def _turned_layouts(value: int) -> Array:
    return np.asarray((_even(LAYOUTS[value]) @ _TURNS)[:, :, None])


def form_face(pips: Array, value: int) -> bool:
    """Whether `pips` (x, y from a face's centre, in face sides) lie as those of `value` do.

    The face may be turned, and squeezed as a tilted camera squeezes it.
    """
    if len(pips) != value or math.hypot(*pips.sum(axis=0)) > 0.13 * value:
        return False
    if value == 1:
        return True
    pips = pips - pips.mean(axis=0)
    if not 0.12 < np.linalg.norm(pips, axis=1).max() < 0.55:
        return False
    # Undoing the squeeze of both patterns leaves only a turn to be found.
    apart = np.linalg.norm(_turned_layouts(value) - _even(pips), axis=3)
    return bool(np.maximum(apart.min(axis=1), apart.min(axis=2)).max(axis=1).min() < 0.4)


def _even(points: Array) -> Array:
    """The points stretched to spread equally in all directions, unless they lie on a line."""
    spreads, axes = np.linalg.eigh(points.T @ points / len(points))
    spreads = np.maximum(spreads, spreads[-1] / 4)
    return np.asarray(points @ axes / np.sqrt(spreads) @ axes.T)
