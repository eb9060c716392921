"""Reads the spots that the finder has marked, and settles which of them are dice."""

import math
from pathlib import Path

from dicevision.arrays import Image
from dicevision.faces import FaceReader, Look
from dicevision.finder import Spot
from dicevision.neighbours import explains, holds, lattice
from dicevision.reading import Die, Point, Reading
from dicevision.verdict import is_presentable, verdict

LIKELY = 0.5  # the chance from which a thing is reported as a die
_POSSIBLE = 0.2
_PACKED_LOOKS = 20
_PLAIN = 0.97  # so certain that one look will do
_FAINT, _FAINT_LOOKS = 0.4, 4  # of the spots that score less, only so many are looked at


class SpotReader:
    def __init__(self, model: Path) -> None:
        self._faces = FaceReader(model)

    def is_sheet(self, picture: Image, dice: tuple[Die, ...]) -> bool:
        """Whether the largest is only a sheet or a tray, with real dice for its pips."""
        die = max(dice, key=lambda die: die.size)
        x, y = die.pips[0]
        pip = Spot(die.x + x * die.size, die.y + y * die.size, die.size * 0.15)
        return pip.size > 20 and bool(self._faces.look(picture, pip).chances[0] < 0.7)

    def read_all(self, picture: Image, spots: list[Spot], *, patient: bool = True) -> Reading:
        """`spots` come strongest first."""
        dice: list[Die] = []
        maybes: list[Die] = []
        faint_looks = _FAINT_LOOKS
        for spot in spots:
            sure = [die for die in dice if die.sure]
            plain = [die for die in sure if die.confidence > _PLAIN]
            if any(
                explains(die, spot) and not (holds(die, spot) and spot.score > 0.65)
                for die in plain
            ):
                continue
            # The dice in one picture are of much the same size.
            unlike = min((abs(math.log(spot.size / die.size)) for die in sure), default=0)
            if spot.score < _FAINT:
                if unlike > 0.25 or not faint_looks:
                    continue
                faint_looks -= 1
            die, chance = self.read(picture, spot, 0.1 if unlike > 0.7 else 1, patient=patient)
            if chance > LIKELY:
                dice.append(die)
            elif chance > (_POSSIBLE if dice else _POSSIBLE / 4):
                maybes.append(die)
        self._add_packed(picture, dice, maybes)
        # A sheet with dice on it can pass for one large die, and a pip for a small one.
        inner = [die for die in dice if die.confidence > _PLAIN and die.value > 1]
        dice = [die for die in dice if not any(holds(die, other) for other in inner)]
        # With nothing better in the picture, a likely face with proper pips is the best reading.
        if not dice and len(maybes) == 1 and is_presentable(maybes[0]):
            return Reading(tuple(maybes))
        kept: list[Die] = []
        for die in sorted(dice, key=lambda die: (not die.sure, -die.confidence)):
            if not any(explains(other, die) or holds(die, other) for other in kept):
                kept.append(die)
        maybes = [
            maybe
            for maybe in maybes
            if not any(explains(die, maybe) or holds(maybe, die) for die in kept)
        ]
        return Reading(tuple(sorted(kept, key=lambda die: die.x)), tuple(maybes))

    def _add_packed(self, picture: Image, dice: list[Die], maybes: list[Die]) -> None:
        """The finder loses dice in a tight block, so look where a block would have more."""
        tried: list[Spot] = []
        while len(tried) < _PACKED_LOOKS:
            taken = [(die.x, die.y) for die in dice] + [spot[:2] for spot in tried]
            gaps = (
                spot
                for spot in lattice(dice)
                if all(math.dist(spot[:2], place) >= 0.7 * spot.size for place in taken)
            )
            if (spot := next(gaps, None)) is None:
                break
            tried.append(spot)
            die, chance = self.read(picture, spot)
            if chance > LIKELY:
                dice.append(die)
            elif chance > _POSSIBLE / 4:
                maybes.append(die)

    def read(
        self, picture: Image, spot: Spot, likeness: float = 1, *, patient: bool = True
    ) -> tuple[Die, float]:
        """The best guess at the spot, and the chance that it is a die at all.

        If `patient`, a doubtful spot gets up to four looks.
        """
        # What the finder's score adds to the odds; fitted on rendered scenes.
        odds = likeness * 0.7 * (spot.score / (1.001 - spot.score)) ** 1.4
        looks = [self._faces.look(picture, spot)]
        die, chance = verdict(looks, odds)
        if not patient or chance < 0.03 or (die.sure and die.confidence > _PLAIN):
            return die, chance
        looks.append(self._faces.look(picture, looks[0].spot, mirrored=True))
        die, chance = verdict(looks, odds)
        if chance < _POSSIBLE or die.sure:
            return die, chance
        return verdict([*looks, *self._more_looks(picture, looks[-1].spot)], odds)

    def measure_foot(self, picture: Image, die: Die) -> Point:
        return self._faces.measure_foot(picture, Spot(die.x, die.y, die.size))

    def _more_looks(self, picture: Image, spot: Spot) -> list[Look]:
        return [
            self._faces.look(picture, spot._replace(size=spot.size * zoom), mirrored=zoom > 1)
            for zoom in (0.92, 1.08)
        ]
