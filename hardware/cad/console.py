"""The console to the right of the tray: the clock, and the three buttons with their pictures."""

import math

from manifold3d import CrossSection, Manifold

from hardware.cad.buttons import button, button_hole
from hardware.cad.case import PLYWOOD
from hardware.cad.dimensions import (
    CONSOLE_X,
    FIT,
    FRONT,
    LARGE_BIT,
    PLATE,
    RIGHT,
    SMALL_BIT,
    TOP,
    TRAY_X,
    TRAY_Y,
    WALL,
    WALL_HEIGHT,
)
from hardware.cad.model import Assembly, Part, Print, Step, wood, wood_screw
from hardware.cad.shapes import (
    DOWN,
    UP,
    Pair,
    Span,
    circle,
    numeral,
    rectangle,
    rod,
    slab,
    stroke,
    union,
)

RING_OUTER, RING_INNER = 86, 72  # a ring of 24 LEDs; measure yours
RING_RADIUS = (RING_OUTER + RING_INNER) / 4
CLOCK_Y = 40
FACE_Z = TOP + 9
BUTTONS = {
    "NEXT": (CONSOLE_X - 38, "yellow"),
    "OK": (CONSOLE_X, "green"),
    "UNDO": (CONSOLE_X + 38, "red"),
}
BUTTONS_Y, PANEL_Z = -52, TOP + 12
_FACE_DOWN = (180, 0, 0)


def on_dial(hour: float, radius: float) -> Pair:
    angle = math.radians(30 * hour)
    return CONSOLE_X + radius * math.sin(angle), CLOCK_Y + radius * math.cos(angle)


def _disc(diameter: float, z: Span) -> Manifold:
    return slab(CrossSection.circle(diameter / 2, 96).translate((CONSOLE_X, CLOCK_Y)), z)


def _clock() -> Assembly:
    """The ring shines through the white face, where the dark bezel has a hole for each LED."""
    face_size = RING_OUTER + 2 * FIT + 4
    screws = [
        wood_screw(16, (*on_dial(hour, 17), WALL_HEIGHT), UP, "console deck", "clock face")
        for hour in (3, 9)
    ]
    paint = union(
        slab(
            numeral(hour, 8).translate(on_dial(hour, RING_INNER / 2 - 8.5)), (FACE_Z - 0.6, FACE_Z)
        )
        for hour in range(1, 13)
    )
    groove = _disc(RING_OUTER + 2 * FIT, (TOP, FACE_Z - 1)) - _disc(
        RING_INNER - 2 * FIT, (TOP, FACE_Z)
    )
    bosses = union(rod(screw.head, UP, 20, 9) for screw in screws)
    room_for_wires = _disc(RING_INNER, (TOP, TOP + 4)) - bosses
    face = _disc(face_size, (TOP, FACE_Z)) - union(
        [groove, room_for_wires, paint, *(screw.pilot() for screw in screws)]
    )
    peepholes = (
        slab(circle(5.5, *on_dial(led / 2, RING_RADIUS)), (FACE_Z, FACE_Z + 2)) for led in range(24)
    )
    bezel = _disc(face_size + 5, (TOP, FACE_Z + 1.2)) - union(
        [
            _disc(face_size + FIT, (TOP, FACE_Z)),
            _disc(RING_INNER - 2, (TOP, FACE_Z + 2)),
            *peepholes,
        ]
    )
    ring = _disc(RING_OUTER, (FACE_Z - 4.5, FACE_Z - 1)) - _disc(RING_INNER, (TOP, FACE_Z))
    return Assembly.of(
        Part("ring", ring, "black", Step.CONSOLE, (0, 0, 55), shielded=True),
        Part(
            "clock face",
            face,
            "white",
            Step.CONSOLE,
            (0, 0, 100),
            Print("clock-face", _FACE_DOWN),
            trim=((paint, "ink"),),
            glows=True,
        ),
        Part(
            "clock bezel",
            bezel,
            "walnut",
            Step.CONSOLE,
            (0, 0, 150),
            Print("clock-bezel", _FACE_DOWN),
        ),
        *screws,
    )


def button_sign(name: str) -> list[list[Pair]]:
    """The lines of an arrow, a tick, or an arrow that turns back."""
    bend = [
        (2 + 6 * math.sin(n * math.pi / 8), -2 + 6 * math.cos(n * math.pi / 8)) for n in range(9)
    ]
    lines: dict[str, list[list[Pair]]] = {
        "NEXT": [[(-9, 0), (9, 0)], [(2, 7), (9, 0), (2, -7)]],
        "OK": [[(-9, -1), (-3, -7), (9, 7)]],
        "UNDO": [[(-9, 4), *bend, (-3, -8)], [(-4, 9), (-9, 4), (-4, -1)]],
    }
    return lines[name]


def button_picture(name: str) -> CrossSection:
    return sum((stroke(line, 3) for line in button_sign(name)), CrossSection())


def _buttons() -> Assembly:
    screws = [
        wood_screw(16, (CONSOLE_X + x, y, WALL_HEIGHT), UP, "console deck", "button panel")
        for x in (-19, 19)
        for y in (-90, -31)
    ]
    faces = {name: (x, BUTTONS_Y, PANEL_Z) for name, (x, _) in BUTTONS.items()}
    paint = union(
        slab(button_picture(name).translate((x, BUTTONS_Y - 33)), (PANEL_Z - 0.8, PANEL_Z))
        for name, (x, _) in BUTTONS.items()
    )
    panel = slab(
        rectangle((CONSOLE_X - 60, CONSOLE_X + 60), (-103, -24), 8), (TOP, PANEL_Z)
    ) - union(
        [
            paint,
            *(screw.pilot() for screw in screws),
            *(button_hole(face, 30) for face in faces.values()),
            *(rod((x, y, z - PLATE), DOWN, z - TOP, LARGE_BIT) for x, y, z in faces.values()),
        ]
    )
    return Assembly.of(
        Part(
            "button panel",
            panel,
            "maple",
            Step.CONSOLE,
            (0, 0, 35),
            Print("button-panel", _FACE_DOWN),
            trim=((paint, "ink"),),
        ),
        *(
            button(name, faces[name], 30, colour, Step.CONSOLE, 75)
            for name, (_, colour) in BUTTONS.items()
        ),
        *screws,
    )


def console() -> Assembly:
    holes = [
        ((CONSOLE_X, CLOCK_Y, TOP), SMALL_BIT),
        *(((x, BUTTONS_Y, TOP), LARGE_BIT) for x, _ in BUTTONS.values()),
    ]
    deck = (TRAY_X, RIGHT), (FRONT, TRAY_Y), (WALL_HEIGHT, TOP)
    return Assembly.of(
        wood("console deck", PLYWOOD, deck, Step.CONSOLE, (0, 0, 0), holes),
        _clock(),
        _buttons(),
        *(
            wood_screw(25, (x, FRONT + WALL / 2, TOP), DOWN, "console deck", "front wall")
            for x in (TRAY_X + 20, RIGHT - 20)
        ),
        wood_screw(25, (TRAY_X + WALL / 2, TRAY_Y - 15, TOP), DOWN, "console deck", "divider"),
        wood_screw(25, (RIGHT - WALL / 2, TRAY_Y - 15, TOP), DOWN, "console deck", "right wall"),
    )
