"""The thin highlights of glossy dice, painted onto a square picture."""

import cv2
import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from dicevision.render.paint import blend, noise, tinted


def draw_gleams(rng: Generator, crop: Image, centre: Array, size: float, pips: Array) -> None:
    """Plastic shrinks round the pips as it cools, and a lamp draws broken contours of that."""
    side = len(crop)
    y, x = np.mgrid[:side, :side].astype(np.float32)
    from_centre = np.hypot(x - centre[0], y - centre[1]) / size
    from_pips = np.hypot(x - pips[:, :1, None], y - pips[:, 1:, None]).min(axis=0) / size
    contours = [(from_pips, rng.uniform(0.12, 0.33 if len(pips) < 3 else 0.2))]
    if rng.random() < 0.4:
        contours.append((from_centre, rng.uniform(0.3, 0.46)))
    cover = np.zeros((side, side), np.float32)
    for distance, level in contours:
        line = np.exp(-(((distance - level) / rng.uniform(0.018, 0.04)) ** 2))
        broken = noise(rng, side, side, size / 2.5, size / 2.5) + rng.uniform(-0.3, 0.8)
        cover = np.maximum(cover, line * broken.clip(0, 1))
    on_face = (from_centre < 0.48) & (from_pips > 0.09)
    cover = cv2.GaussianBlur((cover * on_face).astype(np.float32), (3, 3), 0.4)
    cover *= float(rng.uniform(0.4, 1))
    brightest = min(255.0, float(crop.max()) * 1.3)
    blend(crop, 0, 0, cover, tinted(cover, np.full(3, brightest)))
