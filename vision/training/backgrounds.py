"""Random table tops."""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from dicevision.render import surfaces
from dicevision.render.paint import blend, noise, tinted
from training.styles import any_colour, hsv, white, wooden

# Public-domain and CC0 pictures that scikit-image ships; docs/reader.md gives the credits.
_PHOTOS = (
    "astronaut.png brick.png camera.png chelsea.png coffee.png coins.png grass.png gravel.png "
    "hubble_deep_field.jpg ihc.png rocket.jpg text.png"
)


@cache
def _photos() -> list[Image]:
    folder = files("skimage") / "data"
    return [np.asarray(cv2.imread(str(folder / name))) for name in _PHOTOS.split()]


def turned(rng: Generator, picture: Image, side: int, zoom: float) -> Image:
    """A square cut from the picture at any place and angle."""
    centre = rng.uniform(0.35, 0.65, 2) * picture.shape[1::-1]
    matrix = cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(0, 360), zoom)
    matrix[:, 2] = matrix[:, 2] + (side / 2 - centre)
    return cv2.warpAffine(picture, matrix, (side, side), borderMode=cv2.BORDER_REFLECT)


def photo(rng: Generator, side: int) -> Image:
    picture = _photos()[rng.integers(len(_photos()))]
    x, y = (rng.integers(span // 2) for span in picture.shape[1::-1])
    cut = turned(rng, picture[y:, x:], side, float(np.exp(rng.uniform(-0.7, 1))))
    mix = np.eye(3)[rng.permutation(3)] * rng.uniform(0.5, 1.2, (3, 1))
    return cv2.transform(cut, mix) if rng.random() < 0.6 else cut


def _checks(rng: Generator, side: int, step: float) -> Array:
    """How much ink covers each pixel of gingham, a chessboard, stripes or squared paper."""
    width = rng.choice((0.5, rng.uniform(0.04, 0.5)))
    across = ((np.arange(side) / step) % 1 < width).astype(np.float32)[None]
    down = across.T
    kinds = (
        (across + down) / 2,
        np.abs(across - down),
        across + 0 * down,
        np.maximum(across, down),
    )
    return np.asarray(kinds[rng.choice(4, p=(0.55, 0.15, 0.12, 0.18))])


def _dots(rng: Generator, side: int, step: float) -> Array:
    """How much ink covers each pixel of a dotted cloth."""
    y, x = np.mgrid[:side, :side].astype(np.float32) / step
    x += np.floor(y) * rng.choice((0, 0.5))
    inside = rng.uniform(0.08, 0.35) - np.hypot(x % 1 - 0.5, y % 1 - 0.5)
    return np.asarray((inside * step + 0.5).clip(0, 1), np.float32)


def _blotches(rng: Generator, side: int, step: float) -> Array:
    """How much ink covers each pixel of a flowery print or a flecked carpet."""
    bump = max(1.5, step / 3)
    return np.asarray((noise(rng, side, side, bump, bump) * 4 - rng.uniform(0, 4)).clip(0, 1))


def pattern(rng: Generator, side: int, scale: float) -> Image:
    """Printed cloth, in one ink or two."""
    ground = white(rng) if rng.random() < 0.5 else any_colour(rng)
    canvas = surfaces.felt(rng, side, side, scale, ground)
    for _ in range(rng.choice((1, 2), p=(0.75, 0.25))):
        motif = (_checks, _dots, _blotches)[rng.choice(3, p=(0.55, 0.23, 0.22))]
        cover = motif(rng, side, max(4, scale * float(np.exp(rng.uniform(-1.4, 1)))))
        cover = cover * np.float32(rng.uniform(0.7, 1))
        blend(canvas, 0, 0, cover, tinted(cover, any_colour(rng) * 255))
    return canvas


def random_surface(rng: Generator, side: int, scale: float) -> Image:
    kind = rng.choice(6, p=(0.18, 0.18, 0.2, 0.09, 0.2, 0.15))
    if kind == 0:
        pale = hsv(rng.random(), 0.12 * rng.random(), rng.uniform(0.5, 0.95))
        return np.full((side, side, 3), pale * 255, np.uint8)
    if kind == 1:
        return surfaces.felt(rng, side, side, scale, any_colour(rng))
    if kind == 2:
        return turned(rng, surfaces.wood(rng, side, side, scale, wooden(rng)), side, 1.1)
    if kind == 3:
        return turned(rng, surfaces.cloth(rng, side, side, scale, any_colour(rng)), side, 1.1)
    if kind == 4:
        return turned(rng, pattern(rng, side, scale), side, 1.1)
    return photo(rng, side)
