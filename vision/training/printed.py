"""Printed things that dice are thrown on: game boards, and bright wrapping or boxes."""

import numpy as np
from numpy.random import Generator

from dicevision.arrays import Array, Image
from training.backgrounds import photo, random_surface, turned
from training.look_alikes import draw_bead
from training.shapes import draw_disc, fill, random_ink, rounded, write
from training.styles import any_colour, black, hsv, white


def _bright_ink(rng: Generator) -> list[float]:
    return list(hsv(rng.random(), rng.uniform(0.2, 1), rng.uniform(0.6, 1)) * 255)


def _star(centre: Array, radius: float, points: int) -> Array:
    corners = np.arange(2 * points)
    angles, reach = corners * np.pi / points, np.where(corners % 2, 0.45, 1) * radius
    return np.asarray(centre + np.column_stack([np.cos(angles), np.sin(angles)]) * reach[:, None])


def busy_print(rng: Generator, side: int, scale: float) -> Image:
    """Bright shapes and lettering, all over paper or a photo."""
    paper = np.full((side, side, 3), white(rng) * 255, np.uint8)
    canvas = photo(rng, side) if rng.random() < 0.4 else paper
    for _ in range(rng.integers(10, 60)):
        at, ink = rng.uniform(0, side, 2), _bright_ink(rng)
        width, height = scale * np.exp(rng.uniform(-2, 0.7, 2))
        match rng.integers(4):
            case 0:
                fill(canvas, rounded(at, width, height, min(width, height) * rng.random() / 2), ink)
            case 1:
                fill(canvas, at + rng.normal(0, width, (3, 2)), ink)
            case 2:
                fill(canvas, _star(at, width / 2, int(rng.integers(4, 9))), ink)
            case _:
                write(rng, canvas, at, height / 2, int(rng.integers(2, 8)), random_ink(rng))
    return turned(rng, canvas, side, 1.1)


def _decorate_field(rng: Generator, canvas: Image, at: Array, width: float) -> None:
    """A number, a star, a pawn or a counter."""
    match rng.integers(4):
        case 0:
            write(rng, canvas, at + np.array([-0.3, 0.15]) * width, width / 3, 2, random_ink(rng))
        case 1:
            fill(canvas, _star(at, width * 0.35, int(rng.integers(3, 7))), random_ink(rng))
        case 2:
            draw_bead(rng, canvas, at + rng.normal(0, width / 10, 2), width * rng.uniform(0.4, 0.9))
        case _:
            at = at + rng.normal(0, width / 15, 2)
            # Any smaller, and on a square field it would be a die's large red one.
            draw_disc(canvas, at, width * rng.uniform(0.3, 0.44), _bright_ink(rng))


def game_board(rng: Generator, side: int, scale: float) -> Image:
    """Rows of outlined fields, round or square, as in ludo or snakes and ladders."""
    paper = np.full((side, side, 3), (white, any_colour)[rng.integers(2)](rng) * 255, np.uint8)
    canvas = random_surface(rng, side, scale) if rng.random() < 0.25 else paper
    pitch = scale * rng.uniform(0.7, 1.9)
    roundness = rng.choice((0, 0, 0.15, 0.5, 0.5))
    width = pitch * (rng.uniform(0.65, 0.98) if roundness else 1)
    line, line_ink = width * rng.uniform(0.01, 0.08), list(black(rng) * 255)
    inks = [list(white(rng) * 255)] * int(rng.integers(1, 7)) + [_bright_ink(rng) for _ in range(4)]
    rows_shown, decorated = rng.uniform(0.4, 1.4), 0.7 * rng.random() ** 2
    steps = np.arange(0, side + pitch, pitch)
    # Whole rows and columns are left out, which leaves tracks that cross.
    rows, columns = rng.random((2, len(steps))) < rows_shown
    for row, column in np.argwhere(rows[:, None] | columns):
        at = steps[[column, row]]
        for span, ink in ((width, line_ink), (width - 2 * line, inks[rng.integers(len(inks))])):
            fill(canvas, rounded(at, span, span, span * roundness), ink)
        if rng.random() < decorated:
            _decorate_field(rng, canvas, at, width)
    return turned(rng, canvas, side, 1.1)
