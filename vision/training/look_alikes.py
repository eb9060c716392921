"""Everyday things that can pass for a die. The part that does lies `at`, and is `scale` wide."""

import cv2
import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from dicevision.render.paint import blend, noise, tinted
from training.shapes import draw_disc, drop_shadow, fill, pixel, random_ink, rounded, write
from training.styles import any_colour, black, gold, hsv, white


def _metal(rng: Generator) -> Array:
    steel = hsv(rng.random(), 0.12 * rng.random(), rng.uniform(0.35, 0.95))
    copper = hsv(rng.uniform(0.02, 0.08), rng.uniform(0.4, 0.75), rng.uniform(0.3, 0.85))
    return (steel, steel, copper, gold(rng))[rng.integers(4)] * 255


def _embossed(rng: Generator, canvas: Image, outline: Array, colour: Array, relief: float) -> None:
    """A piece of metal or plastic, with an uneven shine and a pattern `relief` deep."""
    corner = np.floor(outline.min(axis=0)).astype(int) - 1
    width, height = (np.ceil(outline.max(axis=0)).astype(int) + 2 - corner).tolist()
    mask = np.zeros((height, width), np.uint8)
    fill(mask, outline - corner, [255])
    cover, span = mask.astype(np.float32) / 255, min(width, height)
    bump = max(1.2, span * rng.uniform(0.04, 0.2))
    shade = 1 + noise(rng, width, height, span, span) * rng.uniform(0, 0.25)
    shade += noise(rng, width, height, bump, bump) * relief
    drop_shadow(rng, canvas, outline, span / 3)
    blend(canvas, corner[0], corner[1], cover, tinted(cover * shade.clip(0.1, 2), colour))


def _coin(rng: Generator, canvas: Image, at: Array, scale: float) -> None:
    """A coin, a washer or a counter."""
    radius = scale * rng.uniform(0.45, 0.65)
    metal = _metal(rng) if rng.random() < 0.75 else any_colour(rng) * 255
    _embossed(rng, canvas, rounded(at, 0, 0, radius), metal, 0.25 * rng.random() ** 2)
    if rng.random() < 0.2:
        _embossed(rng, canvas, rounded(at, 0, 0, radius * 0.68), _metal(rng), 0.2 * rng.random())
    draw_disc(canvas, at, radius * rng.uniform(0.8, 1), list(metal * rng.uniform(0.4, 1.3)), 1)
    detail, ink = rng.random(), list(metal * rng.uniform(0.4, 1.4))
    if detail < 0.4:
        write(rng, canvas, at + np.array([-0.6, 0.3]) * radius, radius * 0.7, 2, ink)
    elif detail < 0.55:
        draw_disc(canvas, at, radius * rng.uniform(0.15, 0.45), random_ink(rng))


def draw_bead(rng: Generator, canvas: Image, at: Array, scale: float) -> None:
    """A press stud, a bead or a marble, with a highlight where a one has its pip."""
    radius, colour = scale * 0.5, _metal(rng) if rng.random() < 0.6 else any_colour(rng) * 255
    light = rng.normal(0, radius / 4, 2)
    drop_shadow(rng, canvas, rounded(at, 0, 0, radius), scale / 2)
    for share in np.linspace(0, 0.8, 6):
        draw_disc(canvas, at + light * share, radius * (1 - share), list(colour * (0.5 + share)))
    for _ in range(rng.integers(3)):
        glint = at + light + rng.normal(0, radius / 5, 2)
        draw_disc(canvas, glint, radius * rng.uniform(0.06, 0.22), [255.0] * 3)


def _button(rng: Generator, canvas: Image, at: Array, scale: float) -> None:
    """A shirt button, whose holes lie closer together than pips do."""
    colour, apart = any_colour(rng) * 255, scale * rng.uniform(0.07, 0.11)
    _embossed(rng, canvas, rounded(at, 0, 0, scale * 0.55), colour, 0.03)
    draw_disc(canvas, at, scale * rng.uniform(0.33, 0.48), list(colour * 0.7), 1)
    ink = list(colour * rng.uniform(0.1, 0.5))
    for way in ((1, 1), (-1, -1), (1, -1), (-1, 1))[: rng.choice((2, 4))]:
        draw_disc(canvas, at + np.array(way) * apart, scale * 0.05, ink)


def draw_plug(rng: Generator, canvas: Image, at: Array, scale: float) -> None:
    """A USB plug: a steel sleeve with two square holes, on a grip and a cable."""
    plastic = (black, white, any_colour)[rng.integers(3)](rng) * 255
    length = scale * rng.uniform(1.3, 3)
    grip = at + np.array([0, scale / 2 + length / 2])
    cable = pixel(grip + np.array([rng.normal(0, 1), 6]) * scale)
    cv2.line(canvas, pixel(grip), cable, list(plastic), max(1, round(scale / 3)), cv2.LINE_AA)
    _embossed(rng, canvas, rounded(at, scale, scale * rng.uniform(1, 1.2), 1), _metal(rng), 0.03)
    _embossed(rng, canvas, rounded(grip, scale * rng.uniform(1.2, 1.6), length, 3), plastic, 0.02)
    ink, hole = list(black(rng) * 255), scale * rng.uniform(0.14, 0.24)
    down = rng.uniform(-0.15, 0.1)
    for across in (-0.24, 0.24):
        fill(canvas, rounded(at + np.array([across, down]) * scale, hole, hole * 0.85, 0.3), ink)


def _strap(rng: Generator, canvas: Image, at: Array, scale: float) -> None:
    """A watch strap, a belt or a perforated strip, which may end near `at`."""
    colour, pitch = np.array(random_ink(rng)), scale * rng.uniform(0.25, 0.9)
    before, after = scale * rng.uniform(0.5, 4), scale * rng.uniform(2, 5)
    middle = at + np.array([(after - before) / 2, 0])
    _embossed(
        rng, canvas, rounded(middle, before + after, scale, scale * rng.random() / 2), colour, 0.03
    )
    ink = canvas[0, 0].tolist() if rng.random() < 0.6 else random_ink(rng)
    radius, rows = scale * rng.uniform(0.05, 0.12), ((0.0,), (0.0,), (-0.22, 0.22))[rng.integers(3)]
    for along in np.arange(scale * 0.35 - before, after - scale * 0.3, pitch):
        for row in rows:
            draw_disc(canvas, at + np.array([along, row * scale]), radius, ink)


def _key(rng: Generator, canvas: Image, at: Array, scale: float) -> None:
    """A door key, with a hole in its head and at times a ring through that."""
    metal, through = _metal(rng), canvas[0, 0].tolist()
    blade = rounded(at + np.array([0, scale]), scale * 0.33, scale * rng.uniform(1.3, 1.8), 1)
    _embossed(rng, canvas, blade, metal, 0.15)
    head = rounded(at, scale, scale * rng.uniform(0.8, 1), scale * rng.uniform(0.1, 0.5))
    _embossed(rng, canvas, head, metal if rng.random() < 0.7 else any_colour(rng) * 255, 0.08)
    hole = at - np.array([0, scale * rng.uniform(0.1, 0.3)])
    draw_disc(canvas, hole, scale * rng.uniform(0.08, 0.16), through)
    if rng.random() < 0.5:
        ring = scale * rng.uniform(0.4, 0.7)
        draw_disc(canvas, hole - (0, ring), ring, list(_metal(rng)), max(1, round(scale / 15)))


# Not the plug, which has scenes of its own.
LOOK_ALIKES = (_coin, _coin, draw_bead, _button, _strap, _key)
