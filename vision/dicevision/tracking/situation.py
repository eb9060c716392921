"""Sorts the resting dice by how they differ from the known ones."""

import math
from dataclasses import dataclass

from dicevision.reading import Die
from dicevision.tracking.known_dice import KnownDice
from dicevision.tracking.matching import Change
from dicevision.tracking.records import Sighting, distance
from dicevision.tracking.tracks import Track, TrayState

_TOGETHER = 0.5  # seconds between the arrivals of two dice from one roll
_UNTOUCHED = 0.12  # a die that was only covered seems to move less than this


@dataclass(frozen=True)
class Expected:
    """`due` holds the numbers of dice that make a throw. `total` counts the kept ones too."""

    due: tuple[int, ...] = (2,)
    total: int | None = None


@dataclass(frozen=True)
class Arrival:
    """A resting die that may have been thrown."""

    track: Track
    change: Change = Change.NEW
    earlier: Sighting | None = None  # the known die that it is
    out_of_sight: float = 0.0  # for how many seconds that one was

    @property
    def sighting(self) -> Sighting:
        return self.track.sighting

    @property
    def moved_by(self) -> float:
        return distance(self.earlier.die, self.track.die) if self.earlier else math.inf


@dataclass(frozen=True)
class Situation:
    """The resting dice at one moment, as the rules need them."""

    expected: Expected
    arrivals: tuple[Arrival, ...]
    unread: tuple[Track, ...]  # new things that may or may not be dice
    kept: tuple[Die, ...]  # known dice that lie as before, or were only knocked aside
    missing: int  # known dice that are out of sight, and not among the arrivals
    any_knocked_aside: bool
    one_knocked_over: bool  # the only known die was struck, and no die shows its face
    corrects_last: bool  # the arrivals include dice of the open question
    all_were_hidden: bool
    unwatched: bool  # nothing has shown yet what lay in the tray at the start or after a gap

    @property
    def dice(self) -> list[Die]:
        return [each.track.die for each in self.arrivals]

    @property
    def new_tracks(self) -> list[Track]:
        return [*(each.track for each in self.arrivals), *self.unread]

    @property
    def rolled(self) -> bool:
        return any(each.track.rolled for each in self.arrivals)

    @property
    def lying(self) -> int:
        return len(self.arrivals) + len(self.kept)

    @property
    def is_complete(self) -> bool:
        """Whether no further die can belong to this throw."""
        return len(self.arrivals) >= max(self.expected.due) or self.lying == self.expected.total

    @property
    def could_be_a_throw(self) -> bool:
        """Whether these are the dice that are due, counting those that may only seem unchanged."""
        due = self.expected.due
        return len(self.arrivals) in due or (self.all_were_hidden and self.lying in due)


def situation_of(state: TrayState, known: KnownDice, expected: Expected) -> Situation:
    matches = known.compare(state.resting)
    new: list[Arrival] = []
    kept: list[Arrival] = []
    questioned: list[Track] = []
    any_knocked_aside = False
    for track, (change, index) in zip(state.resting, matches, strict=True):
        if index is None:
            new.append(Arrival(track))
            continue
        earlier = known.dice[index]
        if (
            earlier.is_toy
            and not earlier.sighting.readable
            and track.die.sure
            and track.die.value > 1
        ):
            new.append(Arrival(track))  # what could not be read was a die after all
            continue
        knocked = change is Change.MOVED and earlier.was_only_knocked(track.found_at)
        any_knocked_aside |= knocked
        if change is not Change.SAME and not knocked:
            away = track.found_at - (earlier.lost_at or track.found_at)
            new.append(Arrival(track, change, earlier.sighting, away))
        elif earlier.in_question:
            questioned.append(track)
        elif track.die.sure and not earlier.is_toy:
            kept.append(Arrival(track, change, earlier.sighting))

    # The dice of an open question are judged again, together with any that join them.
    all_questioned = len(questioned) == sum(die.in_question for die in known.dice)
    corrects_last = bool(questioned) and (bool(new) or all_questioned)
    if corrects_last:
        new = [Arrival(track) for track in (*questioned, *(each.track for each in new))]
    elif known.all_were_hidden and len(new) < min(expected.due) and any(map(_was_thrown, new)):
        # Now and then a thrown die lands nearly as an earlier one lay, but never exactly so.
        new += [each for each in kept if each.moved_by > _UNTOUCHED]
        kept = [each for each in kept if each not in new]

    matched = {index for _, index in matches}
    missing = sum(die.in_play and index not in matched for index, die in enumerate(known.dice))
    alone_will_do = 1 in expected.due and (missing > 0 or not kept)
    arrivals = [each for each in new if _is_a_die(each, new, alone_will_do)]
    came_at = max((each.track.found_at for each in arrivals), default=math.inf)
    return Situation(
        expected,
        tuple(arrivals),
        unread=tuple(each.track for each in new if each not in arrivals),
        kept=tuple(each.track.die for each in kept),
        missing=missing,
        any_knocked_aside=any_knocked_aside,
        one_knocked_over=not kept and sum(d.was_only_knocked(came_at) for d in known.dice) == 1,
        corrects_last=corrects_last,
        all_were_hidden=known.all_were_hidden,
        unwatched=not known.up_to_date,
    )


def _was_thrown(arrival: Arrival) -> bool:
    return arrival.track.tumbled or (arrival.track.rolled and arrival.change is not Change.MOVED)


def _is_a_die(arrival: Arrival, new: list[Arrival], alone_will_do: bool) -> bool:
    """Whether it is a die. A toy can pass for a one or an unclear die, but does not roll."""
    track, die = arrival.track, arrival.track.die
    if not track.sighting.readable:
        return False
    if any(n.track.rolled and abs(n.track.found_at - track.found_at) < _TOGETHER for n in new):
        return True
    has_company = sum(each.track.die.sure for each in new) > 1
    is_known = bool(arrival.earlier) or track.sighting.in_first_frame
    return die.sure and (die.value > 1 or has_company or is_known or alone_will_do)
