"""Flat shapes, lettering and shadows, from which clutter is drawn. An ink is BGR from 0 to 255."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from dicevision.render.paint import draw_patch
from training.styles import any_colour, black

# No full stop or colon: alone on a key, they are a one and a two.
_LETTERS = list(string.ascii_letters + string.digits * 3 + "%%##@&*+-= ")


def random_ink(rng: Generator) -> list[float]:
    colour = black(rng) if rng.random() < 0.3 else any_colour(rng)
    return list(colour * 255)


def pixel(place: Array) -> tuple[int, int]:
    return round(place[0]), round(place[1])


def draw_disc(
    canvas: Image, centre: Array, radius: float, ink: list[float], line: int = -1
) -> None:
    cv2.circle(canvas, pixel(centre * 8), round(radius * 8), ink, line, cv2.LINE_AA, 3)


def rounded(centre: Array, width: float, height: float, radius: float) -> Array:
    """The outline of a rectangle with round corners."""
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False) + np.pi / 24
    ring = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    inner = np.maximum(np.array([width, height]) / 2 - radius, 0)
    return np.asarray(centre + np.sign(ring) * inner + ring * radius)


def fill(canvas: Image, outline: Array, ink: list[float]) -> None:
    cv2.fillPoly(canvas, [(outline * 8).astype(np.int32)], ink, cv2.LINE_AA, 3)


def drop_shadow(rng: Generator, canvas: Image, outline: Array, scale: float) -> None:
    cast = outline + rng.normal(0, 0.12 * scale, 2)
    draw_patch(canvas, cast, np.zeros(3), rng.uniform(0.1, 0.7), 0.5 + rng.uniform(0, scale / 6))


def write(
    rng: Generator, canvas: Image, at: Array, height: float, count: int, ink: list[float]
) -> None:
    words = "".join(rng.choice(_LETTERS, count))
    thickness = max(1, round(height * rng.uniform(0.05, 0.2)))
    font = int(rng.choice((0, 2, 3, 4)))
    cv2.putText(canvas, words, pixel(at), font, height / 22, ink, thickness, cv2.LINE_AA)
