"""Hands with joints, nails and sleeves, in more variety than the simulator needs."""

import cv2
import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from dicevision.render.paint import blend, noise, tinted
from training.backgrounds import pattern
from training.shapes import draw_disc, pixel
from training.styles import any_colour, hsv

# The thumb first: where each finger starts on the palm, its direction and its length, in dice.
_FINGERS = (
    ((-0.6, -1.7), -0.9, 3.2),
    ((1.9, -1.5), -0.15, 3.9),
    ((2.1, -0.5), -0.03, 4.3),
    ((2.0, 0.5), 0.08, 4.0),
    ((1.7, 1.5), 0.25, 3.1),
)


def _way(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def _skin(rng: Generator) -> Array:
    depth = rng.random()
    saturation = rng.uniform(0.15, 0.4) + 0.25 * depth
    return hsv(rng.normal(0.045, 0.02), saturation, 0.97 - 0.7 * depth**1.3) * 255


def _draw_limb(canvas: Image, mask: Array, joints: list[Array], width: float, skin: Array) -> None:
    """A round limb: dark at its sides, and lighter towards its ridge."""
    line = [np.array([pixel(joint) for joint in joints], np.int32)]
    for share, shade in ((1, 0.55), (0.88, 0.75), (0.7, 0.9), (0.45, 1.0)):
        cv2.polylines(canvas, line, False, list(skin * shade), max(1, round(width * share)))
    cv2.polylines(mask, line, False, (255,), max(1, round(width)))


def draw_hand(rng: Generator, canvas: Image, palm: Array, heading: float, scale: float) -> Array:
    """Paint a hand and its shadow on the square picture. Returns where it hides what was there."""
    side, skin = len(canvas), _skin(rng)
    layer, mask = np.empty_like(canvas), np.zeros((side, side), np.uint8)
    layer[:] = skin * 0.6
    hand, spread, curl = rng.choice((-1, 1)), rng.uniform(0.2, 1.8), rng.random()
    ahead, aside = _way(heading) * scale, _way(heading + hand * np.pi / 2) * scale
    nail = any_colour(rng) * 255 if rng.random() < 0.2 else skin * 0.6 + (85, 80, 105)
    shows_nails = rng.random() < 0.65
    _draw_limb(layer, mask, [palm - ahead * 30, palm - ahead], 3 * scale, skin)
    _draw_limb(layer, mask, [palm - ahead * 0.5, palm + ahead * 0.4], 4.1 * scale, skin)
    for (along, across), angle, length in _FINGERS:
        joints, way = [palm + ahead * along + aside * across], heading + hand * angle * spread
        bone = length * scale / 3 * (1 - 0.7 * curl * rng.random())
        for _ in range(3):
            way += rng.normal(0, 0.25 * curl)
            joints.append(joints[-1] + _way(way) * bone)
        width = scale * rng.uniform(0.85, 1.1)
        _draw_limb(layer, mask, joints, width, skin)
        crease = _way(way + np.pi / 2) * width * 0.3
        for joint in joints[1:3]:
            cv2.line(layer, pixel(joint - crease), pixel(joint + crease), list(skin * 0.75))
        if shows_nails:
            draw_disc(layer, joints[-1], width * rng.uniform(0.22, 0.34), list(nail))
    cv2.line(layer, pixel(palm - ahead * 2), pixel(palm + ahead), list(skin), round(2.4 * scale))
    layer = cv2.blur(layer, (max(2, round(scale * rng.uniform(0.04, 0.16))),) * 2)
    if rng.random() < 0.6:
        cuff = palm - ahead * rng.uniform(2.5, 4.5)
        corners = [cuff + aside * 2, cuff - aside * 2, cuff - aside * 3 - ahead * 30]
        sleeve = np.zeros_like(mask)
        outline = np.array([*corners, cuff + aside * 3 - ahead * 30], np.int32)
        cv2.fillConvexPoly(sleeve, outline, (255,))
        cv2.copyTo(pattern(rng, side, scale), sleeve, layer)
        mask |= sleeve

    cover = cv2.blur(mask, (3, 3)).astype(np.float32) / 255
    shadow = cv2.blur(cover, (round(scale * rng.uniform(0.1, 0.8)) + 1,) * 2) * rng.uniform(
        0.1, 0.6
    )
    x, y = pixel(rng.normal(0, scale * 0.5, 2))
    blend(canvas, x, y, shadow, tinted(shadow, np.zeros(3)))
    mottle = cover * (1 + noise(rng, side, side, scale / 2, scale / 2) * rng.uniform(0, 0.08))
    blend(canvas, 0, 0, cover, layer * mottle[..., None])
    return np.asarray(mask > 0)
