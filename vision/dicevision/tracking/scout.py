"""Decides where the reader looks in a frame, so that a frame costs little."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.finder import Spot
from dicevision.reader import DiceReader, networks_of
from dicevision.reading import Die, Point, Reading
from dicevision.spots import LIKELY
from dicevision.tracking import limits
from dicevision.tracking.masks import without
from dicevision.tracking.motion import NEVER
from dicevision.tracking.overview import Overview
from dicevision.tracking.pose import Sighting, apart, colour_of, turn_of
from dicevision.tracking.track import Arrival, Track, Whereabouts

_SOON, _LATER = 0.03, 0.09  # seconds between looks: at what may come to rest, and at the rest
_SELDOM = 3.0  # seconds between searches of the whole tray, once the dice's size is known
_UNSURE_FOR = 3.0  # seconds for which a resting die that is hard to read gets further looks
_WORTH_A_SEARCH = 0.2  # the share of a die-sized square that is new edges at rest
_WORTH_A_LOOK = 0.3  # the finder's score
_SEARCHES = 2  # in one frame
_SEARCH_REACH = 1.3  # sides from a search's middle within which a die is sure to be found
_LARGEST = 0.35  # of the picture's shorter side; a larger die is the tray, with dice for pips
_TOUCHING = 0.65  # sides; two dice cannot lie nearer than this
_SHADOW = 1.2  # sides; a thing that is nearer to a die than this may be its shadow
# These stand for the finder's score where the finder is not asked.
_EVEN = 0.62  # where a die lay, and something has moved since
_KNOWN = 0.9  # where a die lay and nothing has moved, or something of its size has come


def _is_apart(die: Die, others: list[Die]) -> bool:
    return all(apart(other, die) > _TOUCHING for other in others)


class Scout:
    """Looks again at known dice, and searches where something new has stopped moving.

    It looks at the picture that is `shown`. Its sightings are in the tray's own pixels.
    """

    def __init__(self, reader: DiceReader, overview: Overview) -> None:
        self._reader, self._overview = reader, overview
        self._finder, self._spots = networks_of(reader)
        self._picture: Image = np.empty(0)
        self._read_all_at = self._searched_hand_at = NEVER

    @contextmanager
    def shown(self, picture: Image) -> Iterator[None]:
        """The picture is let go afterwards, since it is large."""
        self._picture = picture
        yield
        self._picture = np.empty(0)

    def read_all(self) -> list[Sighting]:
        largest = _LARGEST * min(self._picture.shape[:2])
        return self._sightings(d for d in self._reader.read(self._picture).dice if d.size < largest)

    def look(
        self, tracks: list[Track], die_size: float | None, now: float, *, everywhere: bool
    ) -> tuple[list[Sighting], list[Track]]:
        """What is seen in this frame, and the tracks that were looked for."""
        due = [track for track in tracks if self._is_due(track, now)]
        known = [track.die for track in tracks if not track.missing and track not in due]
        seen: list[Sighting] = []

        def add(sightings: list[Sighting]) -> None:
            for each in sightings:
                if _is_apart(each.die, known):
                    seen.append(each)
                    known.append(each.die)

        for track in due:
            add(self._look_again(track, now))
        for track in due:
            lost = all(apart(track.die, each.die) > limits.SAME_SPOT for each in seen)
            if lost and not track.missing:
                add(self._look_round(track, known))
        add(self.read_all() if everywhere else self._search_new_things(die_size, known, now))
        return seen, due

    def measure_foot(self, die: Die) -> Point:
        x, y, *_ = self._spot((die.x, die.y), die.size)
        return self._spots.measure_foot(self._picture, replace(die, x=x, y=y))

    def _is_due(self, track: Track, now: float) -> bool:
        waited = now - track.looked_at
        if waited < _SOON or track.is_gone:
            return False
        moved_at = self._overview.moved_at(track.die)
        stirred = moved_at > track.looked_at
        match track.whereabouts:
            case Whereabouts.MOVING:
                seen_again = track.looked_at > track.first_seen
                return seen_again or moved_at < now or waited >= limits.REST
            case Whereabouts.HELD:
                return waited >= _LATER * (1 if stirred else 2)
            case Whereabouts.RESTING if not track.die.sure and now - track.since < _UNSURE_FOR:
                return waited >= _LATER
            case Whereabouts.RESTING:
                return stirred and waited >= _LATER and not self._overview.still_shows(track)
            case _:
                # One that is in the picture of the tray makes no new outline as it shows again.
                stopped = stirred and now - moved_at > _SOON
                return track.arrival is Arrival.NONE and waited >= _LATER and stopped

    def _look_again(self, track: Track, now: float) -> list[Sighting]:
        last, moved_at = track.die, self._overview.moved_at(track.die)
        expected = track.sighting.is_die and moved_at <= track.looked_at
        spot = self._spot((last.x, last.y), last.size, _KNOWN if expected else _EVEN)
        # More looks are spent only on a die that keeps still, and was hard to read the last time.
        patient = expected and not (track.missing or last.sure)
        die, chance = self._spots.read(self._picture, spot, [last.size], patient=patient)
        return self._sightings([die]) if chance > LIKELY else []

    def _look_round(self, track: Track, known: list[Die]) -> list[Sighting]:
        """A die may have slid, and an unread thing may be the shadow of a die beside it."""
        last, place = track.die, (track.die.x, track.die.y)
        if track.sighting.is_die:
            return self._search(place, last.size, known) if track.arrival else []
        stirred = self._overview.moved_at(last) > track.looked_at
        found = self._search(place, last.size, known) if stirred else []
        stays = self._may_be_a_die(last, [each.die for each in found])
        return [*found, track.sighting] if stays else found

    def _search_new_things(
        self, die_size: float | None, known: list[Die], now: float
    ) -> list[Sighting]:
        overview = self._overview
        if (things := overview.settled_things(known)) is None:
            return []
        width = max(3, round(overview.die_cells))
        density = cv2.blur(things, (width, width), borderType=cv2.BORDER_CONSTANT)
        found: list[Sighting] = []
        for _ in range(_SEARCHES):
            if (cell := self._most_promising(density, now)) is None:
                break
            if die_size is None and now - self._read_all_at < _LATER:
                break
            found += self._search_at(cell, die_size, [*known, *(each.die for each in found)], now)
            searched = np.zeros_like(things)
            cv2.circle(searched, cell, round(_SEARCH_REACH * width), (255,), -1)
            overview.mark_searched(searched)
            density = without(density, searched)
        return found

    def _search_at(
        self, cell: tuple[int, int], die_size: float | None, known: list[Die], now: float
    ) -> list[Sighting]:
        overview = self._overview
        place, size = overview.grid.pixel(*cell), overview.die_cells * overview.grid.cell
        found = self._search(place, size, known) if die_size else []
        # Something that rolled, and is no die of the usual size, may be one of another set.
        lain = now - overview.traces.rolled_at[cell[::-1]]
        strange = not found and limits.DOUBT_WAIT < lain < limits.UNREAD_WAIT
        if not die_size or (strange and now - self._read_all_at > _SELDOM):
            self._read_all_at = now
            found = [each for each in self.read_all() if _is_apart(each.die, known)]
        return found or self._closer_look(cell, size, known)

    def _most_promising(self, density: Array, now: float) -> tuple[int, int] | None:
        """What lies in the open comes first, and a hand gets one search now and then."""
        _, most, _, (column, row) = cv2.minMaxLoc(without(density, self._overview.things.hand_mask))
        if most < _WORTH_A_SEARCH * 255:
            _, most, _, (column, row) = cv2.minMaxLoc(density)
            if most < _WORTH_A_SEARCH * 255 or now - self._searched_hand_at < _LATER:
                return None
            self._searched_hand_at = now
        return column, row

    def _search(self, middle: Point, die_size: float, known: list[Die]) -> list[Sighting]:
        x, y, *_ = self._spot(middle, die_size)
        taken = [self._spot((die.x, die.y), die.size) for die in known]
        spots = [
            spot
            for spot in self._finder.find_near(self._picture, [(x, y, x, y)], die_size)
            if spot.score > _WORTH_A_LOOK
            if all(math.dist(spot[:2], other[:2]) > _TOUCHING * other.size for other in taken)
        ]
        # One look will do to start a track, which gets more.
        return self._sightings(
            self._spots.read_all(self._picture, spots, [die_size], patient=False).dice
        )

    def _closer_look(
        self, cell: tuple[int, int], die_size: float, known: list[Die]
    ) -> list[Sighting]:
        """At a thing of a die's size that the finder passed over. If unread, it is kept as such."""
        single = self._overview.things.middle_of_single(cell)
        if single is None:
            return []
        middle = self._overview.grid.pixel(*single)
        thing = Die(1, *middle, die_size, confidence=0, sure=False)
        if not self._may_be_a_die(thing, known):
            return []
        die, chance = self._spots.read(
            self._picture, self._spot(middle, die_size, _KNOWN), [die_size]
        )
        if chance > LIKELY:
            return self._sightings([die])
        return [Sighting(replace(thing, value=die.value), is_die=False)]

    def _may_be_a_die(self, thing: Die, dice: list[Die]) -> bool:
        """Whether it is solid, has tray all round it, and is no shadow of these dice."""
        overview = self._overview
        return (
            all(apart(thing, die) >= _SHADOW for die in dice)
            and not overview.is_restless(thing)
            and overview.tray_at(thing) < limits.SOLID
            and overview.tray_round(thing) > limits.TRAY_ALL_ROUND
            and not overview.is_a_gap(thing)
        )

    def _spot(self, place: Point, size: float, score: float = 1.0) -> Spot:
        """Where the picture shows this place of the tray."""
        x, y = self._overview.shift
        return Spot(place[0] + x, place[1] + y, size, score)

    def _sightings(self, dice: Iterable[Die]) -> list[Sighting]:
        x, y = self._overview.shift
        return [
            Sighting(
                replace(die, x=die.x - x, y=die.y - y),
                turn_of(self._picture, die),
                colour=colour_of(self._picture, die),
            )
            for die in self._overview.grid.tray.within(
                Reading(tuple(dice)), self._picture.shape
            ).dice
        ]
