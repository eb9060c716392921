"""What dice are thrown on. `scale` is a die's side in pixels."""

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.render.paint import noise, tinted


def _textured(texture: Array, colour: Array) -> Image:
    return cv2.convertScaleAbs(tinted(np.maximum(1 + texture, 0), colour * 255))


def felt(rng: np.random.Generator, width: int, height: int, scale: float, colour: Array) -> Image:
    """Anything from smooth card to a deep carpet."""
    fibre = rng.uniform(1, max(1.5, scale / 7))
    texture = noise(rng, width, height, fibre, fibre * rng.uniform(1, 2))
    texture *= 0.3 * rng.random() ** 3
    texture += noise(rng, width, height, scale, scale) * (0.04 * rng.random() ** 2)
    return _textured(texture, colour)


def wood(rng: np.random.Generator, width: int, height: int, scale: float, colour: Array) -> Image:
    rings = noise(rng, width, height, scale * 9, scale * 2) * rng.uniform(1, 7)
    rings += np.arange(height, dtype=np.float32)[:, None] * (rng.uniform(3, 20) / scale)
    texture = np.sin(rings) ** 2 * rng.uniform(-0.2, -0.01)
    texture += noise(rng, width, height, scale * rng.uniform(0.3, 3), rng.uniform(1, 3)) * (
        rng.uniform(0.005, 0.11)
    )
    texture += noise(rng, width, height, scale * 5, scale / 2) * rng.uniform(0, 0.08)
    return _textured(texture, colour)


def cloth(rng: np.random.Generator, width: int, height: int, scale: float, colour: Array) -> Image:
    """A weave, from fine linen to coarse upholstery."""
    thread = max(0.5, scale * rng.uniform(0.01, 0.08))
    wobble = noise(rng, width, height, thread * 7, thread * 7) * rng.uniform(0.1, 1.3)
    x = np.arange(width, dtype=np.float32) / thread
    y = np.arange(height, dtype=np.float32)[:, None] / (thread * rng.uniform(0.6, 1.6))
    texture = np.sin(x + wobble) * np.sin(y - wobble)
    texture += noise(rng, width, height, thread * 3, thread * 3) * rng.uniform(0.1, 0.6)
    return _textured(texture * (0.03 + 0.8 * rng.random() ** 2), colour)
