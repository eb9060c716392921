"""A hand and its forearm, seen from above."""

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.render.paint import blend, tinted

SKINS = np.array(
    [
        (0.68, 0.76, 0.93),
        (0.55, 0.65, 0.86),
        (0.42, 0.55, 0.76),
        (0.27, 0.37, 0.55),
        (0.17, 0.22, 0.34),
    ]
)
_COARSE = 3  # a hand is above the plane of focus, so it is drawn coarsely and enlarged


def draw_hand(
    canvas: Image, palm: Array, heading: float, scale: float, skin: Array, fingers: Array
) -> Array:
    """Paint a hand whose palm is at pixel `palm`, and return the whole picture's mask of it.

    `fingers` holds five lengths from 0 (curled) to 1, the thumb first. The palm hides
    everything within 2 die sides of its centre; a straight finger reaches about 5.
    """
    height, width = canvas.shape[:2]
    mask = np.zeros((height // _COARSE + 1, width // _COARSE + 1), np.uint8)

    def limb(angle: float, start: float, end: float, thickness: float) -> None:
        way = np.array([np.cos(heading + angle), np.sin(heading + angle)]) * scale
        a, b = (((palm + way * r) * 16 / _COARSE).astype(int).tolist() for r in (start, end))
        cv2.line(mask, a, b, (255,), max(1, round(thickness * scale / _COARSE)), cv2.LINE_AA, 4)

    limb(0, -0.3, 0.3, 4.2)
    limb(np.pi, 1, 60, 3)
    for angle, reach, length in zip(
        (-1.2, -0.42, -0.12, 0.17, 0.48), (2.0, 2.6, 2.9, 2.6, 2.0), fingers, strict=True
    ):
        limb(angle, 1.2, 2.1 + reach * length, 0.8)

    x, y, columns, rows = cv2.boundingRect(mask)
    whole = np.zeros((height, width), np.uint8)
    if not columns:
        return whole
    cover: Array = mask[y : y + rows, x : x + columns].astype(np.float32) / 255
    roundness = cv2.blur(cover, (int(scale / _COARSE * 0.8) | 1,) * 2)
    size = (columns * _COARSE, rows * _COARSE)
    colour = cv2.resize(tinted(cover * (0.45 + 0.55 * roundness), skin * 255), size)
    cover = cv2.resize(cover, size)
    blend(canvas, x * _COARSE, y * _COARSE, cover, colour)
    part = whole[y * _COARSE :, x * _COARSE :][: size[1], : size[0]]
    part[:] = cover[: part.shape[0], : part.shape[1]] > 0.5
    return whole
