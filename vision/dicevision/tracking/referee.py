"""Turns tracks into throws, questions and the status. It sees no pixels.

From          When                                      To
any phase     other new dice rest, or they read anew    WEIGHING
WEIGHING      the ruling's wait is over,                COUNTED, ASKED, SHORT or READY,
              or the dice are picked up                 as the ruling says
WEIGHING      the number of dice due changes            READY
ASKED         the question is answered                  COUNTED
any other     its dice have gone                        READY
"""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from dicevision.reading import Die
from dicevision.tracking import limits
from dicevision.tracking.lean import Lean
from dicevision.tracking.ledger import Layout, Ledger
from dicevision.tracking.reports import Doubt, Status, Throw
from dicevision.tracking.rulings import Outcome, Ruling, rule
from dicevision.tracking.track import Arrival, Track, Whereabouts

_log = logging.getLogger(__name__)
# After these questions the dice stay new, so that throwing the one bad die again mends the throw.
_MENDABLE = (Doubt.UNSURE, Doubt.CUT_OFF, Doubt.LEANING)


class Phase(Enum):
    READY = auto()
    WEIGHING = auto()
    COUNTED = auto()
    ASKED = auto()
    SHORT = auto()  # it has said that dice are missing


@dataclass(frozen=True)
class Activity:
    """What goes on in the tray besides the tracks."""

    rolling: bool = False  # something loose is moving
    slipped: bool = False  # a die on its way was lost sight of just now
    hand: bool = False  # one is moving, or covers a die
    shaking: bool = False  # the camera is, so that everything seems to roll
    soft: bool = False  # the picture is out of focus for the moment


@dataclass(frozen=True)
class _Case:
    """Dice that have arrived, and what is to be done if they stay as they are."""

    layout: Layout
    ruling: Ruling
    since: float

    @property
    def dice(self) -> list[Track]:
        return self.layout.arrivals


_NO_CASE = _Case(Layout([], [], [], [], False), Ruling(Outcome.IGNORE, "no dice"), 0.0)


class Referee:
    """`shape` is the picture's, and throws are numbered on from `last_number`."""

    def __init__(self, shape: tuple[int, ...], lean: Lean, last_number: int = 0) -> None:
        self._shape, self._lean, self.last_number = shape, lean, last_number
        self.ledger = Ledger()
        self.status = Status.READY
        self.doubt: Doubt | None = None
        self.decision = ""  # the last one, with its time and reason
        self._phase, self._case = Phase.READY, _NO_CASE
        self._question: tuple[Throw, Layout] | None = None  # until it is answered
        self._due: Collection[int] = ()
        self._rolled: tuple[float, float] | None = None  # from and until, with no die at rest
        self._remark_until = 0.0

    def judge(
        self, tracks: list[Track], due: Collection[int], activity: Activity, now: float
    ) -> Throw | None:
        if due != self._due and self._phase in (Phase.WEIGHING, Phase.SHORT):
            self._ignore("another number of dice became due", now)
        self._due, throw = due, None
        layout = self.ledger.layout(tracks, now)
        if self._opens_a_case(layout):
            self._weigh(layout, now)
        if self._phase is Phase.WEIGHING:
            if _are_picked_up(self._case.dice, tracks):
                throw = self._decide(now)
                if self._case.ruling.outcome is Outcome.TOO_FEW:
                    self._remark_until = now + limits.REMARK
            elif now - self._case.since >= self._wait(tracks, activity):
                throw = self._decide(now)
        elif all(track.is_gone for track in self._case.dice):
            self._phase = Phase.READY
        self._miss_lost_dice(tracks, activity, now)
        self.status, self.doubt = self._status(tracks, activity, now)
        return throw

    def settle(self, number: int) -> None:
        """The question with this number has been answered, so its dice are dealt with."""
        if self._question and self._question[0].number == number:
            self.ledger.close(self._question[1])
            self._question = None
            self._phase = Phase.COUNTED if self._phase is Phase.ASKED else Phase.READY

    def finish(self, now: float) -> Throw | None:
        """No more frames will come, so no further die will join those that wait."""
        return self._decide(now) if self._only_waits_for_more else None

    @property
    def lacks_dice(self) -> bool:
        """Whether some have come, and it waits for the rest."""
        return self._phase is Phase.WEIGHING and self._case.ruling.outcome is Outcome.TOO_FEW

    @property
    def dice_seen(self) -> int:
        """How many dice lay in the tray when the last ones came."""
        return self._case.layout.lying

    @property
    def _only_waits_for_more(self) -> bool:
        return self._phase is Phase.WEIGHING and self._case.ruling.outcome is Outcome.COUNT

    def _opens_a_case(self, layout: Layout) -> bool:
        in_place_of_dice = len(layout.unread) in self._due and not layout.old
        if not (layout.new or in_place_of_dice):
            return False
        # A hand over some of the dice, or taking them one by one, leaves their case as it is.
        return self._phase is Phase.READY or not set(layout.arrivals) < set(self._case.dice)

    def _weigh(self, layout: Layout, now: float) -> None:
        ruling = rule(layout, self._due, self._lean, self._shape)
        same_dice = layout.arrivals == self._case.dice and self._phase is not Phase.READY
        if not (same_dice and ruling == self._case.ruling):
            since = self._case.since if same_dice else now
            self._phase, self._case = Phase.WEIGHING, _Case(layout, ruling, since)

    def _wait(self, tracks: list[Track], activity: Activity) -> float:
        """The ruling's own wait, or longer while the picture sharpens or more dice roll."""
        wait = self._case.ruling.wait
        if self._case.ruling.doubt is Doubt.UNSURE and activity.soft:
            wait = max(wait, limits.UNREAD_WAIT)
        if activity.rolling or activity.slipped or any(map(_is_on_its_way, tracks)):
            complete = len(self._case.layout.new) >= max(self._due)
            wait += limits.ROLLING_WAIT if complete else limits.SPIN_WAIT
        return wait

    def _decide(self, now: float) -> Throw | None:
        match self._case.ruling.outcome:
            case Outcome.IGNORE:
                self._ignore(self._case.ruling.reason, now)
            case Outcome.TOO_FEW:
                self._phase = Phase.SHORT
                self._note(f"too few dice: {self._case.ruling.reason}", now)
            case Outcome.COUNT | Outcome.ASK:
                return self._report(now)
        return None

    def _ignore(self, reason: str, now: float) -> None:
        self.ledger.close(self._case.layout)
        self._phase = Phase.READY
        self._note(f"no throw: {reason}", now)

    def _report(self, now: float) -> Throw | None:
        layout, ruling = self._case.layout, self._case.ruling
        dice, doubt = self._best_reading(layout, ruling.doubt), ruling.doubt
        values = tuple(sorted(die.value for die in dice))
        self._phase = Phase.ASKED if doubt else Phase.COUNTED
        if self._question and set(layout.arrivals) & set(self._question[1].arrivals):
            if (self._question[0].values, self._question[0].doubt) == (values, doubt):
                self._question = (self._question[0], layout)
                return None
        else:
            self.last_number += 1
        throw = Throw(now, values, self.last_number, doubt, _next_best(dice))
        self._question = (throw, layout) if doubt else None
        self._lean.note([track.die for track in layout.new], doubt)
        if doubt is Doubt.TOO_MANY:
            self.ledger.tolerate_extras(layout)
        if doubt not in _MENDABLE:
            self.ledger.close(layout)
        faces = " ".join(map(str, values))
        self._note(f"{'asked about' if doubt else 'counted'} {faces}: {ruling.reason}", now)
        return throw

    def _best_reading(self, layout: Layout, doubt: Doubt | None) -> list[Die]:
        offered = sorted(
            layout.new,
            key=lambda track: (track.arrival is not Arrival.ROLLED, -track.die.confidence),
        )
        if doubt is Doubt.UNSURE:
            offered += layout.unread
        elif doubt is Doubt.HIDDEN and len(offered) not in self._due:
            offered += layout.old
        return [track.die for track in offered[: max(self._due)]]

    def _miss_lost_dice(self, tracks: list[Track], activity: Activity, now: float) -> None:
        """Say so if dice were seen to roll, and jumped out or were snatched before they rested."""
        if activity.shaking or any(track.rests and track.sighting.is_die for track in tracks):
            self._rolled = None
        elif activity.rolling or (self._rolled and any(map(_is_on_its_way, tracks))):
            self._rolled = (self._rolled[0] if self._rolled else now, now)
        elif self._rolled and self._rolled[1] - self._rolled[0] < limits.TUMBLE:
            self._rolled = None
        elif self._rolled and now - self._rolled[1] >= limits.TOO_FEW_WAIT:
            self._rolled, self._remark_until = None, now + limits.REMARK
            self._note("too few dice: something rolled, and no die came to rest", now)

    def _status(
        self, tracks: list[Track], activity: Activity, now: float
    ) -> tuple[Status, Doubt | None]:
        phase, undisturbed = self._phase, all(track.rests for track in self._case.dice)
        if self._only_waits_for_more and self._case.ruling.wait:
            return Status.WAITING, None
        if phase is Phase.SHORT or (phase is Phase.READY and now < self._remark_until):
            return Status.HELP, Doubt.TOO_FEW
        if phase is Phase.ASKED and undisturbed:
            return Status.HELP, self._case.ruling.doubt
        at_rest = all(track.rests or track.missing for track in tracks)
        if activity.hand or activity.rolling or not at_rest:
            return Status.BUSY, None
        return Status.READ if phase is Phase.COUNTED and undisturbed else Status.READY, None

    def _note(self, decision: str, now: float) -> None:
        self.decision = f"{now:.2f} s: {decision}"
        _log.info("%s", self.decision)


def _next_best(dice: list[Die]) -> tuple[int, ...]:
    """The values if the least certain die is misread, or none if no other face suggests itself."""
    weakest, *others = sorted(dice, key=lambda die: die.confidence)
    if weakest.runner_up is None:
        return ()
    return tuple(sorted([weakest.runner_up, *(die.value for die in others)]))


def _is_on_its_way(track: Track) -> bool:
    return track.whereabouts is Whereabouts.MOVING and track.die.sure and track.arrival is None


def _are_picked_up(dice: list[Track], tracks: list[Track]) -> bool:
    # While anything moves, they may only have been knocked away by the next die.
    return (
        not any(track.rests for track in dice)
        and any(track.is_gone for track in dice)
        and not any(track.whereabouts is Whereabouts.MOVING for track in tracks)
    )
