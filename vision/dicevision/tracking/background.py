"""Compares a frame with the last calm one, to tell the bare tray from what covers it.

The tracker has no lasting picture of the empty tray. This one is replaced at every throw, and is
used only as proof that nothing has changed. If it is out of date it proves nothing, and the other
evidence decides.
"""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from dicevision.arrays import Image
from dicevision.reading import Die
from dicevision.tracking.grid import Grid
from dicevision.tracking.motion import LOG_SCALE, Motion, difference
from dicevision.tracking.records import Sighting

_OTHER_LIGHT = 0.25 * LOG_SCALE  # levels by which the whole picture may be brighter or darker
_OTHER_COLOUR = 0.12 * LOG_SCALE  # levels by which one cell then counts as changed
_WITH_SHADOW, _SURROUNDINGS, _WHOLE_TRAY = 3.0, 7.0, 1000.0  # the widths of squares round a die
_HAND_AREA, _THING_AREA = 1.0, 0.4  # the least that each changes, in areas of a die
_SAME_THING = 0.92  # the correlation of one place in two pictures
_BLURS = (0.1, 0.9, 1.8)  # in cells
_FOUND_WITHIN = 0.15  # seconds for which a die that rolled or was uncovered may not be found yet
_FIRST_FRAME_KEPT = 5.0  # seconds, in which a camera finds its focus and exposure
_STILLER_THAN_A_HAND = 4.0  # seconds with no motion


class EmptyTray(NamedTuple):
    """When the tray is proved to have held no die and no hand."""

    now: bool
    at_start: bool


class Background:
    """The last calm frame with dice in it, and for a few seconds the first frame."""

    def __init__(self, grid: Grid, first: Motion, *, is_new_view: bool) -> None:
        self._grid = grid
        self._first = first if is_new_view else None  # for as long as it is of use
        self._levels = first.levels
        self._dice: list[Die] = []  # that lie in that picture
        self._moved_at = self._die_may_have_come_at = first.time

    def correct(self, motion: Motion, sightings: tuple[Sighting, ...]) -> tuple[Sighting, ...]:
        """The sightings, corrected by what the earlier frames show."""
        dice, corrected = [each.die for each in sightings], []
        for each in sightings:
            die, first = each.die, self._first
            if not each.readable and self._changed_area(motion, [], die, 1) < _THING_AREA:
                continue  # only the bare tray, where something stopped moving
            # The holding network can take a leather tray or a dish for a palm.
            held = each.held and self._changed_area(motion, dice, die, _SURROUNDINGS) > _HAND_AREA
            was_there = first is not None and self._is_also_in(first.levels, motion.levels, die)
            corrected.append(replace(each, held=held, in_first_frame=was_there))
        return tuple(corrected)

    def update(self, motion: Motion, sightings: tuple[Sighting, ...]) -> EmptyTray:
        """Keep this frame if it is calm and has dice, and say what it proves."""
        now, dice = motion.time, [each.die for each in sightings if each.die.sure]
        if motion.hand_moves or motion.blobs:
            self._moved_at = now
        rolling = (blob.could_be_a_die(self._dice[0].size) for blob in motion.blobs)
        if self._dice and (motion.hand_moves or any(rolling)):
            self._die_may_have_come_at = now
        one_frame_is_empty = self._proves_empty(motion, dice)
        if one_frame_is_empty or (self._first and now - self._first.time > _FIRST_FRAME_KEPT):
            self._first = None
        is_unclear = any(each.held or not each.readable for each in sightings)
        is_calm = now - self._moved_at > (_STILLER_THAN_A_HAND if is_unclear else 0)
        is_first = not self._dice and any(each.in_first_frame for each in sightings)
        if dice and (is_calm or is_first or one_frame_is_empty):
            self._levels, self._dice = motion.levels, dice
        return EmptyTray(
            now=one_frame_is_empty and not dice, at_start=one_frame_is_empty and bool(dice)
        )

    def _proves_empty(self, motion: Motion, dice_now: list[Die]) -> bool:
        """Whether one of the two frames has dice, and the other is the same without them.

        The empty one is this frame when the dice have been taken. It is the first frame when the
        tray was empty at the start.
        """
        if bool(dice_now) == bool(self._dice):
            return False
        if motion.hand_moves or motion.time - self._die_may_have_come_at <= _FOUND_WITHIN:
            return False
        dice, frames = dice_now or self._dice, (self._levels, motion.levels)
        bare, with_dice = frames if dice_now else frames[::-1]
        if self._changed_area(motion, dice, dice[0], _WHOLE_TRAY) > _HAND_AREA:
            return False
        return not any(self._is_also_in(bare, with_dice, die) for die in dice)

    def _changed_area(self, motion: Motion, ignored: list[Die], die: Die, width: float) -> float:
        """How much has changed in a square of that width round the die, in areas of a die.

        The `ignored` dice are left out, and so are those of the calm frame.
        """
        levels, grid = motion.levels, self._grid
        change = (levels[::8, ::8].astype(np.int16) - self._levels[::8, ::8]).reshape(-1, 3)
        light = np.sort(change, axis=0)[len(change) // 2].clip(-_OTHER_LIGHT, _OTHER_LIGHT)
        square = grid.square(die.x, die.y, width * die.size)
        calm = cv2.add(self._levels[square], np.append(light, 0.0))
        changed = difference(levels[square], calm) > _OTHER_COLOUR
        changed[grid.mask([*ignored, *self._dice], _WITH_SHADOW)[square] > 0] = False
        return int(np.count_nonzero(changed)) / (die.size / grid.cell) ** 2

    def _is_also_in(self, other: Image, levels: Image, die: Die) -> bool:
        """Whether a die that `levels` shows is in the other picture too, however blurred."""
        # The wider square allows for a camera that sways by a cell.
        cells, wider = (
            self._grid.square(die.x, die.y, 1.4 * die.size + margin * self._grid.cell)
            for margin in (0, 2)
        )
        # A blur averages the light, and not its logarithm.
        sharp, seen = (
            np.exp(each / np.float32(LOG_SCALE)) for each in (levels[wider], other[cells])
        )
        blurred = (cv2.GaussianBlur(sharp, (0, 0), sigma) for sigma in _BLURS)
        matches = (cv2.matchTemplate(each, seen, cv2.TM_CCOEFF_NORMED) for each in blurred)
        is_blank = float(seen.std((0, 1)).max()) < 0.01  # which OpenCV finds like anything
        return not is_blank and any(each.max() > _SAME_THING for each in matches)
