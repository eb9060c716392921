"""Renders the surroundings of one die: on the table, beside a hand, under a finger or on a palm."""

import cv2
import numpy as np
from numpy.random import Generator

from dicevision import holding, network
from dicevision.arrays import Array, Image
from dicevision.render.die import Cube, upright
from dicevision.render.hand import draw_hand
from dicevision.render.paint import blend, noise, tinted
from dicevision.render.shading import draw_die
from dicevision.render.view import View, unit
from training.backgrounds import pattern, random_surface
from training.exposure import photograph
from training.styles import any_colour, hsv, random_light, random_style, wooden

_SCALE = 8  # pixels to a side of a die
_SIDE = round(_SCALE * holding.SPAN)
_MIDDLE = np.full(2, _SIDE / 2)
_Y, _X = (np.mgrid[:_SIDE, :_SIDE].astype(np.float32) + 0.5 - _SIDE / 2) / _SCALE  # in sides
_ON_FACE, _BESIDE_FACE = np.hypot(_X, _Y) < 0.55, np.hypot(_X, _Y) < 0.7
# The thumb first: where each finger starts on the palm, its direction and its length, in sides.
_FINGERS = (
    ((-0.9, -1.6), -0.9, 3.6),
    ((2.0, -1.5), -0.17, 4.0),
    ((2.2, -0.5), -0.03, 4.4),
    ((2.1, 0.5), 0.1, 4.1),
    ((1.7, 1.5), 0.3, 3.2),
)
Sprite = tuple[Array, Array]  # a cover from 0 to 1, and the colour multiplied by it


def _shrunk(picture: Array, side: int) -> Array:
    return cv2.resize(picture.astype(np.float32), (side, side), interpolation=cv2.INTER_AREA)


def die_sprite(rng: Generator) -> Sprite:
    """A random die whose top face is in the middle of a square three sides wide."""
    side = 6 * _SCALE
    tilt, roll = 0.85 * rng.random() ** 1.5, rng.uniform(0, 7)
    view = View.of(side, side, die_pixels=2 * _SCALE, distance=23, tilt=tilt, roll=roll)
    centre = view.point_at(side / 2, side / 2, 1) * (1, 1, 0.5)
    cube = Cube(random_style(rng), centre, upright(int(rng.integers(1, 7)), rng.uniform(0, 7)))
    canvas, cover = np.zeros((side, side, 3), np.uint8), np.zeros((side, side), np.float32)
    left, top, mask = draw_die(canvas, view, cube, random_light(rng))
    part = cover[top : top + len(mask), left : left + mask.shape[1]]
    part[:] = mask[: len(part), : part.shape[1]]
    return _shrunk(cover, side // 2), _shrunk(canvas, side // 2)


def _way(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def _along(angle: float) -> Array:
    """How far each pixel lies from the middle in that direction."""
    return np.asarray(_X * np.float32(np.cos(angle)) + _Y * np.float32(np.sin(angle)))


def _skin(rng: Generator) -> Array:
    depth = rng.random()
    saturation = rng.uniform(0.15, 0.5) + 0.2 * depth
    return hsv(rng.normal(0.05, 0.025), saturation, 0.97 - 0.72 * depth)


def _paint(canvas: Image, cover: Array, picture: Array) -> None:
    blend(canvas, 0, 0, cover, picture * cover[..., None])


def _shade(canvas: Image, cover: Array, shift: Array, darkness: float, blur: float) -> None:
    shadow = cv2.GaussianBlur(cover, (0, 0), blur) * darkness
    blend(canvas, round(shift[0]), round(shift[1]), shadow, tinted(shadow, np.zeros(3)))


def _table(rng: Generator) -> Image:
    """A surface, often with a tray's wall, corner or round rim. Some have the colour of skin."""
    canvas = random_surface(rng, _SIDE, _SCALE)
    if rng.random() < 0.3:  # real surfaces are often smoother than rendered ones
        canvas = cv2.addWeighted(canvas, 0.2, cv2.blur(canvas, (41, 41)), 0.8, 0)
    if rng.random() < 0.25:
        grey = cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY).astype(np.float32) + 1
        canvas = cv2.convertScaleAbs(tinted(grey / grey.mean(), _skin(rng) * 255))
    if rng.random() < 0.4:  # folds, a dish's slope or a lamp's pool of light
        bump = rng.uniform(15, 60)
        shade = noise(rng, _SIDE, _SIDE, bump, bump * rng.uniform(0.4, 1))
        shade = np.abs(shade) if rng.random() < 0.4 else shade
        shade = shade * rng.uniform(0, 0.3) - np.hypot(_X, _Y) ** 2 * rng.uniform(0, 0.03)
        canvas = cv2.convertScaleAbs(canvas * np.exp(shade)[..., None])
    if rng.random() < 0.4:
        return canvas
    angle, radius = rng.uniform(0, 7), rng.uniform(2, 10)
    beyond = _along(angle) - rng.uniform(0.2, 3.5)
    for corner in range(1, rng.choice((1, 2, 3, 4), p=(0.4, 0.35, 0.15, 0.1))):
        wall_at = rng.uniform(0.2 if corner == 1 else 2, 4)
        beyond = np.maximum(beyond, _along(angle + corner * rng.normal(1.5, 0.2)) - wall_at)
    if rng.random() < 0.25:
        x, y = _way(angle) * rng.uniform(0, radius - 0.6)
        beyond = np.hypot(_X - x, _Y - y) - radius
    wall = rng.choice((wooden(rng) * 255, any_colour(rng) * 255, np.array(cv2.mean(canvas)[:3])))
    shadow, start = np.zeros(3), -rng.uniform(0, 1.5)
    for layer in (shadow, wall * rng.uniform(0.3, 1), wall, random_surface(rng, _SIDE, _SCALE)):
        cover = ((beyond - start) * _SCALE).clip(0, 1).astype(np.float32)
        _paint(canvas, cover * (rng.uniform(0, 0.6) if layer is shadow else 1), layer)
        start = 0 if layer is shadow else start + rng.uniform(0.2, 1.5)
    return canvas


def _hand_height(rng: Generator, palm: Array, heading: float, size: float) -> Array:
    """How high a jointed hand and its arm stand in each pixel, in sides. 0 is no hand."""
    hand, spread, curl = rng.choice((-1, 1)), rng.uniform(0.2, 1.8), rng.random() ** 1.5
    ahead, aside = _way(heading), _way(heading + hand * np.pi / 2) * rng.uniform(0.6, 1.05)
    bones = [(-ahead * 2, -_way(heading + rng.normal(0, 0.2)) * 40, rng.uniform(1.3, 1.8))]
    for (along, across), angle, length in _FINGERS:
        joint, way = ahead * along + aside * across, heading + hand * angle * spread
        bones.append((-ahead * 1.8 + aside * across * 0.5, joint, rng.uniform(0.65, 0.95)))
        bone, radius = length / 3 * (1 - curl * rng.uniform(0.5, 1.3)), rng.uniform(0.4, 0.58)
        for taper in (1, 0.92, 0.82):
            way += rng.normal(0, 0.35 * curl)
            bones.append((joint, joint := joint + _way(way) * bone, radius * taper))
    height = np.zeros_like(_X)
    for start, end, radius in bones:
        (left, top), (right, down) = (palm + start * size).tolist(), ((end - start) * size).tolist()
        x, y = _X - left, _Y - top
        share = ((x * right + y * down) / (right**2 + down**2 + 1e-6)).clip(0, 1)
        rise = float(radius * size) ** 2 - (x - share * right) ** 2 - (y - share * down) ** 2
        height = np.maximum(height, np.sqrt(rise.clip(0)))
    return np.asarray(height)


def _hand(rng: Generator, palm: Array, heading: float) -> Sprite:
    """A child's or an adult's hand, lit from one side. A few are the simulator's flat one."""
    size, skin = float(np.exp(rng.uniform(-0.4, 0.45))), _skin(rng)
    if rng.random() < 0.25:
        layer, fine = np.zeros((3 * _SIDE, 3 * _SIDE, 3), np.uint8), 3 * _SCALE
        mask = draw_hand(
            layer, 3 * _MIDDLE + palm * fine, heading, size * fine, skin, rng.random(5)
        )
        return _shrunk(mask, _SIDE), _shrunk(layer, _SIDE)
    height = _hand_height(rng, palm, heading, size)
    cover = cv2.blur((height > 0).astype(np.float32), (2, 2))
    bumps = noise(rng, _SIDE, _SIDE, 6, 6) * rng.uniform(0, 0.05)
    down, right = np.gradient(cv2.GaussianBlur(height, (0, 0), rng.uniform(0.5, 2.5)) + bumps)
    x, y, z = unit(np.array([*rng.normal(0, 0.5, 2), 1])).tolist()
    facing = (z - (right * x + down * y) * _SCALE) / np.sqrt(1 + (right**2 + down**2) * _SCALE**2)
    colour = tinted(1 - rng.uniform(0.3, 0.9) * (1 - facing.clip(0)), skin * 255)
    if rng.random() < 0.4:
        sleeve = _along(heading) < palm @ _way(heading) - rng.uniform(3, 6) * size
        colour[sleeve] = pattern(rng, _SIDE, _SCALE)[sleeve]
    return cover, colour * cover[..., None]


def _draw_dice(rng: Generator, canvas: Image, sprites: list[Sprite], light: Array) -> None:
    """One in the middle, and often some round it."""
    others = [
        _way(rng.uniform(0, 7)) * rng.uniform(1.1, 3.5)
        for _ in range(rng.poisson(3 * rng.random()))
    ]
    sprite, darkness = sprites[rng.integers(len(sprites))], rng.uniform(0, 0.7)
    for place in [*others, np.zeros(2)]:
        cover, colour = sprite if rng.random() < 0.6 else sprites[rng.integers(len(sprites))]
        corner = _MIDDLE + place * _SCALE - len(cover) / 2
        _shade(canvas, cover, corner + light * _SCALE * 0.5, darkness, rng.uniform(0.3, 2))
        blend(canvas, round(corner[0]), round(corner[1]), cover, colour)


def _draw_with_hand(
    rng: Generator, canvas: Image, sprites: list[Sprite], light: Array, kind: str
) -> None:
    """`kind` says where the die is: "in" the hand, "under" it, "beside" it or in its "shadow"."""
    while True:
        heading = rng.uniform(0, 7)
        palm = rng.normal(0, 1.3 if kind == "in" else 3.2, 2) - _way(heading) * rng.uniform(0, 3)
        cover, colour = _hand(rng, palm, heading)
        over = cover[_ON_FACE].mean()
        fits = {"in": over > 0.75, "under": 0.25 < over < 0.7, "shadow": True}
        if fits.get(kind, cover[_BESIDE_FACE].mean() < 0.02):
            break
    if kind != "in":
        _draw_dice(rng, canvas, sprites, light)
    shift = light * _SCALE * rng.uniform(0, 4) * (kind != "shadow")
    _shade(canvas, cover, shift, rng.uniform(0.05, 0.7), 0.3 + 4 * rng.random() ** 2)
    if kind != "shadow":
        blend(canvas, 0, 0, cover, colour)
    if kind == "in":
        _draw_dice(rng, canvas, sprites, light)


def random_crop(rng: Generator, sprites: list[Sprite]) -> tuple[Image, bool]:
    """A crop as the network takes it, and whether its die is held."""
    canvas, light = _table(rng), rng.normal(0, 0.5, 2)
    kind = rng.choice(("alone", "shadow", "beside", "under", "in"), p=(0.38, 0.08, 0.2, 0.07, 0.27))
    if kind == "alone":
        _draw_dice(rng, canvas, sprites, light)
    else:
        _draw_with_hand(rng, canvas, sprites, light, kind)
    picture = np.asarray(cv2.imdecode(photograph(rng, canvas, _SCALE), cv2.IMREAD_COLOR))
    for edge in rng.permutation(4)[: rng.choice(5, p=(0.5, 0.26, 0.12, 0.07, 0.05))]:
        picture[_along(edge * np.pi / 2) > rng.uniform(0.5, 4)] = network.BLANK  # the picture ends
    margin = int(rng.integers(4))  # the reader's idea of a die's size is not exact
    crop = network.square(picture, margin, margin, _SIDE - 2 * margin, holding.CROP)
    return crop, kind in ("under", "in")
