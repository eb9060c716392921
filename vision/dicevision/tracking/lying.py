"""The dice that the tracker knows, and how it recognises them again."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from dicevision.reading import Die
from dicevision.tracking.motion import Motion

GLIMPSE = 0.4  # seconds out of sight that are too few for a die to be picked up and thrown


def apart(a: Die, b: Die) -> float:
    """The distance between two dice, in die sides."""
    return math.hypot(a.x - b.x, a.y - b.y) / a.size


def _same_pips(a: Die, b: Die) -> bool:
    if not (a.sure and b.sure):
        return True
    return all(any(math.dist(pip, other) < 0.12 for other in b.pips) for pip in a.pips)


def same_pose(a: Die, b: Die) -> bool:
    return apart(a, b) < 0.12 and (
        min(a.confidence, b.confidence) < 0.5 or (a.value == b.value and _same_pips(a, b))
    )


@dataclass(eq=False)
class Lying:
    die: Die  # as last seen
    fresh: bool  # has come since the last throw, and belongs to the next
    rolled: bool = False  # came to rest by itself, in view
    lost_at: float | None = None
    gone: bool = False  # the tray was seen with no hand in it, and without this die
    asked: bool = False  # is part of the throw that was last asked about

    def lost_for(self, now: float) -> float:
        return 0.0 if self.lost_at is None else now - self.lost_at

    def seen(self, die: Die) -> Self:
        # A finger's tip on a counted die must not make us forget what it showed.
        if self.fresh or die.sure or not same_pose(self.die, die):
            self.die = die
        self.lost_at, self.gone = None, False
        return self


def recognise(
    known: list[Lying], found: list[Lying], rested_at: float, motion: Motion, hidden: bool
) -> dict[Lying, Lying]:
    """For each die just found that is not a new arrival, the known die that it is.

    `hidden` says that a hand hid all the known dice at once. Then only a die that has hardly
    moved is taken for the same.
    """

    others_thrown = any(
        new.rolled and not any(same_pose(old.die, new.die) for old in known) for new in found
    )

    def was_thrown(old: Lying, new: Lying) -> bool:
        return new.rolled and old.lost_for(rested_at) > GLIMPSE

    def untouched(old: Lying, new: Lying) -> bool:
        # A fingertip is too small to pass for a hand, and it blurs the last look at the die.
        in_place = old.die.value == new.die.value and apart(old.die, new.die) < 0.15
        if in_place and motion.joins_edge(new.die):
            return True
        # Dice hardly ever land just as they lay, so that takes more than a seeming roll.
        in_the_open = others_thrown and rested_at - motion.last_hand > GLIMPSE
        thrown = was_thrown(old, new) and (old.gone or in_the_open)
        return same_pose(old.die, new.die) and not thrown

    def stayed(old: Lying, new: Lying) -> bool:
        return not (old.gone or was_thrown(old, new))

    def slid(old: Lying, new: Lying) -> bool:
        near = not hidden or apart(old.die, new.die) < 0.3
        return stayed(old, new) and near and old.die.value == new.die.value

    def tipped(old: Lying, new: Lying) -> bool:
        return stayed(old, new) and not hidden and apart(old.die, new.die) < 1.7

    pairs = sorted(
        ((old, new) for old in known for new in found),
        key=lambda pair: apart(pair[0].die, pair[1].die),
    )
    same: dict[Lying, Lying] = {}
    tests: tuple[Callable[[Lying, Lying], bool], ...] = (untouched, slid, tipped)
    for test in tests:
        for old, new in pairs:
            if new not in same and old not in same.values() and test(old, new):
                same[new] = old
    return same
