"""Names for the arrays that pass between the modules, and a light quantile."""

from typing import Any, TypeAlias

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
