"""How a die lies, and whether two sightings show it lying alike."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from dicevision import network
from dicevision.arrays import Image
from dicevision.reading import Die

Colour = tuple[float, float, float]

_PATCH, _SPAN = 32, 1.7  # pixels, and the sides of a die that they show
_FROM_MIDDLE = np.hypot(*(np.mgrid[:_PATCH, :_PATCH] - (_PATCH - 1) / 2)) * _SPAN / _PATCH
_RIM = (_FROM_MIDDLE > 0.36) & (_FROM_MIDDLE < 0.68)


@dataclass(frozen=True)
class Sighting:
    die: Die
    turn: float = 0.0  # radians; see `turn_of`
    is_die: bool = True  # else it only has a die's size, and `die` is the best guess
    colour: Colour = (0.0, 0.0, 0.0)


def _turns_alike(value: int) -> int:
    """In how many positions round a full turn this face is taken to look the same.

    Seen at a slant, a six is as wide as it is long, so only its corner pips can be trusted.
    """
    return 2 if value in (2, 3) else 4


def turn_of(picture: Image, die: Die) -> float:
    """How far the face is turned: by its pips, or for a one by the edges of the die."""
    if die.value > 1:
        ways = [complex(*pip) for pip in die.pips]
        total = sum(way ** _turns_alike(die.value) for way in ways)
    else:
        side = max(2, round(die.size * _SPAN))
        corner = round(die.x - side / 2), round(die.y - side / 2)
        patch = cv2.GaussianBlur(network.square(picture, *corner, side, _PATCH), (3, 3), 0)
        across, down = (cv2.Scharr(patch, cv2.CV_32F, x, 1 - x)[_RIM] for x in (1, 0))
        slopes = across + 1j * down
        total = complex((slopes**4 / (np.abs(slopes) ** 2 + 1)).sum())
    return cmath.phase(total) / _turns_alike(die.value)


def colour_of(picture: Image, die: Die) -> Colour:
    """The logarithm of the blue, green and red of the face, its pips aside."""
    side = max(2, round(die.size * 0.7))
    face = network.square(picture, round(die.x - side / 2), round(die.y - side / 2), side, 9)
    blue, green, red = np.log(np.sort(face.reshape(-1, 3), axis=0)[40] + 20.0).tolist()
    return blue, green, red


def apart(a: Die, b: Die) -> float:
    """The distance between two dice, in sides."""
    return math.hypot(a.x - b.x, a.y - b.y) / a.size


def from_edge(die: Die, shape: tuple[int, ...]) -> float:
    """The distance from a die's centre to the nearest edge of the picture, in sides."""
    height, width = shape[:2]
    return min(die.x, die.y, width - die.x, height - die.y) / die.size


def turned(a: Sighting, b: Sighting) -> float:
    """The radians between two sightings of one face."""
    return abs(math.remainder(a.turn - b.turn, math.tau / _turns_alike(a.die.value)))


def lie_alike(a: Sighting, b: Sighting, sides: float, radians: float) -> bool:
    """Whether they agree within so much. Of a face that is hard to read, only the place tells."""
    if apart(a.die, b.die) > sides:
        return False
    if not (a.die.sure and b.die.sure):
        return True
    return a.die.value == b.die.value and turned(a, b) <= radians
