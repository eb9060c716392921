"""Path-traced renders, with Mitsuba: the finished tables, and what the wooden one's camera sees."""

from collections.abc import Iterable
from typing import Any

import cv2
import mitsuba
import mitsuba_oidn
import numpy as np
import trimesh
from manifold3d import Manifold
from PIL import Image

from dicevision.pips import LAYOUTS
from hardware.cad import bought, console, tiles
from hardware.cad.dimensions import DIE, FELT, LENS, TABLETOP, TRAY_DEPTH, TRAY_WIDTH
from hardware.cad.model import Assembly, Part, Step
from hardware.cad.shapes import DOWN, UP, Point, aimed, box, corners, mesh_of, rod, union
from hardware.checks.view import FIELD_OF_VIEW
from hardware.tools.palette import rgb

mitsuba.set_variant("scalar_rgb")

Settings = dict[str, Any]  # Mitsuba's description of a scene, or of something in it
_CLOSED = (2, 7)
_X, _Y = (TRAY_WIDTH - DIE) / 2 - 0.1, (TRAY_DEPTH - DIE) / 2 - 0.1
# Each die's value and place: in the four corners, against the back wall, and in the middle.
AWKWARD_DICE = {1: (-_X, -_Y), 2: (_X, -_Y), 3: (0, 0), 4: (0, _Y), 5: (-_X, _Y), 6: (_X, _Y)}


def _light(shares: Iterable[float]) -> Settings:
    return {"type": "rgb", "value": [float(share) for share in shares]}


def _grain(colour: str) -> Settings:
    rng = np.random.default_rng(0)
    streaks = sum(
        weight * cv2.resize(rng.normal(size=size), (512, 1024), interpolation=cv2.INTER_CUBIC)
        for size, weight in (((14, 3), 0.08), ((90, 5), 0.08), ((420, 24), 0.07))
    )
    pixels = rgb(colour) ** 2.2 * np.exp(np.multiply.outer(streaks, (0.8, 1, 1.3)))
    return {
        "type": "bitmap",
        "bitmap": mitsuba.Bitmap(pixels.clip(0, 1).astype(np.float32)),
        "raw": True,
    }


def _surface(colour: str, *, wooden: bool = False) -> Any:
    tint = _grain(colour) if wooden else _light(rgb(colour) ** 2.2)
    if colour == "felt":
        return mitsuba.load_dict({"type": "diffuse", "reflectance": tint})
    roughness = 0.55 if wooden or colour in ("walnut", "maple", "ink") else 0.3
    return mitsuba.load_dict(
        {"type": "principled", "base_color": tint, "roughness": roughness, "specular": 0.3}
    )


def _shape(
    solid: Manifold, surface: Any, grain: Iterable[int] = (0, 1, 2), glow: Iterable[float] = ()
) -> Any:
    """A mesh that is smooth where it curves. A texture runs along the first axis of `grain`."""
    smooth = trimesh.graph.smooth_shade(mesh_of(solid), np.radians(25))
    properties = mitsuba.Properties()
    properties["bsdf"] = surface
    if radiance := list(glow):
        properties["emitter"] = mitsuba.load_dict({"type": "area", "radiance": _light(radiance)})
    mesh = mitsuba.Mesh("", len(smooth.vertices), len(smooth.faces), properties, True, True)
    buffers, points = mitsuba.traverse(mesh), np.array(smooth.vertices, np.float32)
    along, across, through = points.T[list(grain)]
    buffers["vertex_positions"] = points.ravel()
    buffers["faces"] = np.array(smooth.faces, np.uint32).ravel()
    buffers["vertex_texcoords"] = np.column_stack([along / 900, (across + through) / 300]).ravel()
    buffers.update()
    return mesh


def _die(value: int, x: float, y: float, turn: float = 0) -> Part:
    half, sides = DIE / 2, [side for side in (1, 2, 3) if side not in (value, 7 - value)]
    ball = Manifold.sphere(1.6, 16)
    body = Manifold.batch_hull(
        [
            ball.translate(corner)
            for corner in mesh_of(Manifold.cube([DIE - 3.2] * 3, True)).vertices
        ]
    )
    faces: dict[Point, int] = {
        UP: value,
        (1, 0, 0): sides[0],
        (-1, 0, 0): 7 - sides[0],
        (0, 1, 0): sides[1],
        (0, -1, 0): 7 - sides[1],
    }
    pips = union(
        aimed(rod((u, v, half), DOWN, 0.3, 3.1), (0, 0, 0), direction)
        for direction, count in faces.items()
        for u, v in LAYOUTS[count] * 4.1
    )
    die = Part(
        "die",
        body.rotate((0, 0, turn)),
        "white",
        Step.CLOSE,
        trim=((pips.rotate((0, 0, turn)), "ink"),),
    )
    return die.translated((x, y, FELT + half))


def _dining_table(top: float) -> Any:
    solid = box((-3000, 3000), (-3000, 3000), (top - 9, top))
    return _shape(solid, _surface("walnut", wooden=True))


def _in_play(table: Assembly, dice: list[Part], lamp: float) -> list[Any]:
    """The table on a dining table, with two tiles closed and the others lit."""
    surfaces = {
        colour: _surface(colour) for part in (*table.parts, *dice) for _, colour in part.pieces()
    }
    oak, white = _surface("oak", wooden=True), surfaces["white"]
    shapes = [_dining_table(TABLETOP)]
    for part in (*table.parts, *dice):
        is_closed = part.name in [f"flap, {tile}" for tile in _CLOSED]
        for solid, colour in (tiles.swung(part, 0) if is_closed else part).pieces():
            if part.board:
                shapes.append(_shape(solid, oak, part.board.axes))
            else:
                shapes.append(_shape(solid, surfaces[colour]))
    shapes.append(_shape(union(screw.solid() for screw in table.screws), surfaces["steel"]))
    lit = [tile for tile in tiles.TILES if tile not in _CLOSED]
    lights = [
        rod((tiles.middle_of(tile), tiles.LIGHT_Y, tiles.APRON_Z), UP, 0.1, 10) for tile in lit
    ]
    lights += [
        rod((*console.on_dial(hour, console.RING_RADIUS), console.FACE_Z), UP, 1, 5.4)
        for tile in lit
        for hour in (tile - 0.5, tile)
    ]
    (left, front, z), (right, back, _) = corners(table["lamp shade"].solid)
    shade = box((left + 8, right - 8), (front + 2, back - 2), (z - 0.1, z + 0.1))
    return [
        *shapes,
        _shape(union(lights), surfaces["blue"], glow=(0, 0.35, 2.5)),
        _shape(shade, white, glow=np.multiply((1, 0.95, 0.85), lamp)),
    ]


def _traced(
    things: list[Any],
    eye: Point,
    target: Point,
    up: Point,
    degrees: float,
    size: tuple[int, int],
    samples: int,
) -> Image.Image:
    camera = {
        "type": "perspective",
        "fov": degrees,
        "near_clip": 1,
        "to_world": mitsuba.ScalarTransform4f().look_at(eye, target, up),
        "film": {
            "type": "hdrfilm",
            "width": size[0],
            "height": size[1],
            "rfilter": {"type": "box"},
        },
    }
    described: Settings = {"type": "scene", "integrator": {"type": "path", "max_depth": 4}}
    described |= {f"thing{number}": thing for number, thing in enumerate([camera, *things])}
    noisy = np.array(mitsuba.render(mitsuba.load_dict(described, optimize=False), spp=samples))
    clean = mitsuba_oidn.denoise(noisy, hdr=True)
    return Image.fromarray((np.tanh(clean.clip(0)) ** (1 / 2.2) * 255).astype(np.uint8))


def _daylight() -> list[Settings]:
    window = {
        "type": "rectangle",
        "to_world": mitsuba.ScalarTransform4f()
        .look_at((-900, -700, 1100), (0, 0, 0), UP)
        .scale(450),
        "emitter": {"type": "area", "radiance": _light((11, 10.4, 9.6)), "sampling_weight": 4},
    }
    room = {"type": "constant", "radiance": _light((0.45, 0.45, 0.47)), "sampling_weight": 2}
    return [window, room]


def _throw() -> list[Part]:
    return [_die(4, -15, 35, 12), _die(5, 48, 10, -35)]


def portrait(table: Assembly) -> Image.Image:
    things = [*_in_play(table, _throw(), lamp=12), *_daylight()]
    return _traced(things, (430, -1200, 800), (62, 40, 150), UP, 25.3, (1100, 1100), 25)


def bought_portrait(build: Assembly) -> Image.Image:
    """Of one of the builds in `cad/bought.py`."""
    dice = [die.translated((0, 0, bought.TRAY_FLOOR - FELT)) for die in _throw()]
    things = [
        _shape(solid, _surface(colour), glow=3 * rgb(colour) ** 2.2 if part.glows else ())
        for part in (*build.parts, *dice)
        for solid, colour in part.pieces()
    ]
    things += [_dining_table(0), *_daylight()]
    return _traced(things, (300, -1200, 1050), (135, 10, 178), UP, 23.5, (1000, 920), 6)


def camera_view(table: Assembly) -> Image.Image:
    """In a dim room, where the lamp does most of the work and the back wall casts its shadow."""
    things = _in_play(
        table, [_die(value, *place) for value, place in AWKWARD_DICE.items()], lamp=70
    )
    room = {"type": "constant", "radiance": _light((0.1, 0.1, 0.1))}
    return _traced([*things, room], LENS, (0, 0, 0), (0, 1, 0), FIELD_OF_VIEW[0], (1280, 720), 9)
