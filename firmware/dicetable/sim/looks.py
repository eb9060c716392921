"""What the simulated tray looks like: its dice, its surface and its light."""

from dataclasses import dataclass

import numpy as np

from dicevision.arrays import Image
from dicevision.render import surfaces
from dicevision.render.die import Style
from dicevision.render.shading import Lamp, Light
from dicevision.render.view import View

_WHITE, _BLACK = (0.93, 0.93, 0.93), (0.08, 0.08, 0.08)
STYLES = (
    Style(),
    Style(body=(0.7, 0.84, 0.9), corner_reach=1.42, pip_spacing=0.47),
    Style(body=(0.12, 0.1, 0.78), pips=_WHITE, gloss=1),
    Style(body=_BLACK, pips=_WHITE, edge_radius=0.08, corner_reach=1.7),
    Style(body=(0.7, 0.3, 0.1), pips=_WHITE, vein=(0.9, 0.55, 0.3), veining=0.8),
    Style(body=(0.15, 0.8, 0.9), edge_radius=0.3),
    Style(body=(0.3, 0.65, 0.1), pips=_WHITE, clearness=0.8, gloss=1.5, shininess=120),
    Style(body=(0.4, 0.6, 0.78), vein=(0.25, 0.42, 0.6), veining=0.8, vein_stretch=8, gloss=0.1),
    Style(red_faces=(1, 4), one_radius=0.38, pip_radius=0.21, pip_spacing=0.45, edge_radius=0.3),
    Style(body=(0.15, 0.12, 0.7), pips=(0.3, 0.7, 0.85), corner_reach=1.42, pip_spacing=0.46),
)
TRAY_HEIGHT = 16.4  # in dice, of a Pi camera's picture of a 25 cm tray
_SURFACES = (
    (surfaces.felt, (0.25, 0.42, 0.12)),
    (surfaces.felt, (0.45, 0.24, 0.14)),
    (surfaces.felt, (0.15, 0.13, 0.45)),
    (surfaces.felt, (0.72, 0.74, 0.75)),
    (surfaces.wood, (0.5, 0.67, 0.8)),
    (surfaces.wood, (0.2, 0.3, 0.48)),
    (surfaces.cloth, (0.42, 0.4, 0.38)),
)


@dataclass(frozen=True)
class TrayLook:
    view: View
    backdrop: Image
    light: Light
    styles: tuple[Style, ...]
    die_pixels: float
    noise: float  # the sensor's, in grey levels


def make_look(
    rng: np.random.Generator, size: tuple[int, int], *, varied: bool, dice_high: float = TRAY_HEIGHT
) -> TrayLook:
    """Return ivory dice on green felt or, if `varied`, random dice, surface and light."""
    die_pixels = size[1] / dice_high * (rng.uniform(0.9, 1.2) if varied else 1)
    tilt = rng.uniform(0, 0.15) if varied else 0
    view = View.of(*size, die_pixels=die_pixels, distance=23, tilt=tilt)
    surface, colour = _SURFACES[rng.integers(len(_SURFACES)) if varied else 0]
    backdrop = surface(rng, *size, die_pixels, np.array(colour))
    if not varied:
        return TrayLook(view, backdrop, Light(), STYLES[:1], die_pixels, noise=2)
    lamp = Lamp(
        (rng.normal(0, 0.4), rng.normal(0, 0.4), 1), rng.uniform(0.2, 0.8), rng.uniform(0.04, 0.3)
    )
    styles = tuple(STYLES[index] for index in rng.integers(len(STYLES), size=rng.integers(1, 3)))
    return TrayLook(view, backdrop, Light((lamp,)), styles, die_pixels, noise=rng.uniform(1, 5))
