"""Reflections of lamps in glossy dice, painted onto a picture of them."""

import cv2
import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from dicevision.render.paint import blend, draw_patch, noise, tinted
from training.shapes import rounded


def draw_highlights(rng: Generator, crop: Image, centre: Array, size: float, pips: Array) -> None:
    """Thin, broken contours round the pips, where the plastic shrank. The crop must be square."""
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


def draw_glints(rng: Generator, canvas: Image, pips: Array, radius: float) -> None:
    """A bright spot in nearly every pip, at the same place in each. `radius` is a pip's."""
    offset, opacity = rng.uniform(-0.55, 0.55, 2) * radius, rng.uniform(0.5, 1)
    width, height = rng.uniform(0.4, 1.2, 2) * radius
    for pip in pips[rng.random(len(pips)) < 0.85]:
        outline = rounded(pip + offset, width, height, min(width, height) / 2)
        draw_patch(canvas, outline, np.ones(3), opacity, radius / 8)
