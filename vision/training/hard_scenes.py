"""Scenes that are each made for one kind of die that is hard to read."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from dicevision.render.die import Cube, upright
from dicevision.render.view import View
from training.backgrounds import random_surface
from training.gleams import draw_gleams
from training.scenes import SIDE, Scene, camouflage, draw_dice, photographed, random_view, scatter
from training.shapes import draw_disc
from training.styles import (
    any_colour,
    black,
    bold,
    camouflaged,
    marbled,
    narrow,
    pale,
    random_light,
    random_style,
)


def faint_scene(rng: Generator) -> Scene:
    """Dice that hardly show: of their cup's own colour, or white with a pale disc."""
    scale = rng.uniform(35, 85)
    view, light = random_view(rng, scale, steep=False), random_light(rng)
    canvas = random_surface(rng, SIDE, scale)
    if rng.random() < 0.6:
        x, y = rng.normal(SIDE / 2, 8, 2)
        _draw_cup(rng, canvas, np.array([x, y]), scale)
        view = View.of(SIDE, SIDE, die_pixels=scale, distance=12, tilt=rng.uniform(0, 0.2))
        cubes = camouflage(rng, canvas, view, scatter(rng, view, 1, scale / 8))
        cubes = [replace(cube, style=bold(rng, cube.style)) for cube in cubes]
    else:
        canvas = cv2.convertScaleAbs(canvas, alpha=rng.uniform(0.3, 0.9))
        cubes = [replace(cube, style=pale(rng)) for cube in scatter(rng, view, 4, 0.4 * SIDE)]
    foremost = draw_dice(rng, canvas, view, light, cubes)
    return photographed(rng, canvas, view, cubes, foremost, scale, False, [])


def hard_scene(rng: Generator) -> Scene:
    """Dice of the kinds that the other scenes have too few of."""
    kinds = (_cheap_dice, _die_in_a_dark_cup, _small_marbled_dice)
    return kinds[rng.choice(len(kinds), p=(0.45, 0.15, 0.4))](rng)


def overhead_scene(rng: Generator) -> Scene:
    """Dice that show no side, under a camera far above them.

    There a one passes for a letter tile, and a tight block for a spotted card.
    """
    scale = float(np.exp(rng.uniform(*np.log((22, 80)))))
    view = View.of(
        SIDE, SIDE, die_pixels=scale, distance=rng.uniform(15, 45), tilt=0.1 * rng.random()
    )
    canvas = random_surface(rng, SIDE, scale)
    if rng.random() < 0.35:
        canvas[:] = any_colour(rng) * 255
    if rng.random() < 0.3:
        cubes = scatter(rng, view, int(rng.integers(4, 10)), scale, rows=1)
        style = random_style(rng)
        cubes = [replace(cube, style=style) for cube in cubes]
    else:
        cubes = scatter(rng, view, int(rng.integers(1, 5)), 0.4 * SIDE)
        cubes = [_showing(cube, rng.choice((1, 1, 1, 2, cube.value))) for cube in cubes]
    foremost = draw_dice(rng, canvas, view, random_light(rng), cubes)
    if rng.random() < 0.12:
        canvas = cv2.convertScaleAbs(canvas, alpha=rng.uniform(1.3, 2.2))  # overexposed
    return photographed(rng, canvas, view, cubes, foremost, scale, False, [])


def _showing(cube: Cube, value: int) -> Cube:
    return replace(cube, rotation=cube.rotation @ upright(cube.value, 0).T @ upright(value, 0))


def _cheap_dice(rng: Generator) -> Scene:
    """They have narrow sixes, which pass for dotted cloth, and may gleam."""
    scale, steep = float(np.exp(rng.uniform(*np.log((26, 80))))), rng.random() < 0.2
    view, light = random_view(rng, scale, steep), random_light(rng)
    canvas = random_surface(rng, SIDE, scale)
    cubes = scatter(rng, view, int(rng.integers(2, 6)), 0.4 * SIDE)
    if rng.random() < 0.35:
        cubes = camouflage(rng, canvas, view, cubes)
    cubes = [replace(cube, style=narrow(rng, cube.style)) for cube in cubes]
    cubes = [_showing(cube, 6) if rng.random() < 0.25 else cube for cube in cubes]
    foremost = draw_dice(rng, canvas, view, light, cubes)
    for cube in cubes if rng.random() < 0.3 else ():
        *centre, size = cube.top_face(view)
        pips = view.project(cube.on_top(cube.style.pip_centres(cube.value)))
        draw_gleams(rng, canvas, np.array(centre), size, pips)
    return photographed(rng, canvas, view, cubes, foremost, scale, steep, [])


def _die_in_a_dark_cup(rng: Generator) -> Scene:
    """Often it is a one, whose large pip can pass for a die, and so can the cup."""
    scale = rng.uniform(40, 85)
    view = View.of(SIDE, SIDE, die_pixels=scale, distance=12, tilt=rng.uniform(0, 0.2))
    canvas = random_surface(rng, SIDE, scale)
    _draw_cup(rng, canvas, rng.normal(SIDE / 2, 5, 2), scale * 0.85)
    canvas = cv2.convertScaleAbs(canvas, alpha=rng.uniform(0.3, 0.8))
    [cube] = scatter(rng, view, 1, scale / 10)
    style = narrow(rng, bold(rng, camouflaged(rng, black(rng))))
    cubes = [_showing(replace(cube, style=style), 1 if rng.random() < 0.4 else cube.value)]
    foremost = draw_dice(rng, canvas, view, random_light(rng), cubes)
    return photographed(rng, canvas, view, cubes, foremost, scale, False, [])


def _small_marbled_dice(rng: Generator) -> Scene:
    scale, steep = rng.uniform(15, 30), rng.random() < 0.65
    view, light = random_view(rng, scale, steep), random_light(rng)
    canvas = random_surface(rng, SIDE, scale)
    cubes = scatter(rng, view, int(rng.integers(4, 10)), 0.42 * SIDE)
    cubes = [replace(cube, style=marbled(rng)) if rng.random() < 0.7 else cube for cube in cubes]
    foremost = draw_dice(rng, canvas, view, light, cubes)
    return photographed(rng, canvas, view, cubes, foremost, scale, steep, [])


def _draw_cup(rng: Generator, canvas: Image, centre: Array, scale: float) -> None:
    tone, floor = any_colour(rng) * 255, scale * rng.uniform(0.8, 1.4)
    for radius in floor * np.sort(rng.uniform(1, 1.9, rng.integers(2, 7)))[::-1]:
        draw_disc(canvas, centre, radius, list(tone * rng.uniform(0.5, 1.2)))
    draw_disc(canvas, centre, floor, list(tone * rng.uniform(0.12, 0.9)))
