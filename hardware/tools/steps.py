"""The guides' drawings: an exploded one for each step of the wooden table, and whole ones."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from hardware.cad.model import Assembly, Part, Screw, Step
from hardware.cad.shapes import Point, Span, mesh_of, moved, rod
from hardware.tools.illustration import Illustration


@dataclass(frozen=True)
class _Shot:
    direction: Point  # from the parts to the eye
    shown: tuple[Step, ...] = ()  # the earlier steps that stand in the picture
    heights: Span = (-1000, 1000)  # only what is between them must be in the picture


_SHOTS = {
    Step.CASE: _Shot((0.45, -1, 0.62)),
    Step.POST: _Shot((1, 0.9, 0.3), (Step.CASE,)),
    Step.BOOM: _Shot((1, -0.75, 0.6), (Step.POST,), (250, 1000)),
    Step.TRAY: _Shot((1, 0.55, 0.6), (Step.CASE, Step.POST, Step.BOOM)),
    Step.BAY: _Shot((-0.25, -1, 1.5), (Step.CASE, Step.TRAY)),
    Step.CAMERA: _Shot((1, -0.45, 0.42), (Step.POST, Step.BOOM), (150, 1000)),
    Step.CONSOLE: _Shot((0.3, -1, 0.5)),
    Step.TILE: _Shot((0.9, -1, 0.4)),
    Step.ROW: _Shot((0.35, -1, 0.55)),
    Step.CLOSE: _Shot((-0.25, 1, 0.5), tuple(Step)),
}
_LIDS = (Step.CONSOLE, Step.TILE, Step.ROW)
_LIFT = (0, 0, 90)
_ALSO_NAMED = {Step.ROW: ["hood"], Step.CLOSE: ["deck", "console deck"]}


def _staged(table: Assembly, step: Step) -> tuple[list[Part], list[Part], list[Screw]]:
    """The parts that stand already, those that are fitted now, and their screws."""
    steps = list(Step)

    def step_of(screw: Screw) -> Step:
        first, second = table[screw.holds[0]], table[screw.into]
        closes = first.kind.endswith("deck") and second.board
        return Step.CLOSE if closes else max(first.step, second.step, key=steps.index)

    new = [part for part in table.parts if part.step is step and part.kind != "token"]
    old = [
        part for part in table.parts if part.step in _SHOTS[step].shown and part.step is not step
    ]
    screws = [screw for screw in table.screws if step_of(screw) is step]
    if step is Step.TILE:
        new = [part for part in new if part.name.endswith(", 5")]
        screws = [screw for screw in screws if screw.into.endswith(", 5")]
    elif step is Step.ROW:
        new += [replace(part, away=(0, 25, 75)) for part in table.parts if part.step is Step.TILE]
    elif step is Step.CLOSE:
        new += [replace(part, away=_LIFT) for part in old if part.step in _LIDS]
        old = [part for part in old if part.step not in _LIDS]
    return old, new, screws


def _loose(screw: Screw, away: Point, step: Step) -> Part:
    """A screw that is drawn back from its part, with a line to its hole."""
    distance = screw.length + (4 if screw.supplied else 25)
    loose = replace(screw, head=moved(moved(screw.head, away, 1), screw.direction, -distance))
    line = rod(loose.head, screw.direction, distance, 0.6) - loose.solid()
    return Part(f"screw {screw.size}", loose.solid(), "steel", step, trim=((line, "red"),))


def step_picture(table: Assembly, step: Step) -> Image.Image:
    shot, (old, new, screws) = _SHOTS[step], _staged(table, step)
    away = {part.name: part.away for part in new}
    exploded = [part.translated(part.away) for part in new]
    exploded += [_loose(screw, away.get(screw.holds[0], (0, 0, 0)), step) for screw in screws]
    points = np.vstack([mesh_of(part.solid).vertices for part in exploded + old])
    points[:, 2] = points[:, 2].clip(*shot.heights)
    illustration = Illustration(shot.direction, points)
    for part in old:
        illustration.add(part, paleness=0.55)
    for part in exploded:
        is_named = part.step is step or part.kind in _ALSO_NAMED.get(step, ())
        illustration.add(part, part.kind if is_named else "")
    return illustration.picture()


def labelled_picture(assembly: Assembly, direction: Point) -> Image.Image:
    points = np.vstack([mesh_of(part.solid).vertices for part in assembly.parts])
    illustration = Illustration(direction, points)
    for part in assembly.parts:
        illustration.add(part, part.kind)
    return illustration.picture()
