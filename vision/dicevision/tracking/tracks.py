"""Keeps a track for each die: which sighting is which die, and where each is now."""

import logging
import math
from collections.abc import Iterable
from typing import Protocol

from dicevision.arrays import Image
from dicevision.reading import Die
from dicevision.tracking import limits
from dicevision.tracking.own_dice import OwnDice
from dicevision.tracking.pose import Sighting, apart, lie_alike
from dicevision.tracking.track import Arrival, Track, Whereabouts

_log = logging.getLogger(__name__)


class Surroundings(Protocol):
    """What the tracks ask about the picture. `Overview` answers it."""

    tray_is_new: bool
    unclear_at: float

    @property
    def last_stirred_at(self) -> float: ...
    def under_hand(self, die: Die) -> bool: ...
    def moved_at(self, die: Die) -> float: ...
    def hand_at(self, die: Die) -> float: ...
    def rolled_at(self, die: Die) -> float: ...
    def relearnt_at(self, die: Die) -> float: ...
    def tray_round(self, die: Die) -> float: ...
    def plain_tray_round(self, die: Die, beside: Iterable[Die]) -> float: ...
    def tray_colour_round(self, die: Die) -> float: ...
    def first_gap_round(self, die: Die) -> float: ...
    def is_in_the_open(self, die: Die) -> bool: ...
    def tray_at(self, die: Die) -> float: ...
    def was_there_all_along(self, die: Die) -> bool: ...
    def snapshot(self) -> Image: ...
    def still_shows(self, track: Track, *, if_blurred: bool = False) -> bool: ...
    def relearn_under(self, die: Die) -> None: ...


class Tracks:
    def __init__(self, around: Surroundings, own_dice: OwnDice) -> None:
        self._around, self._own_dice = around, own_dice
        self.all: list[Track] = []
        self.slipped_at = -math.inf  # when a die was last lost sight of before it had rested
        self._has_seen_dice = False

    @property
    def covered(self) -> bool:
        """Whether something lies over a die, or holds one up."""
        return any(
            track.whereabouts is Whereabouts.HIDDEN
            or (track.whereabouts is Whereabouts.HELD and self._own_dice.looks_lifted(track.die))
            for track in self.all
            if track.sighting.is_die
        )

    def any_is(self, whereabouts: Whereabouts) -> bool:
        return any(track.whereabouts is whereabouts for track in self.all)

    def add_lying(self, sightings: list[Sighting], now: float) -> list[Track]:
        """Start tracks for dice that were found lying, and not by their coming. Returns those."""
        added = [
            Track(sighting, now, arrival=Arrival.NONE, looked_at=now)
            for sighting in sightings
            if all(apart(track.die, sighting.die) > limits.SAME_SPOT for track in self.all)
        ]
        for track in added:
            self._rest(track, now)
        self.all += added
        self._has_seen_dice |= bool(added)
        return added

    def forget(self, tracks: list[Track]) -> None:
        self.all = [track for track in self.all if track not in tracks]
        for track in tracks:
            track.just_lost = []  # or quick throws would keep all their forerunners in memory

    def update(self, sightings: list[Sighting], looked_for: list[Track], now: float) -> None:
        """`sightings` has all that was seen in this frame, and `looked_for` who was sought."""
        vet, seen = self._own_dice.vet, set()
        unclaimed = [vet(each, rolled=self._has_rolled(each.die, now)) for each in sightings]
        # A die that was not sought lies where it lay, and cannot be another with the same face.
        movable = [track for track in self.all if track in looked_for or not track.rests]
        for tracks, is_same in ((self.all, self._lies_as_before), (movable, self._has_moved_on)):
            pairs = [(track, each) for track in tracks for each in unclaimed]
            for track, sighting in sorted(pairs, key=lambda pair: apart(pair[0].die, pair[1].die)):
                if track not in seen and sighting in unclaimed and is_same(track, sighting, now):
                    unclaimed.remove(sighting)
                    seen.add(track)
                    self._follow(track, sighting, now)
        for track in looked_for:
            track.looked_at = now
            if track not in seen:
                track.lose(now)
        lost = [track for track in self.all if track.missing and track.arrival is None]
        if any(track.die.sure for track in lost):
            self.slipped_at = now
        self.forget(lost)
        for sighting in unclaimed:
            if not self._is_misleading(sighting):
                self.all.append(Track(sighting, now, since=now, looked_at=now))
                self.all[-1].move_to(sighting, self._still_since(sighting.die, now))
        for track in list(self.all):
            if track.whereabouts is Whereabouts.HIDDEN:
                self._see_if_gone(track, now)
            elif track in seen and not track.rests:
                self._see_if_resting(track, now)
        self._forget_the_taken(now)

    def _still_since(self, die: Die, now: float) -> float:
        """A die that a hand has uncovered is found a little after it came into sight."""
        if self._has_rolled(die, now):
            return now
        return max(self._around.moved_at(die), now - limits.UNNOTICED)

    def _lies_as_before(self, track: Track, sighting: Sighting, now: float) -> bool:
        if not (track.rests or track.missing):
            return False
        if not lie_alike(track.sighting, sighting, limits.SAME_PLACE, limits.SAME_TURN):
            return False
        # Something unclear in its place is the die only if a finger or a blur explains that.
        return (
            sighting.die.sure
            or (track.rests and not (track.die.sure and self._around.is_in_the_open(track.die)))
            or self._around.still_shows(track, if_blurred=True)
        )

    def _has_moved_on(self, track: Track, sighting: Sighting, now: float) -> bool:
        die, distance = sighting.die, apart(track.die, sighting.die)
        if track.arrival is None:
            return distance < limits.SAME_SPOT
        # A die that has lain in the tray stays itself only while it shows the same face.
        return (
            not track.missing
            and die.value == track.die.value
            and distance < (limits.TIP if track.rests else limits.SLIDE)
            and not self._own_dice.looks_lifted(die)
        )

    def _follow(self, track: Track, sighting: Sighting, now: float) -> None:
        if self._lies_as_before(track, sighting, now):
            track.confirm(sighting, now)
            track.become(Whereabouts.RESTING, now)
        else:
            track.move_to(sighting, now)
            if track.whereabouts is not Whereabouts.HELD:
                track.become(Whereabouts.MOVING, now)

    def _is_misleading(self, sighting: Sighting) -> bool:
        """Whether this is only a hidden die with a finger on it, or the gap that one has left."""
        die = sighting.die
        hidden = [track.die for track in self.all if track.whereabouts is Whereabouts.HIDDEN]
        if not sighting.is_die:
            return any(apart(other, die) < limits.GAP_REACH for other in hidden)
        # Half a six is a perfect three.
        return not self._around.is_in_the_open(die) and any(
            apart(other, die) < limits.SAME_SPOT and (die.value < other.value or not die.sure)
            for other in hidden
        )

    def _see_if_resting(self, track: Track, now: float) -> None:
        if not track.is_steady(now, stirred=self._around.rolled_at(track.die) > now - limits.REST):
            track.become(Whereabouts.MOVING, now)
        elif self._is_held(track, now):
            track.become(Whereabouts.HELD, now)
        else:
            track.settle()
            if track.arrival is None:
                track.just_lost = [old for old in self.all if self._was_just_lost(old, track)]
                track = self._same_die_before(track, now) or track
            track.arrival = track.arrival or self._arrival(track, now)
            if not (self._has_seen_dice or track.arrival is Arrival.NONE):
                self._has_seen_dice = True
                self._reconsider_company(track, now)
            self._rest(track, now)

    def _reconsider_company(self, first: Track, now: float) -> None:
        """Dice that rested just before the `first` one known to arrive may have come with it."""
        for track in self.all:
            together = abs(track.first_seen - first.first_seen) < limits.ROLL_TO_REST
            if together and track.rests and track.arrival is Arrival.NONE:
                track.arrival = self._arrival(track, now)

    def _rest(self, track: Track, now: float) -> None:
        track.become(Whereabouts.RESTING, now)
        track.rested_as, track.snapshot = track.sighting, self._around.snapshot()
        self._own_dice.learn(track.sighting, rolled=track.arrival is Arrival.ROLLED)
        _log.debug("%.2f s: a die %s, and rests: %s", now, track.arrival, track.die)

    def _is_held(self, track: Track, now: float) -> bool:
        die, around = track.die, self._around
        if self._own_dice.looks_lifted(die):
            return around.under_hand(die) or around.tray_round(die) < limits.TRAY_ALL_ROUND
        # A finger may lie over its face, so give the hand time to go.
        if not die.sure and around.under_hand(die) and now - track.first_seen < limits.UNREAD_WAIT:
            return True
        if around.is_in_the_open(die) or around.tray_round(die) >= limits.TRAY_ROUND:
            return False
        # What passes for a hand may be the gap that one has left in the picture of the tray.
        if around.tray_colour_round(die) >= limits.TRAY_ROUND:
            return False
        doubtful_hand = around.tray_is_new or not around.under_hand(die)
        return not (doubtful_hand and self._has_rolled(die, now))

    def _arrival(self, track: Track, now: float) -> Arrival:
        die, around = track.die, self._around
        rolled = self._has_rolled(die, now)
        # A die that comes into focus seems to roll. One by a wall or on a pattern seems known.
        if rolled and now - around.unclear_at > limits.CLEAR_FOR:
            return Arrival.ROLLED
        if around.was_there_all_along(die) or around.relearnt_at(die) > track.first_seen:
            return Arrival.NONE
        if rolled:
            return Arrival.ROLLED
        if self._has_seen_dice or any(self._has_rolled(other.die, now) for other in self.all):
            return Arrival.PLACED
        # First dice with no tray round them lay under a hand that was taken for the tray.
        uncovered = around.tray_round(die) - around.first_gap_round(die) < limits.TRAY_ROUND
        return Arrival.NONE if uncovered else Arrival.PLACED

    def _has_rolled(self, die: Die, now: float) -> bool:
        return self._around.rolled_at(die) > now - limits.REST - limits.ROLL_TO_REST

    def _same_die_before(self, new: Track, now: float) -> Track | None:
        """The die that was bumped, knocked or tipped to here, with no time for a throw."""
        company = [
            each for each in self.all if each is not new and each.die.sure and not each.missing
        ]

        def could_be(old: Track) -> bool:
            if old.die.value == new.die.value:
                return apart(old.die, new.die) < limits.SLIDE
            newcomers = sum(each.first_seen > old.lost_at - limits.GLIMPSE for each in company)
            if newcomers and (self._was_touched(old) or newcomers >= len(new.just_lost)):
                return False  # a thrown die may have come, and only a face would tell them apart
            return apart(old.die, new.die) < limits.TIP

        nudged = [old for old in self.all if self._was_nudged(old, new, now)]
        candidates = nudged or list(filter(could_be, new.just_lost))
        if not (candidates and new.sighting.is_die):
            return None
        old = min(
            candidates, key=lambda old: (old.die.value != new.die.value, apart(old.die, new.die))
        )
        old.sighting = new.sighting
        self.forget([new])
        return old

    def _was_nudged(self, old: Track, new: Track, now: float) -> bool:
        """Whether it comes out from under a hand nearly as it lay, however long it was there."""
        return (
            old.whereabouts is Whereabouts.HIDDEN
            and old.die.value == new.die.value
            and lie_alike(old.sighting, new.sighting, limits.SAME_SPOT, limits.SAME_TURN)
            and not self._has_rolled(new.die, now)
        )

    def _was_just_lost(self, old: Track, new: Track) -> bool:
        if not (old.missing and old.sighting.is_die):
            return False
        longest = limits.GLIMPSE if self._was_touched(old) else limits.JOSTLE
        return -limits.REST < new.first_seen - old.lost_at < longest

    def _was_touched(self, track: Track) -> bool:
        return self._around.hand_at(track.die) > track.lost_at - limits.GLIMPSE

    def _see_if_gone(self, track: Track, now: float) -> None:
        if track.bare_since is not None and now - track.bare_since < limits.GONE_AFTER:
            return
        if not self._is_vacant(track, now):
            track.bare_since = None
        elif track.bare_since is None:
            track.bare_since = now
        else:
            track.become(Whereabouts.GONE, now)
            if track.arrival is Arrival.NONE:
                self._around.relearn_under(track.die)

    def _is_vacant(self, track: Track, now: float) -> bool:
        die, around = track.die, self._around
        if track.arrival is Arrival.NONE:
            # What lies under it has never been seen, and must not be learnt with a die on it.
            moving = [each.die for each in self.all if each.whereabouts is Whereabouts.MOVING]
            bare = all(apart(die, other) > limits.TIP for other in moving)
        else:
            # If nothing is found there for so long, it is the picture of the tray that is wrong.
            searched = now - max(around.moved_at(die), around.hand_at(die)) > limits.UNREAD_WAIT
            bare = searched or around.tray_at(die) > limits.BARE
        return (
            bare
            and around.is_in_the_open(die)
            and around.plain_tray_round(die, [each.die for each in self.all]) > limits.BARE
            and not around.still_shows(track, if_blurred=True)
        )

    def _forget_the_taken(self, now: float) -> None:
        """A die has left the tray if there is no hand to hide under, and no die that it can be."""
        gone = [track for track in self.all if track.is_gone]
        stirs = [self._around.moved_at(track.die) for track in gone]
        quiet = now - max([self._around.last_stirred_at, *stirs]) > limits.GONE_AFTER
        in_sight = [track for track in self.all if track.sighting.is_die and not track.missing]

        def has_left(track: Track) -> bool:
            since = track.lost_at - limits.REST
            return quiet and all(other.first_seen < since for other in in_sight)

        self.forget([track for track in gone if has_left(track) or not track.sighting.is_die])
