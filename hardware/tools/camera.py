"""How high each camera hangs, and whether the reader copes with the corners from there."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from dicetable.sim.looks import STYLES
from dicevision import DiceReader
from dicevision.render import surfaces
from dicevision.render.die import Cube, upright
from dicevision.render.shading import Light, draw_die, draw_shadow
from dicevision.render.view import View

MARGIN = 1.1  # the picture's short side over the tray's
DIE = 16  # millimetres
TRAYS = (200, 250, 300)
PICTURES = 10


@dataclass(frozen=True)
class Camera:
    name: str
    degrees: tuple[float, float]  # of view, across and down, from Raspberry Pi's documentation
    size: tuple[int, int]

    def height(self, tray: float) -> float:
        return MARGIN * tray / 2 / math.tan(math.radians(self.degrees[1] / 2))

    def die_pixels(self, tray: float) -> float:
        height = self.height(tray)
        return self.size[1] * DIE / (MARGIN * tray) * height / (height - DIE)


CAMERAS = (
    Camera("Module 2", (62.2, 48.8), (1280, 962)),
    Camera("Module 3", (66, 41), (1280, 720)),
    Camera("Module 3 Wide", (102, 67), (1280, 720)),
)


def trial(camera: Camera, tray: int, reader: DiceReader) -> tuple[int, int]:
    """How many pictures are right, and how many sure, with a die in each corner and the middle."""
    rng, pixels = np.random.default_rng(tray), camera.die_pixels(tray)
    view = View.of(*camera.size, die_pixels=pixels, distance=camera.height(tray) / DIE)
    felt = surfaces.felt(rng, *camera.size, pixels, np.array([0.25, 0.42, 0.12]))
    corner, right, sure = tray / DIE / 2 - 0.71, 0, 0
    places = [(0, 0), *itertools.product((-corner, corner), repeat=2)]
    for style in STYLES[:PICTURES]:
        picture = felt.copy()
        cubes = [
            Cube(style, np.array([x, y, 0.5]), upright(int(rng.integers(1, 7)), rng.uniform(0, 7)))
            for x, y in places
        ]
        for cube in cubes:
            draw_shadow(picture, view, cube, Light())
            draw_die(picture, view, cube, Light())
        reading = reader.read(picture)
        right += reading.values == sorted(cube.value for cube in cubes)
        sure += reading.sure
    return right, sure


def camera_page() -> str:
    reader = DiceReader()
    rows = [
        f"| {camera.name} | {tray // 10} cm | **{camera.height(tray) / 10:.0f} cm** "
        f"| {camera.die_pixels(tray):.0f} | {' | '.join(map(str, trial(camera, tray, reader)))} |"
        for camera in CAMERAS
        for tray in TRAYS
    ]
    return f"""# Camera height

Made by `make hardware`. The camera looks straight down at the tray's centre, with the picture's
long side along the row of tiles. Its short side takes in the tray and a tenth more:

    height = {MARGIN} x (tray / 2) / tan(vertical field of view / 2)

Use the same sum for a webcam, or raise it until it just sees the whole tray. Put the height in
`camera.height_cm`, and in `cad/dimensions.scad`.

| Camera | Tray | Lens above the felt | Pixels to a die | Right | Sure |
|---|---|---|---|---|---|
{chr(10).join(rows)}

The last two columns count {PICTURES} rendered pictures with that geometry, each with another kind
of {DIE} mm die: one in each corner and one in the middle. The renders have no lens distortion.
Module 3 is the one to buy. The Wide sees much of the sides of dice in the corners.

The picture is wider than the tray, so keep the buttons in front of the tray and nothing that
shines beside it, or set `camera.tray` to leave the sides out.
"""
