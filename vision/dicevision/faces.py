"""The second network: a close look at one spot."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from dicevision import network
from dicevision.arrays import Array, Image
from dicevision.finder import Spot

CROP = 48  # the side of the network's input
SPAN = 1.9  # how many face sides a crop takes in
PIP_MAP = 24  # the side of its map of pip centres
# Its other output, in order:
CLASSES = slice(0, 7)  # no die, then 1 to 6
SHIFT = slice(7, 9)  # from the spot to the true centre, in face sides
GROWTH = 9  # the logarithm of true size over the spot's size
FOOT = slice(10, 12)  # from the top face's centre to the bottom face's, in face sides
HIDDEN = 12  # whether a part of the face is out of sight
OUTPUTS = 13
_AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


@dataclass(frozen=True)
class Look:
    spot: Spot  # corrected by what the network saw
    chances: Array  # of no die, then of 1 to 6
    marks: Array  # what may be pips, strongest first: x, y from the centre in face sides, and heat
    foot: Array
    hidden: float

    def pips(self, value: int) -> Array:
        """The marks, but for any beyond `value` that are much fainter: gleams, or far pips."""
        heat = self.marks[:, 2]
        fainter = len(heat) > value and heat[value] < 0.75 * heat[value - 1]
        return self.marks[: value if fainter else None, :2]


def cut(picture: Image, spot: Spot) -> tuple[Image, Spot]:
    """The crop around a spot, and the spot that it shows after rounding to whole pixels."""
    side = max(2, round(spot.size * SPAN))
    left, top = round(spot.x - (side - 1) / 2), round(spot.y - (side - 1) / 2)
    shown = Spot(left + (side - 1) / 2, top + (side - 1) / 2, side / SPAN, spot.score)
    return network.square(picture, left, top, side, CROP), shown


def as_input(crops: list[Image]) -> Array:
    """Each crop scaled by the contrast of its middle, so that a dark die is as clear as any."""
    batch = np.empty((len(crops), CROP, CROP, 3), np.float32)
    for crop, scaled in zip(crops, batch, strict=True):
        mean, spread = cv2.meanStdDev(crop[12:-12, 12:-12])
        gain = 1 / (float(np.mean(spread)) + 8)
        scaled[:] = cv2.transform(
            crop.astype(np.float32), np.hstack([np.eye(3), -0.5 * (mean + mean.mean())]) * gain
        )
    return batch.clip(-5, 5).transpose(0, 3, 1, 2)


def _marks(logits: Array) -> Array:
    """The map's peaks, strongest first: x, y from its middle in face sides, and heat."""
    heat = cv2.copyMakeBorder(0.5 + 0.5 * np.tanh(logits / 2), 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    rows, columns = np.nonzero((heat > 0.3) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    around = heat[rows[:, None] + _AROUND[:, 1], columns[:, None] + _AROUND[:, 0]]
    nudge = around @ _AROUND / around.sum(axis=1, keepdims=True)
    places = ((np.column_stack([columns, rows]) + nudge - 0.5) / PIP_MAP - 0.5) * SPAN
    return np.column_stack([places, heat[rows, columns]])[np.argsort(-heat[rows, columns])]


class FaceReader:
    def __init__(self, model: Path = network.MODEL) -> None:
        self._net = network.load(model / "faces.onnx")

    def look(self, picture: Image, spot: Spot, *, mirrored: bool = False) -> Look:
        """A mirrored look is a second try at the same face, with different mistakes."""
        crop, shown = cut(picture, spot)
        flip = np.array([-1 if mirrored else 1, 1])
        self._net.setInput(
            np.ascontiguousarray(as_input([cv2.flip(crop, 1) if mirrored else crop]))
        )
        facts, pip_map = (each[0] for each in self._net.forward(["facts", "pips"]))
        odds = np.exp(facts[CLASSES] - facts[CLASSES].max())
        chances = odds / odds.sum()
        shift = facts[SHIFT].clip(-0.5, 0.5) * flip
        # Like the finder's, this map holds 2 x 2 cells in each place.
        cells = pip_map.reshape(2, 2, PIP_MAP // 2, -1).transpose(2, 0, 3, 1).reshape(PIP_MAP, -1)
        return Look(
            spot=Spot(
                shown.x + float(shift[0]) * shown.size,
                shown.y + float(shift[1]) * shown.size,
                shown.size * float(np.exp(np.clip(facts[GROWTH], -0.5, 0.5))),
                spot.score,
            ),
            chances=chances,
            marks=_marks(cells) * (*flip, 1) - (*shift, 0),
            foot=facts[FOOT] * flip,
            hidden=float(0.5 + 0.5 * np.tanh(facts[HIDDEN] / 2)),
        )
