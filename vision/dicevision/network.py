"""What the networks share."""

from pathlib import Path

import cv2
import numpy as np

from dicevision.arrays import Array, Image

MODEL = Path(__file__).parent / "model"
BLANK = (114, 114, 114)  # what the networks are shown beyond a picture's edge


def load(path: Path) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))


def square(picture: Image, left: int, top: int, side: int, new_side: int) -> Image:
    """A square that may reach beyond the picture, cut out and scaled."""
    part = picture[max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)]
    if side > 2 * new_side and part.size:
        # Averaging every pixel of a large square takes longer than the network does.
        zoom = 2 * new_side / side
        size = [max(1, round(span * zoom)) for span in part.shape[1::-1]]
        part, side = cv2.resize(part, size), 2 * new_side
        left, top = round(left * zoom), round(top * zoom)
    if part.shape[:2] != (side, side):
        window = np.full((side, side, 3), BLANK[0], np.uint8)
        room = window[max(-top, 0) :, max(-left, 0) :][: part.shape[0], : part.shape[1]]
        room[:] = part[: room.shape[0], : room.shape[1]]
        part = window
    method = cv2.INTER_AREA if side > new_side else cv2.INTER_LINEAR
    return cv2.resize(part, (new_side, new_side), interpolation=method)


def centred(picture: Image, x: float, y: float, side: float, new_side: int) -> Image:
    """The same, for the square whose middle is at x, y."""
    whole = max(2, round(side))
    return square(picture, round(x - whole / 2), round(y - whole / 2), whole, new_side)


def sigmoid(logits: Array) -> Array:
    """A network's outputs as chances from 0 to 1. Unlike `exp`, `tanh` cannot overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
