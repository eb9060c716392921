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
from hardware.cad.dimensions import DIE
from hardware.checks.view import FIELD_OF_VIEW

MARGIN = 1.1  # the picture's short side over the tray's
STEEPEST = 30  # degrees off the vertical for a die in a corner; from 40, sides pass for tops
TRAYS = (200, 250, 300)
PICTURES = 10


@dataclass(frozen=True)
class Camera:
    name: str
    degrees: tuple[float, float]  # of view, across and down, from Raspberry Pi's documentation
    size: tuple[int, int]

    def height(self, tray: float) -> float:
        to_corner = (tray / 2 - DIE * 0.71) * math.sqrt(2)
        steep_enough = DIE + to_corner / math.tan(math.radians(STEEPEST))
        return max(MARGIN * tray / 2 / self.slope, steep_enough)

    @property
    def slope(self) -> float:
        return math.tan(math.radians(self.degrees[1] / 2))

    def share(self, tray: float) -> float:
        """How much of the picture's short side the tray and its margin take."""
        return MARGIN * tray / 2 / (self.slope * self.height(tray))

    def area(self, tray: float) -> str:
        """For `camera.tray`."""
        down = (1 - self.share(tray)) / 2
        across = (1 - self.share(tray) * self.size[1] / self.size[0]) / 2
        return f"[{across:.2f}, {abs(down):.2f}, {1 - across:.2f}, {1 - down:.2f}]"

    def die_pixels(self, tray: float) -> float:
        return self.size[1] * DIE / (2 * self.slope * (self.height(tray) - DIE))


CAMERAS = (
    Camera("Module 2", (62.2, 48.8), (1280, 962)),
    Camera("Module 3", FIELD_OF_VIEW, (1280, 720)),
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
        f"| `{camera.area(tray)}` "
        f"| {camera.die_pixels(tray):.0f} | {' | '.join(map(str, trial(camera, tray, reader)))} |"
        for camera in CAMERAS
        for tray in TRAYS
    ]
    return f"""# Camera height

Made by `make hardware`, for a square tray of your own. The camera looks straight down at its
centre. The picture's short side takes in the tray and a tenth more:

    height = {MARGIN} x (tray / 2) / tan(vertical field of view / 2)

A wide lens must hang higher than that, so that it sees a die in a corner at most {STEEPEST}°
off the vertical: from about 40°, the reader takes sides for tops. For a webcam, begin at 37 cm. Put
the height in `camera.height_cm`. The wooden table's height is fixed, and its config has it.

| Camera | Tray | Lens above the felt | `camera.tray` | Pixels to a die | Right | Sure |
|---|---|---|---|---|---|---|
{chr(10).join(rows)}

The last two columns count {PICTURES} rendered pictures with that geometry, each with another kind
of {DIE} mm die: one in each corner and one in the middle. The renders have no lens distortion.

Module 3 is the one to buy. Lights that stand 3 cm from the tray, beyond the picture's long edge,
lie outside its picture and Module 2's. The Wide's takes them in, so it **needs** the `camera.tray`
above, or the same edges dragged on the page.
"""
