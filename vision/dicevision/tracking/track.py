"""One die, followed through time."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from dicevision.arrays import Image
from dicevision.reading import Die
from dicevision.tracking import limits
from dicevision.tracking.pose import Sighting, lie_alike


class Whereabouts(StrEnum):
    MOVING = "moving"
    HELD = "held"  # steady, but in a hand
    RESTING = "resting"  # on the tray
    HIDDEN = "hidden"  # not seen, and neither is the tray where it lay
    GONE = "gone"  # the tray shows where it lay; it may still be under a hand


class Arrival(StrEnum):
    """The evidence of how a die came to lie in the tray."""

    NONE = "was there"  # at the start, or when the picture became readable
    PLACED = "was placed"  # it came out from under a hand or a cup
    ROLLED = "rolled"


@dataclass(eq=False)
class Track:
    sighting: Sighting  # the latest, or while it rests the best
    first_seen: float
    whereabouts: Whereabouts = Whereabouts.MOVING
    since: float = 0.0  # when it got these whereabouts
    arrival: Arrival | None = None  # until it has first come to rest
    rested_as: Sighting | None = None  # as it last came to rest
    looked_at: float = 0.0
    lost_at: float = 0.0  # when it was last seen, if it is hidden or gone
    bare_since: float | None = None  # from when the tray has shown in its place
    # The dice that were lost too shortly before it came to have been picked up and thrown.
    just_lost: list["Track"] = field(default_factory=list, repr=False)
    snapshot: Image | None = field(default=None, repr=False)  # of the cells as it came to rest
    _recent: list[tuple[float, Sighting]] = field(default_factory=list, repr=False)

    @property
    def die(self) -> Die:
        return self.sighting.die

    @property
    def rests(self) -> bool:
        return self.whereabouts is Whereabouts.RESTING

    @property
    def missing(self) -> bool:
        return self.whereabouts in (Whereabouts.HIDDEN, Whereabouts.GONE)

    @property
    def is_gone(self) -> bool:
        return self.whereabouts is Whereabouts.GONE

    def become(self, whereabouts: Whereabouts, now: float) -> None:
        if whereabouts is not self.whereabouts:
            self.whereabouts, self.since, self.bare_since = whereabouts, now, None

    def lose(self, now: float) -> None:
        if not self.missing:
            self.lost_at, self._recent = now, []
            if self.rested_as and not self.die.sure:
                # The last glimpse tells where it was, and the rest before it what it showed.
                die = replace(self.rested_as.die, x=self.die.x, y=self.die.y)
                self.sighting = replace(self.rested_as, die=die)
            self.become(Whereabouts.HIDDEN, now)

    def move_to(self, sighting: Sighting, now: float) -> None:
        self.sighting = sighting
        self._recent = [*self._recent[-40:], (now, sighting)]

    def confirm(self, sighting: Sighting, now: float) -> None:
        """It lies as it did. A finger or a blur must not make us forget a face that was sure."""
        self._recent = [(now, sighting)]
        if not self.die.sure and sighting.die.value == self.die.value:
            self.sighting = sighting
        elif not self.die.sure:
            self.sighting = replace(sighting, die=replace(sighting.die, sure=False))

    def is_steady(self, now: float, *, stirred: bool) -> bool:
        """If the picture is `stirred` at its place, it takes longer to tell: a die that spins
        can lie alike in two looks."""
        if not stirred and self._steady_for(limits.REST, limits.STEADY, now):
            return True
        return self._steady_for(limits.SWAYING_REST, limits.SAME_PLACE, now)

    def _steady_for(self, seconds: float, sides: float, now: float) -> bool:
        for time, earlier in reversed(self._recent):
            if not lie_alike(earlier, self.sighting, sides, limits.STEADY_TURN):
                return False
            if now - time >= seconds:
                return True
        return False

    def settle(self) -> None:
        """Merge the sightings of its rest. A face is sure only if two of them agree on it."""
        latest = self._recent[-1][0]
        merged = sum(latest - time <= limits.MERGE for time, _ in self._recent)
        # At few frames a second, the last but one is older than that, and showed the same rest.
        dice = [each.die for _, each in self._recent[-max(merged, 2) :]]
        agreeing = [die for die in dice if die.value == self.die.value]
        x, y = np.mean([die.foot for die in dice], axis=0).tolist()
        die = replace(
            self.die, sure=len(agreeing) > 1 and any(each.sure for each in agreeing), foot=(x, y)
        )
        self.sighting = replace(self.sighting, die=die)
