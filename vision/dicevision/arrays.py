"""Names for the arrays that pass between the modules, and two small statistics."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

# OpenCV's and numpy's own annotations differ between the versions that we support,
# so the element type is left open.
Array: TypeAlias = NDArray[Any]
Image: TypeAlias = NDArray[Any]  # height x width x 3, uint8, BGR


def quantile(values: ArrayLike, share: float) -> float:
    """As numpy's own, which is slow on a few values and loads a megabyte of masked arrays."""
    ordered = np.sort(values, axis=None)
    return float(np.interp(share, np.linspace(0, 1, len(ordered)), ordered))


def correlation(first: Image, second: Image) -> float:
    """How alike two patterns are in any light, from -1 to 1. A blank one is like nothing."""
    a, b = ((each - np.array(cv2.mean(each)[:3])).ravel() for each in (first, second))
    return float(a @ b / (np.sqrt((a @ a) * (b @ b)) + 1e-6))
