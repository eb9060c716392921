"""What uneven light and a cheap camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from dicevision.render.paint import draw_patch, noise
from training.styles import LUMA


def _light_unevenly(rng: Generator, canvas: Image, scale: float) -> Image:
    side = len(canvas)
    if rng.random() < 0.2:
        shadow = rng.uniform(-0.3, 1.3, (4, 2)) * side
        draw_patch(canvas, shadow, np.zeros(3), rng.uniform(0.2, 0.65), rng.uniform(0.5, 12))
    if rng.random() < 0.12:
        glare = rng.uniform(0, side, 2) + rng.normal(0, scale, (5, 2))
        draw_patch(canvas, glare, np.ones(3), rng.uniform(0.15, 0.6), rng.uniform(5, 20))
    warmth = rng.normal(0.03, 0.1)
    cast = np.exp(np.array([-warmth, rng.normal(0, 0.03), warmth]))
    gain = rng.uniform(0.3, 0.7) if rng.random() < 0.1 else rng.uniform(0.75, 1.35)
    field = np.exp(rng.normal(0, 0.18 * rng.random(), (3, 3, 1))) * cast * gain
    smooth = cv2.resize(field.astype(np.float32), (side, side))
    return cv2.multiply(canvas, smooth, dtype=cv2.CV_8U)


def _overexpose(rng: Generator, picture: Image, scale: float) -> Image:
    """Bright parts burn out and bleed into their pips. The table stops short of pure white."""
    gain = min(rng.uniform(1.3, 2.6), 250 / (float(np.median(picture[::8, ::8])) + 1))
    excess = cv2.addWeighted(picture, gain, picture, 0, -255)
    bloom = cv2.GaussianBlur(excess, (0, 0), scale * rng.uniform(0.02, 0.07))
    return cv2.addWeighted(picture, gain, bloom, rng.uniform(0, 0.8), 0)


def _blur(rng: Generator, picture: Image, scale: float) -> Image:
    picture = cv2.GaussianBlur(picture, (0, 0), 0.25 + scale * 0.055 * rng.random() ** 4)
    if rng.random() < 0.08:
        smear = max(2, int(scale * rng.uniform(0.04, 0.12)))
        picture = cv2.blur(picture, (smear, 1) if rng.random() < 0.5 else (1, smear))
    if rng.random() < 0.3:
        # Webcams keep colour at a fraction of the resolution.
        luma, *chroma = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
        soft = [cv2.GaussianBlur(each, (0, 0), scale * rng.uniform(0.01, 0.04)) for each in chroma]
        picture = cv2.cvtColor(cv2.merge([luma, *soft]), cv2.COLOR_YCrCb2BGR)
    return picture


def _develop(rng: Generator, picture: Image) -> Image:
    """A camera's own tone curve and saturation. Some cameras see only grey."""
    colour = 0.0 if rng.random() < 0.1 else rng.uniform(0.75, 1.35)
    mixed = cv2.transform(picture, np.eye(3) * colour + (1 - colour) * LUMA)
    curve = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.18))
    return cv2.LUT(mixed, (curve * 255).round().astype(np.uint8))


def photograph(rng: Generator, canvas: Image, scale: float) -> Array:
    """The bytes of a JPEG of the square scene."""
    side = len(canvas)
    picture = _light_unevenly(rng, canvas, scale)
    if rng.random() < 0.1:
        picture = _overexpose(rng, picture, scale)
    picture = _blur(rng, _develop(rng, picture), scale)
    if rng.random() < 0.7:
        grain = rng.uniform(1, 2.2)
        planes = [noise(rng, side, side, grain, grain) for _ in range(rng.choice((1, 3)))]
        speckle = cv2.merge((planes * 3)[:3]) * (1 + 8 * rng.random() ** 3)
        picture = cv2.add(picture, speckle, dtype=cv2.CV_8U)
    if rng.random() < 0.35:
        amount = rng.uniform(0.3, 1.5)
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    quality = int(rng.uniform(35, 96))
    return np.asarray(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1])
