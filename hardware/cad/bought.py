"""The builds that are put together from bought parts: `camera`, `breadboard` and `ring`.

Each part is a stand-in of a common size. The origin is on the dining table, under the middle of
the tray, and the players sit towards -y.
"""

import itertools
import math

from manifold3d import CrossSection, Manifold

from hardware.cad.buttons import button, button_hole
from hardware.cad.console import BUTTONS, RING_INNER, RING_OUTER, RING_RADIUS, button_picture
from hardware.cad.model import Assembly, Cable, Part, Step
from hardware.cad.shapes import (
    DOWN,
    UP,
    Pair,
    Point,
    box,
    circle,
    moved,
    numeral,
    rectangle,
    rod,
    slab,
    union,
)

TRAY, TRAY_FLOOR, LENS_HEIGHT = 250, 6, 370
BESIDE_TRAY = TRAY / 2 + 15 + 30  # past its wall, and out of the camera's picture

# The ring's box, and its paper face. Places on the face are counted from the middle.
BOX, BOX_WALL = (263, 182, 95), 3
FACE, FACE_CORNER = (245, 165), 16
TILE_PITCH, TILE_NUMBERS_Y, TILE_LIGHTS_Y = 19.5, 57, 40
DIAL = (-62, -26)
BUTTON_SIZE, BUTTONS_Y, SIGNS_Y = 30, -38, -6
BUTTONS_X = dict(zip(BUTTONS, (14, 54, 94), strict=True))
GRILLE_HOLE = 5  # too small for a finger
GRILLE = list(itertools.product(range(-35, 36, 10), range(-15, 16, 10)))
GRILLE_Z = 28  # of its middle
NOTCH = (25, 5)  # in the back wall's top edge, for the leads

BREADBOARD, HOLE_PITCH = (165, 55, 9), 2.54
NUMBERS_HEIGHT, NUMBERS_Z, SMALL_SIGN = 35, 27, 0.55  # the strip of paper behind it
_CLAMP = (215, 150)  # near the Pi, so that a ribbon of 1 m reaches
_LIT = (1, 3, 4, 5, 6, 8, 9)


def tile_x(tile: int) -> float:
    return (tile - 6.5) * TILE_PITCH


def on_dial(hour: float, radius: float) -> Pair:
    angle = math.radians(30 * hour)
    return DIAL[0] + radius * math.sin(angle), DIAL[1] + radius * math.cos(angle)


# Each light on the face, with the number that it shows.
LIGHTS = [
    *(((led + 1) // 2, on_dial(led / 2, RING_RADIUS)) for led in range(1, 25)),
    *((tile, (tile_x(tile), TILE_LIGHTS_Y)) for tile in range(1, 13)),
]


def _part(name: str, solid: Manifold, colour: str, *trim: tuple[Manifold, str]) -> Part:
    return Part(name, solid, colour, Step.CLOSE, trim=trim)


def _lights(solids: list[Manifold], colour: str) -> Part:
    return Part("lights", union(solids), colour, Step.CLOSE, glows=True)


def _lead(name: str, colour: str, *path: Point, width: float = 0) -> Part:
    return _part(name, Cable(name, ("", ""), path, 0, colour, width=width).solid(), colour)


def _tube(diameter: float, *joints: Point) -> Manifold:
    balls = [Manifold.sphere(diameter / 2, 24).translate(joint) for joint in joints]
    return union((a + b).hull() for a, b in itertools.pairwise(balls))


def _tray_and_arm(socket: Point) -> Assembly:
    """With the camera's ribbon led down the arm, and to `socket`."""
    inside, outside = (-TRAY / 2, TRAY / 2), (-TRAY / 2 - 15, TRAY / 2 + 15)
    frame = box(outside, outside, (0, 42)) - box(inside, inside, (TRAY_FLOOR - 1, 50))
    lens, (x, y) = TRAY_FLOOR + LENS_HEIGHT, _CLAMP
    joints = (0, 0, lens + 34), (30, 25, lens + 65), (x, y, 300), (x, y, 30)
    arm = _tube(16, *joints) + union(_tube(30, at, at) for at in joints[1:3])
    clamp = box((x - 25, x + 25), (y - 25, y + 25), (0, 30))
    ribbon = [moved(joint, (1, 0, 0), 18) for joint in (*joints[:3], (x, y, 110))]
    return Assembly.of(
        _part("tray", frame, "oak"),
        _part("felt", box(inside, inside, (TRAY_FLOOR - 1, TRAY_FLOOR)), "felt"),
        _part("arm", arm + clamp, "black"),
        _part("camera", slab(rectangle((-20, 20), (-20, 20), 5), (lens, lens + 26)), "white"),
        _lead("ribbon", "white", *ribbon, moved(socket, (0, 1, 0), 15), socket, width=12),
    )


def _pi(x: float, y: float, z: float = 0) -> Part:
    """In its case."""
    base, lid = (slab(rectangle((-49, 49), (-35, 35), 9), span) for span in ((0, 14), (14, 33)))
    return _part("Pi", base + lid, "white", (base, "red")).translated((x, y, z))


def _speaker(x: float, y: float, z: float = 0) -> Part:
    cones = union(rod((side, -16, 21), (0, 1, 0), 1, 30) for side in (-21, 21))
    body = slab(rectangle((-42, 42), (-16, 16), 4), (0, 43))
    return _part("speaker", body, "black", (cones, "steel")).translated((x, y, z))


def camera_build() -> Assembly:
    x = BESIDE_TRAY + 70
    screen = box((x - 32, x + 32), (-130, 0), (8, 9))
    phone = slab(rectangle((x - 36, x + 36), (-138, 8), 9), (0, 9))
    return Assembly.of(
        _tray_and_arm((x, 95, 20)),
        _pi(x, 60),
        _speaker(x + 115, 60),
        _part("phone", phone, "black", (screen, "blue")),
    )


def _breadboard(rows: dict[str, float]) -> Assembly:
    """From the middle of its left end."""
    length, edge, top = BREADBOARD[0], BREADBOARD[1] / 2, BREADBOARD[2]
    parts = [_part("breadboard", box((0, length), (-edge, edge), (0, top)), "white")]
    marks, colours = CrossSection(), itertools.cycle(("orange", "green", "blue"))
    for label, row in rows.items():
        x = row * HOLE_PITCH
        if label in BUTTONS:
            mark = button_picture(label).scale((SMALL_SIGN, SMALL_SIGN))
            parts.append(_part(label, rod((x, 0, top), UP, 9, 11), BUTTONS[label][1]))
        else:
            mark, bulb = numeral(int(label), 4.3), _tube(5, (x, 0, 13), (x, 0, 18))
            is_lit = int(label) in _LIT
            parts.append(_lights([bulb], "red") if is_lit else _part("LED", bulb, "walnut"))
        marks += mark.translate((x, NUMBERS_Z))
        lane = 6 + row / 3  # round the board's left end, to the Pi
        path = (x, -14, top), (x, -14, 15), (x, -edge - lane, 1), (-lane, -edge - lane, 1)
        onward = (-lane, 80, 1), (30 + row, 105, 45), (30 + row, 115, 30)
        parts.append(_lead("wire", next(colours), *path, *onward))
    ink = slab(marks, (-edge - 0.3, -edge)).rotate((90, 0, 0))
    card = box((0, length), (edge, edge + 0.5), (0, NUMBERS_HEIGHT))
    buzzer = _part("buzzer", rod((length - 15, 10, top), UP, 8, 12), "black")
    return Assembly.of(*parts, buzzer, _part("numbers", card, "white", (ink, "ink")))


def breadboard_build(rows: dict[str, float]) -> Assembly:
    """`rows` has the row of each LED and button, by its number or its name."""
    x = BESIDE_TRAY + 10
    board = (part.translated((x, -80, 0)) for part in _breadboard(rows).parts)
    pi, speaker = _pi(x + 60, 60), _speaker(x + 175, 50)
    return Assembly.of(_tray_and_arm((x + 60, 95, 20)), pi, speaker, *board)


def ring_box() -> tuple[Assembly, Assembly]:
    """The box with what stands in it, and the lid with what hangs from it, about their middle."""
    width, depth, top = BOX
    outline = rectangle((-width / 2, width / 2), (-depth / 2, depth / 2), 8)
    under = top - BOX_WALL
    holes = [
        rod(start, direction, length, GRILLE_HOLE)
        for along, up in GRILLE
        for start, direction, length in (
            ((55 + along, -depth / 2, GRILLE_Z + up), (0, 1, 0), BOX_WALL),  # the front wall
            ((-width / 2, 35 + along, GRILLE_Z + up), (1, 0, 0), width),  # both ends
        )
    ]
    notch = box((-NOTCH[0] / 2, NOTCH[0] / 2), (0, depth), (under - NOTCH[1], top))
    hollow = slab(outline.offset(-BOX_WALL), (BOX_WALL, top))
    base = Assembly.of(
        _part("box", slab(outline, (0, under)) - union([hollow, notch, *holes]), "steel"),
        _pi(-40, 35, BOX_WALL),
        _speaker(55, -depth / 2 + BOX_WALL + 16, BOX_WALL),
        _part("breadboard", box((35, 117), (8, 63), (BOX_WALL, BOX_WALL + 9)), "white"),
    )
    faces = {name: (x, BUTTONS_Y, top) for name, x in BUTTONS_X.items()}
    marks = [
        *(numeral(n, 11).translate((tile_x(n), TILE_NUMBERS_Y)) for n in range(1, 13)),
        *(numeral(n, 7).translate(on_dial(n, RING_RADIUS - 12)) for n in range(1, 13)),
        *(button_picture(name).translate((x, SIGNS_Y)) for name, x in BUTTONS_X.items()),
        *(circle(8, *at) - circle(7, *at) for _, at in LIGHTS),
    ]
    ink = slab(sum(marks, CrossSection()), (top - 0.2, top))
    plate = slab(outline, (under, top)) - union(
        button_hole(at, BUTTON_SIZE) for at in faces.values()
    )
    ring = slab(circle(RING_OUTER, *DIAL) - circle(RING_INNER, *DIAL), (under - 3.5, under))
    string = union(rod((tile_x(n), TILE_LIGHTS_Y, under), DOWN, 3, 10) for n in range(1, 13))
    lid = Assembly.of(
        _part("lid", plate, "white", (ink, "ink")),
        _part("ring", ring, "black"),
        _part("tile lights", string, "black"),
        _lights([rod((*at, top), UP, 0.1, 7) for n, at in LIGHTS if n in _LIT], "blue"),
        *(
            button(name, faces[name], BUTTON_SIZE, colour, Step.CLOSE, 0)
            for name, (_, colour) in BUTTONS.items()
        ),
    )
    return base, lid


def ring_build() -> Assembly:
    x, y = BESIDE_TRAY + BOX[0] / 2, BOX[1] / 2 - TRAY / 2 - 15
    boxed = (part.translated((x, y, 0)) for part in Assembly.of(*ring_box()).parts)
    return Assembly.of(_tray_and_arm((x, y + BOX[1] / 2, BOX[2] - 6)), *boxed)
