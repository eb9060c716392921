"""Reads the spots that the finder has marked, and settles which of them are dice."""

import math
from pathlib import Path

from dicevision.arrays import Image
from dicevision.faces import FaceReader, Look
from dicevision.finder import Spot
from dicevision.neighbours import explains, holds, lattice
from dicevision.reading import Die, Point, Reading
from dicevision.verdict import verdict

# Chances that a thing is a die.
LIKELY = 0.5  # from here it is reported as one
_POSSIBLE = 0.1  # from here it makes the reading unsure
_HOPELESS, _PLAIN = 0.02, 0.97  # beyond these, one look will do
# Scores of the finder.
_FAINT = 0.25  # below this, a spot beside sure dice is not looked at
_BODY = 0.55  # from here a die's body is there, whatever the face reader makes of it
_STRONG = 0.65  # from here a spot is read even if it seems to lie on another die
_SIZE_SPREAD = 0.8  # in natural logarithms; the dice of one picture are of much the same size
_PACKED_LOOKS = 20
CLOSE_UP = 0.35  # of the picture's shorter side


class SpotReader:
    def __init__(self, model: Path) -> None:
        self._faces = FaceReader(model)

    def read_all(self, picture: Image, spots: list[Spot], *, patient: bool = True) -> Reading:
        """`spots` come strongest first."""
        found: list[tuple[Die, float]] = []
        for spot in spots:
            sure = [die for die, _ in found if die.sure]
            if spot.score < _STRONG and any(_lies_on(spot, die) for die in sure):
                continue
            spot = spot._replace(score=spot.score * _likeness(spot, sure))
            if spot.score >= _FAINT or not sure:
                die, chance = self.read(picture, spot, patient=patient)
                if chance > (_POSSIBLE if sure else _HOPELESS) or spot.score > _BODY:
                    found.append((die, max(chance, _POSSIBLE * (spot.score > _BODY))))
        self._add_packed(picture, found)
        reading = _without_overlaps(found)
        # A photo of one thing alone was taken of a die, however faint that is.
        if not reading.dice and len(reading.maybes) == 1:
            [die] = reading.maybes
            if die.size > CLOSE_UP * min(picture.shape[:2]) and len(die.pips) == die.value:
                return Reading((die,))
        return reading

    def _add_packed(self, picture: Image, found: list[tuple[Die, float]]) -> None:
        """The finder loses dice in a tight block, so look where a block would have more."""
        tried: list[Point] = []
        while len(tried) < _PACKED_LOOKS:
            dice = [die for die, chance in found if chance > LIKELY]
            taken = [(die.x, die.y) for die in dice] + tried
            gaps = (
                spot
                for spot in lattice(dice)
                if all(math.dist(spot[:2], place) >= 0.7 * spot.size for place in taken)
            )
            if (spot := next(gaps, None)) is None:
                break
            tried.append((spot.x, spot.y))
            die, chance = self.read(picture, spot)
            if chance > _HOPELESS:
                found.append((die, max(chance, _POSSIBLE)))

    def read(self, picture: Image, spot: Spot, *, patient: bool = True) -> tuple[Die, float]:
        """The best guess at the spot, and the chance that it is a die at all.

        If `patient`, a doubtful spot gets up to four looks.
        """
        looks = [self._faces.look(picture, spot)]
        die, chance = verdict(looks)
        if not patient or chance < _HOPELESS or (die.sure and die.confidence > _PLAIN):
            return die, chance
        looks.append(self._faces.look(picture, looks[0].spot, mirrored=True))
        die, chance = verdict(looks)
        if chance < _POSSIBLE or die.sure:
            return die, chance
        return verdict([*looks, *self._zoomed_looks(picture, looks[-1].spot)])

    def measure_foot(self, picture: Image, die: Die) -> Point:
        return self._faces.measure_foot(picture, Spot(die.x, die.y, die.size))

    def _zoomed_looks(self, picture: Image, spot: Spot) -> list[Look]:
        return [
            self._faces.look(picture, spot._replace(size=spot.size * zoom), mirrored=zoom > 1)
            for zoom in (0.92, 1.08)
        ]


def _without_overlaps(found: list[tuple[Die, float]]) -> Reading:
    """The likeliest dice that can lie together. Each comes with its chance of being a die."""
    # A tray with dice in it can pass for one large die, and a large die's pips for ones.
    plain = [die for die, _ in found if die.confidence > _PLAIN]
    plain = plain if len(plain) > 2 else [die for die in plain if die.value > 1]
    dice: list[Die] = []
    maybes: list[Die] = []
    for die, chance in sorted(found, key=lambda each: (not each[0].sure, -each[0].confidence)):
        on_a_die = any(explains(other, die) or holds(die, other) for other in dice)
        if on_a_die or any(holds(die, other) for other in plain):
            continue
        if chance > LIKELY:
            dice.append(die)
        elif chance >= _POSSIBLE or not dice:
            maybes.append(die)
    return Reading(tuple(sorted(dice, key=lambda die: die.x)), tuple(maybes))


def _lies_on(spot: Spot, die: Die) -> bool:
    return explains(die, spot) and not (holds(die, spot) and spot.score > _BODY)


def _likeness(spot: Spot, dice: list[Die]) -> float:
    """From 1 for a spot of much the same size as one of these dice, down to 0."""
    beside = [die for die in dice if not holds(die, spot)]  # the others may be only a tray
    unlike = min((abs(math.log(spot.size / die.size)) for die in beside), default=0)
    return math.exp(-((unlike / _SIZE_SPREAD) ** 2))
