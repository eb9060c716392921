"""Which dice are new to the referee, and which it has dealt with."""

from dataclasses import dataclass

from dicevision.tracking import limits
from dicevision.tracking.pose import apart
from dicevision.tracking.track import Arrival, Track


@dataclass(frozen=True)
class Layout:
    """The tracks at one moment, sorted by what they are to the referee."""

    new: list[Track]  # resting, and not dealt with
    unread: list[Track]  # things that came with them, and may be dice
    old: list[Track]  # resting, and dealt with
    missing: list[Track]  # dealt with, then lost under a hand, and not known to have left
    all_were_hidden: bool  # at one time, since the old dice last lay undisturbed

    @property
    def arrivals(self) -> list[Track]:
        return self.new + self.unread

    @property
    def lying(self) -> int:
        return len(self.new) + sum(track.die.sure for track in self.old)


def _is_plainly_a_die(track: Track, arrivals: list[Track]) -> bool:
    """Toys and fingernails can pass for a die that is hard to read, but come with no roll."""
    return track.die.sure or (
        track.sighting.is_die
        and any(
            other.arrival is Arrival.ROLLED
            and abs(other.first_seen - track.first_seen) < limits.ROLL_TO_REST
            for other in arrivals
        )
    )


class Ledger:
    def __init__(self) -> None:
        self._dealt_with: set[Track] = set()
        self._extras: set[Track] = set()
        self._replaced: list[Track] = []
        self._none_seen_since: float | None = None
        self._all_were_hidden = False

    def is_new(self, track: Track) -> bool:
        return track.arrival not in (None, Arrival.NONE) and track not in self._dealt_with

    def layout(self, tracks: list[Track], now: float) -> Layout:
        self._dealt_with &= set(tracks)
        self._extras = {each for each in self._extras if each in tracks and not each.is_gone}
        arrivals = [track for track in tracks if track.rests and self.is_new(track)]
        new = [track for track in arrivals if _is_plainly_a_die(track, arrivals)]
        came_at = min((track.first_seen for track in new), default=now)
        unread = [
            track
            for track in arrivals
            if track not in new and track.first_seen > came_at - limits.JOIN_WAIT
        ]
        old = [
            track
            for track in tracks
            if track.arrival and track.sighting.is_die and not self.is_new(track)
            if track not in self._extras
        ]
        missing = [track for track in old if track.missing]
        if missing and all(track.missing for track in tracks if track.sighting.is_die):
            self._none_seen_since = self._none_seen_since or now
            self._all_were_hidden |= now - self._none_seen_since >= limits.ALL_HIDDEN
        else:
            self._none_seen_since = None
            self._all_were_hidden &= bool(missing)
        resting = [track for track in old if track.rests]
        return Layout(new, unread, resting, missing, self._all_were_hidden)

    def close(self, layout: Layout) -> None:
        """Mark the arrivals as dealt with, and note which missing dice they are."""
        self._dealt_with.update(layout.arrivals)
        self._all_were_hidden = False
        if len(layout.arrivals) >= sum(old.die.sure for old in layout.missing):
            # What was never read may be a toy, and will be there when the hand leaves.
            self._replaced += [old for old in layout.missing if old.die.sure or old.is_gone]
            return
        # The others may still lie under the hand, and must be known again when it leaves.
        for new in layout.new:
            could_be = [
                (old.die.value != new.die.value, apart(old.die, new.die), index)
                for index, old in enumerate(layout.missing)
                if old not in self._replaced
                if old.is_gone or old.die.value == new.die.value
            ]
            if could_be:
                self._replaced.append(layout.missing[min(could_be)[-1]])

    def tolerate_extras(self, layout: Layout) -> None:
        """Stop minding what lay beside dice that rolled: it may be a toy that looks like a die."""
        if any(track.arrival is Arrival.ROLLED for track in layout.new):
            placed = [track for track in layout.new if track.arrival is Arrival.PLACED]
            self._extras.update(layout.old, placed)

    def take_replaced(self) -> list[Track]:
        """The missing dice that have turned up as other tracks since the last call."""
        replaced, self._replaced = self._replaced, []
        return [track for track in replaced if track.missing]
