"""Names for the arrays that pass between the modules."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's and numpy's own annotations differ between the versions that we support,
# so the element type is left open.
Array: TypeAlias = NDArray[Any]
Image: TypeAlias = NDArray[Any]  # height x width x 3, uint8, BGR
