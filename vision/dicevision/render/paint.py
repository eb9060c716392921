"""Small tools for painting on a picture."""

import cv2
import numpy as np

from dicevision.arrays import Array, Image


def noise(rng: np.random.Generator, width: int, height: int, across: float, down: float) -> Array:
    """Smooth noise of spread about 1, whose bumps are `across` by `down` pixels."""
    shape = (int(height / down) + 2, int(width / across) + 2)
    coarse = rng.standard_normal(shape, np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def blend(canvas: Image, left: int, top: int, cover: Array, colour: Array) -> None:
    """Lay `colour` (0 to 255, already multiplied by `cover`) over the canvas, clipped to it."""
    height, width = cover.shape
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, canvas.shape[1]), min(top + height, canvas.shape[0])
    if x0 >= x1 or y0 >= y1:
        return
    part = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
    keep = cv2.cvtColor(1 - cover[part], cv2.COLOR_GRAY2BGR)
    canvas[y0:y1, x0:x1] = cv2.convertScaleAbs(canvas[y0:y1, x0:x1] * keep + colour[part])


def tinted(cover: Array, colour: Array) -> Array:
    """A one-channel picture times a BGR colour."""
    return cv2.merge([cover * float(channel) for channel in colour])


def draw_patch(canvas: Image, outline: Array, colour: Array, opacity: float, blur: float) -> None:
    """A soft patch in the shape of the convex hull of the points in `outline`."""
    margin = int(2.5 * blur) + 2
    left, top = np.maximum(outline.min(axis=0), -margin).astype(int) - margin
    right, bottom = np.minimum(outline.max(axis=0), canvas.shape[1::-1]).astype(int) + margin
    if left >= right or top >= bottom:
        return
    mask = np.zeros((bottom - top, right - left), np.uint8)
    hull = cv2.convexHull(((outline - (left, top)) * 16).astype(np.int32))
    cv2.fillConvexPoly(mask, hull, (255,), cv2.LINE_AA, 4)
    box = (int(blur) * 2 + 1,) * 2
    cover = cv2.blur(cv2.blur(mask.astype(np.float32) * float(opacity / 255), box), box)
    blend(canvas, left, top, cover, tinted(cover, colour * 255))
