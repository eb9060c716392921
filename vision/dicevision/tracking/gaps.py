"""Tells a thing that has come from the gap that one has left in the picture of the tray."""

import math

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.tracking.masks import grown, without

_SOFT, _RIM = 2, 4  # cells from a border: those that it is blurred over, and those compared
_PLAINLY = 3.0  # times as much as it stands out in the frame


def gaps_among(changed: Array, tray: Image, frame: Image, least_area: float) -> Array:
    """A mask of those changed patches whose border is in the tray's picture, and not in the frame.

    The mean step across the whole border is compared, so a pattern under it does not matter.
    """
    gaps = np.zeros_like(changed)
    for border in cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(border) < least_area:
            continue
        patch = cv2.fillPoly(np.zeros_like(changed), [border], (255,))
        inside, outside = _rim(cv2.bitwise_not(patch)), _rim(patch)
        if not (inside.any() and outside.any()):
            continue
        if _step(tray, inside, outside) > _PLAINLY * _step(frame, inside, outside):
            gaps |= patch
    return gaps


def _rim(mask: Array) -> Array:
    return without(grown(mask, _RIM), grown(mask, _SOFT))


def _step(levels: Image, inside: Array, outside: Array) -> float:
    """How far the mean colours of two masks lie apart."""
    return math.dist(cv2.mean(levels, inside), cv2.mean(levels, outside))
