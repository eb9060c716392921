"""Reads the dice in a picture."""

import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from dicevision import network
from dicevision.arrays import Array, Image
from dicevision.errors import VisionError
from dicevision.faces import FaceReader, Look
from dicevision.finder import Finder, Spot
from dicevision.neighbours import explains, holds, lattice
from dicevision.reading import Die, Reading
from dicevision.tray import Box
from dicevision.verdict import is_presentable, verdict

_LARGE = 95  # pixels, in a picture of up to 1280
_POSSIBLE = 0.2
_PACKED_LOOKS = 20
_PLAIN = 0.97  # so certain that one look will do
_FAINT, _FAINT_LOOKS = 0.4, 4  # of the spots that score less, only so many are looked at


def as_bgr(picture: Array) -> Image:
    """8-bit BGR, from that or from grey, BGRA or 16 bits."""
    if not isinstance(picture, np.ndarray):
        raise VisionError(f"A picture must be a numpy array, not {type(picture).__name__}.")
    channels = picture.shape[2] if picture.ndim == 3 else 1
    if picture.ndim not in (2, 3) or channels not in (1, 3, 4) or not picture.size:
        raise VisionError(f"A picture's shape must be height x width x 3, not {picture.shape}.")
    if picture.dtype == np.uint16:
        picture = (picture >> 8).astype(np.uint8)
    if picture.dtype != np.uint8:
        raise VisionError(f"A picture must be of uint8 or uint16, not {picture.dtype}.")
    if channels == 3:
        return picture
    return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR if channels == 1 else cv2.COLOR_BGRA2BGR)


class DiceReader:
    """Reads ordinary six-sided dice with pips. Give each thread its own.

    `model` is a folder with other weights than the ones that are shipped.
    """

    def __init__(self, *, model: Path = network.MODEL) -> None:
        self._finder = Finder(model)
        self._faces = FaceReader(model)

    def read(self, picture: Array) -> Reading:
        """Every die in a BGR picture."""
        picture = as_bgr(picture)
        search = self._finder.search(picture)
        large, least = next(search), _LARGE * max(1, max(picture.shape) / 1280)
        # Beside dice this large there are no small ones, so the slow search can be left out.
        if any(spot.size > least and spot.score > 0.6 for spot in large):
            reading = self._read_spots(picture, large)
            dice = reading.dice if reading.sure else ()
            if (
                dice
                and all(die.size > 0.9 * least for die in dice)
                and not self._is_sheet(picture, dice)
            ):
                return reading
        return self._read_spots(picture, next(search))

    def read_near(self, picture: Image, boxes: list[Box], size: float) -> Reading:
        """A much quicker reading, of dice about `size` pixels wide that lie in the boxes."""
        return self._read_spots(picture, self._finder.find_near(picture, boxes, size))

    def look_again(self, picture: Image, die: Die) -> Die:
        """The die with its `foot` measured more exactly."""
        spot = Spot(die.x, die.y, die.size)
        looks = [*self._more_looks(picture, spot), self._faces.look(picture, spot, mirrored=True)]
        x, y = np.mean([np.array(die.foot), *(look.foot for look in looks)], axis=0).tolist()
        return replace(die, foot=(x, y))

    def _is_sheet(self, picture: Image, dice: tuple[Die, ...]) -> bool:
        """Whether the largest is only a sheet or a tray, with real dice for its pips."""
        die = max(dice, key=lambda die: die.size)
        x, y = die.pips[0]
        pip = Spot(die.x + x * die.size, die.y + y * die.size, die.size * 0.15)
        return pip.size > 20 and bool(self._faces.look(picture, pip).chances[0] < 0.7)

    def _read_spots(self, picture: Image, spots: list[Spot]) -> Reading:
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
            die, chance = self._read_spot(picture, spot, 0.1 if unlike > 0.7 else 1)
            if chance > 0.5:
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
            die, chance = self._read_spot(picture, spot, 1)
            if chance > 0.5:
                dice.append(die)
            elif chance > _POSSIBLE / 4:
                maybes.append(die)

    def _read_spot(self, picture: Image, spot: Spot, likeness: float) -> tuple[Die, float]:
        """The best guess at the spot, and the chance that it is a die at all."""
        # What the finder's score adds to the odds; fitted on rendered scenes.
        odds = likeness * 0.7 * (spot.score / (1.001 - spot.score)) ** 1.4
        looks = [self._faces.look(picture, spot)]
        die, chance = verdict(looks, odds)
        if chance < 0.03 or (die.sure and die.confidence > _PLAIN):
            return die, chance
        looks.append(self._faces.look(picture, looks[0].spot, mirrored=True))
        die, chance = verdict(looks, odds)
        if chance < _POSSIBLE or die.sure:
            return die, chance
        return verdict([*looks, *self._more_looks(picture, looks[-1].spot)], odds)

    def _more_looks(self, picture: Image, spot: Spot) -> list[Look]:
        return [
            self._faces.look(picture, spot._replace(size=spot.size * zoom), mirrored=zoom > 1)
            for zoom in (0.92, 1.08)
        ]
