"""Stage 4: gives every change in the resting dice a verdict, and keeps the status."""

import logging
from dataclasses import dataclass, field, replace

from dicevision.reading import Die
from dicevision.tracking.known_dice import KnownDice
from dicevision.tracking.lean import LeanModel
from dicevision.tracking.matching import Change, compare
from dicevision.tracking.records import NEVER, Observation
from dicevision.tracking.reports import Doubt, Status, Throw
from dicevision.tracking.rules import TOO_FEW_WAIT, Outcome, Verdict, judge
from dicevision.tracking.situation import Expected, Situation, situation_of
from dicevision.tracking.tracks import Track, TrayState

_log = logging.getLogger(__name__)

# Seconds
_ROLLING_WAIT = 0.5  # for something that still rolls when the throw is complete: a third die?
_SPIN_WAIT = 4.0  # the same when it is not complete
_REMARK = 1.5  # for which it goes on saying that dice are missing, once the tray is empty
_HAND_PAUSE = 0.15  # for which a hand may keep still and the table stay busy

_THROWS_REMEMBERED = 6
# After these questions, throwing the one bad die again mends the throw.
_MENDABLE = (Doubt.UNSURE, Doubt.CUT_OFF, Doubt.LEANING)


@dataclass(frozen=True)
class Pending:
    """A change whose verdict waits. It stands even if a hand then hides the dice."""

    situation: Situation
    resting: tuple[Track, ...]
    verdict: Verdict
    since: float
    remarked: bool = False  # the table has said that there are too few dice


@dataclass
class Referee:
    """Its fields are immutable, so a shallow copy saves its state."""

    known: KnownDice = field(default_factory=KnownDice)
    lean: LeanModel = field(default_factory=LeanModel)
    lean_before_last: LeanModel = field(default_factory=LeanModel)  # had not learnt from `last`
    pending: Pending | None = None
    rolled_lately: tuple[bool, ...] = ()  # for each of the last counted throws
    last: Throw | None = None
    is_answered: bool = True  # whether the last throw needs no more answer
    knows_last: bool = False  # whether the known dice are still those of the last throw
    long_roll_at: float | None = None  # while no die has come to rest since
    hand_moved_at: float = NEVER
    remark_until: float = NEVER
    status: Status = Status.READY
    doubt: Doubt | None = None
    dice_seen: int = 0  # how many lay in the tray at the last verdict
    decision: str = ""  # the last verdict, with its time and reason

    def update(self, state: TrayState, expected: Expected) -> Throw | None:
        seen, now, throw = state.observation, state.observation.time, None
        if seen.start:
            self._restart(seen)
        if self.pending and expected != self.pending.situation.expected:
            self._close(self.pending, Verdict(Outcome.NO_THROW, "other dice became due"), now)
        if seen.tray_was_empty and not state.resting:
            throw = self._tray_emptied(now)
        self.known = self.known.after_frame(state)
        self.pending = self._review(state, situation_of(state, self.known, expected))
        if self.pending and _has_waited(self.pending, state):
            throw = self._decide(self.pending, now)
        self.hand_moved_at = now if seen.hand_moves else self.hand_moved_at
        self._notice_lost_dice(state)
        self.status, self.doubt = self._status(state)
        return throw

    def answer(self, number: int) -> None:
        """The throw with this number needs no more answer, so it can no longer be mended."""
        if self.last and self.last.number == number and not self.is_answered:
            self.is_answered, self.known = True, self.known.after_answer()
            if self.pending and self.pending.situation.mends:
                self.pending = None

    def finish(self, now: float) -> Throw | None:
        """No more frames will come, so no further die will join those that wait."""
        if self.pending and self.pending.verdict.outcome is Outcome.COUNT:
            return self._decide(self.pending, now)
        return None

    def _restart(self, seen: Observation) -> None:
        if self.pending:
            self._note(Verdict(Outcome.NO_THROW, "the camera lost sight of them"), seen.time)
        self.pending, self.long_roll_at, self.knows_last = None, None, False
        if seen.shape != self.lean.shape:
            self.lean = LeanModel(seen.shape)

    def _tray_emptied(self, now: float) -> Throw | None:
        """Dice that are picked up get their verdict at once."""
        if self.pending is None:
            if self.known.dice:
                self._note(Verdict(Outcome.NO_THROW, "the dice have left the tray"), now)
            return None
        if self.pending.verdict.outcome is Outcome.TOO_FEW:
            if not self.pending.situation.rolled:
                self._close(self.pending, Verdict(Outcome.NO_THROW, "it was only put down"), now)
                return None
            self.remark_until = now + _REMARK
        throw, self.pending = self._decide(self.pending, now), None
        return throw

    def _review(self, state: TrayState, situation: Situation) -> Pending | None:
        """The pending change, brought up to date with the dice that rest now."""
        pending, now = self.pending, state.observation.time
        if not (situation.new_tracks or situation.any_knocked_aside):
            if pending and situation.kept and not situation.missing and not pending.situation.mends:
                self._note(Verdict(Outcome.NO_THROW, "the dice lie as before"), now)
                return None
            return pending
        throws_roll = sum(self.rolled_lately) > len(self.rolled_lately) / 2
        lean = self.lean_before_last if situation.mends else self.lean
        new = Pending(situation, state.resting, judge(situation, lean, throws_roll), now)
        if situation.mends and self.last and _says_the_same(new, self.last):
            return None
        if pending is None:
            return new
        before, after = ([t.sighting for t in each.situation.new_tracks] for each in (pending, new))
        if any(change is not Change.SAME for change, _ in compare(before, after)):
            return new
        if len(after) < len(before):
            return pending  # a hand hides some of them, or takes them one by one
        return replace(new, since=pending.since, remarked=pending.remarked)

    def _decide(self, pending: Pending, now: float) -> Throw | None:
        situation, verdict = pending.situation, pending.verdict
        if verdict.outcome is Outcome.TOO_FEW:
            if not pending.remarked:
                self.pending = replace(pending, remarked=True)
                self._note(verdict, now)
            return None
        if verdict.outcome is Outcome.NO_THROW:
            self._close(pending, verdict, now)
            return None
        dice = _best_reading(pending)
        values = tuple(die.value for die in dice)
        number = (self.last.number if self.last else 0) + (0 if situation.mends else 1)
        kept = tuple(die for die in situation.kept if die not in dice)
        self._close(pending, verdict, now, values)
        self.last = Throw(now, values, number, verdict.doubt, _next_best(dice), dice, kept)
        self.is_answered, self.knows_last = not verdict.doubt, True
        if not situation.mends:
            self.lean_before_last = self.lean
        if verdict.doubt in (None, Doubt.LEANING) and not situation.mends:
            self.lean = self.lean.after(situation.dice, leaning=bool(verdict.doubt))
        if not verdict.doubt:
            self.rolled_lately = (*self.rolled_lately, situation.rolled)[-_THROWS_REMEMBERED:]
        return self.last

    def _close(
        self, pending: Pending, verdict: Verdict, now: float, values: tuple[int, ...] = ()
    ) -> None:
        """Give the verdict, and make the dice that it is about the known ones."""
        situation = pending.situation
        in_question = situation.new_tracks if verdict.doubt in _MENDABLE else []
        toys = [] if verdict.doubt else list(situation.unread)
        rolled = [track for track in situation.new_tracks if track.rolled]
        if verdict.doubt is Doubt.TOO_MANY and len(rolled) in situation.expected.due:
            toys = [track for track in pending.resting if track not in rolled]
        self.known = self.known.after_verdict(pending.resting, in_question, toys)
        self.pending, self.dice_seen, self.knows_last = None, situation.lying, False
        self._note(verdict, now, values)

    def _notice_lost_dice(self, state: TrayState) -> None:
        """Say so if dice were seen to roll, and jumped out or were snatched before they rested."""
        now = state.observation.time
        # Parts of a hand can pass for a roll, but then the hand goes on moving.
        if state.resting or self.hand_moved_at > (self.long_roll_at or now) + _ROLLING_WAIT:
            self.long_roll_at = None
        elif state.long_roll or (self.long_roll_at and state.more_may_come):
            self.long_roll_at = now
        elif self.long_roll_at and now - self.long_roll_at >= TOO_FEW_WAIT:
            self.long_roll_at, self.remark_until = None, now + _REMARK
            self._note(Verdict(Outcome.TOO_FEW, "something rolled, and no die came to rest"), now)

    def _status(self, state: TrayState) -> tuple[Status, Doubt | None]:
        seen, pending, now = state.observation, self.pending, state.observation.time
        dice = [die for die in self.known.dice if not die.is_toy]
        undisturbed = bool(dice) and all(die.lost_at is None for die in dice)
        last = self.last if self.knows_last and not pending else None
        if seen.trouble:
            return Status.HELP, seen.trouble
        if (
            pending
            and pending.verdict.outcome is Outcome.COUNT
            and not pending.situation.is_complete
        ):
            return Status.WAITING, None
        if pending.remarked if pending else now < self.remark_until:
            return Status.HELP, Doubt.TOO_FEW
        if last and undisturbed and not self.is_answered:
            return Status.HELP, last.doubt
        if state.more_may_come or now - self.hand_moved_at < _HAND_PAUSE:
            return Status.BUSY, None
        return Status.READ if last and state.resting else Status.READY, None

    def _note(self, verdict: Verdict, now: float, values: tuple[int, ...] = ()) -> None:
        outcome = " ".join([verdict.outcome, *map(str, values)])
        self.decision = f"{now:.2f} s: {outcome}: {verdict.reason}"
        _log.info("%s", self.decision)


def _has_waited(pending: Pending, state: TrayState) -> bool:
    """The verdict's own wait is made longer while more dice may come."""
    verdict, wait = pending.verdict, pending.verdict.wait
    if verdict.outcome is Outcome.TOO_FEW and not state.resting:
        return False  # the hand that hides them may be about to throw
    if state.more_may_come:
        wait += _ROLLING_WAIT if pending.situation.is_complete else _SPIN_WAIT
    return state.observation.time - pending.since >= wait


def _says_the_same(pending: Pending, throw: Throw) -> bool:
    values = tuple(die.value for die in _best_reading(pending))
    return (values, pending.verdict.doubt) == (throw.values, throw.doubt)


def _best_reading(pending: Pending) -> tuple[Die, ...]:
    """The dice that most likely make the throw, in the order of their values."""
    situation = pending.situation
    tracks = [each.track for each in situation.arrivals]
    dice = [each.die for each in sorted(tracks, key=lambda t: (not t.rolled, -t.die.confidence))]
    if pending.verdict.doubt is Doubt.UNSURE:
        dice += [track.die for track in situation.unread]
    elif len(dice) not in situation.expected.due:
        dice += situation.kept
    return tuple(sorted(dice[: max(situation.expected.due)], key=lambda die: die.value))


def _next_best(dice: tuple[Die, ...]) -> tuple[int, ...]:
    """The values if the least certain die is misread, or none if no other face suggests itself."""
    weakest, *others = sorted(dice, key=lambda die: die.confidence)
    if weakest.runner_up is None:
        return ()
    return tuple(sorted([weakest.runner_up, *(die.value for die in others)]))
