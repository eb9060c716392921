"""What a situation amounts to. The rules see one moment, and remember nothing."""

from dataclasses import dataclass
from enum import StrEnum

from dicevision.tracking.lean import LeanModel
from dicevision.tracking.matching import Change
from dicevision.tracking.records import distance_to_edge
from dicevision.tracking.reports import Doubt
from dicevision.tracking.situation import Arrival, Situation
from dicevision.tracking.turn import turn_between

# Seconds for which the dice must stay as they are before a verdict is given.
_DOUBT_WAIT = 0.19  # for a doubt to clear; players reach for the dice after half a second
_UNSEEN_WAIT = 0.25  # for the hand to leave, which may show that the tray was empty before
_UNSURE_WAIT = 0.3  # for more looks at a face, as a camera finds its focus
_UNREAD_WAIT = 1.0  # for a die that cannot be read
_JOIN_WAIT = 1.5  # for another die, where fewer would do
TOO_FEW_WAIT = 1.3  # until it says that dice are missing
_LONE_DIE_WAIT = 3.0  # the same after one die alone, since children throw them one by one

_IN_PLACE = 0.3  # within this, a die with a new face was turned where it lay
_NUDGED = 1.0  # within this, a die with the same face was only nudged, however it turned
_SLID_TURN = 0.085  # radians that a die turns as it is slid further
_SKID, _SKID_TIME = 4.0, 1.2  # how far a die skids with its face kept, and for how many seconds
_CARRY_TIME = 2.3  # seconds out of sight; it takes longer to shake dice in a cup
_SUSPECT_LEAN = 0.1  # from here, a count waits for the detector's closer look at the lean
_EDGE = 0.45  # from a die's centre to the picture's edge, below which it is cut off


class Outcome(StrEnum):
    COUNT = "counted"
    ASK = "asked about"
    TOO_FEW = "too few dice"  # only say so, and go on waiting
    NO_THROW = "no throw"


@dataclass(frozen=True)
class Verdict:
    """What to do once the dice have lain so for `wait` seconds, and why."""

    outcome: Outcome
    reason: str
    wait: float = 0.0
    doubt: Doubt | None = None


def judge(tray: Situation, lean: LeanModel, usually_rolls: bool) -> Verdict:
    """The verdict of the first rule that applies.

    `usually_rolls` says that most throws at this table are seen to roll, as they are with no cup.
    """
    return (
        _nothing_came(tray)
        or _came_unseen(tray)
        or _same_faces(tray, usually_rolls)
        or _turned_by_hand(tray)
        or _wrong_number(tray)
        or _badly_seen(tray, lean)
        or _count(tray, lean)
    )


def _ask(doubt: Doubt, reason: str, wait: float = _DOUBT_WAIT) -> Verdict:
    return Verdict(Outcome.ASK, reason, wait, doubt)


def _no_throw(reason: str, wait: float = 0.0) -> Verdict:
    return Verdict(Outcome.NO_THROW, reason, wait)


def _uncovering_wait(tray: Situation) -> float:
    """How long to wait, since a hand may be about to uncover the rest of the dice."""
    return _JOIN_WAIT if tray.missing and tray.lying < max(tray.expected.due) else _DOUBT_WAIT


def _nothing_came(tray: Situation) -> Verdict | None:
    if not tray.new_tracks:
        return _no_throw("the dice were only knocked aside", _DOUBT_WAIT)
    if all(track.sighting.in_first_frame for track in tray.new_tracks):
        return _no_throw("they lay there from the start")
    # Unreadable things are asked about if they could be the whole throw, and rolled or came alone.
    looks_thrown = not tray.kept or all(track.roll_frames > 2 for track in tray.unread)
    if not tray.arrivals and not (looks_thrown and len(tray.unread) in tray.expected.due):
        return _no_throw("it does not look like a die", _UNREAD_WAIT)
    return None


def _came_unseen(tray: Situation) -> Verdict | None:
    """Ask about dice that turn up with no roll, if they may have lain under a hand all along."""
    if not tray.arrivals or not tray.could_be_a_throw:
        return None
    # A hand that draws back can seem to roll one die for a frame or two.
    signs = sum(each.track.roll_frames + each.track.other_faces for each in tray.arrivals)
    if tray.unwatched and signs < 3:
        wait = _UNSEEN_WAIT if tray.lying >= max(tray.expected.due) else _JOIN_WAIT
        return _ask(Doubt.UNSEEN, "they turned up, and were not seen to come", wait)
    none_was_taken = not tray.missing and all(each.change is Change.NEW for each in tray.arrivals)
    if none_was_taken and not tray.rolled and tray.kept and tray.lying <= max(tray.expected.due):
        return _ask(Doubt.HIDDEN, "it turned up beside dice that were not touched", _JOIN_WAIT)
    return None


def _same_faces(tray: Situation, usually_rolls: bool) -> Verdict | None:
    """Tell a throw that repeats the last faces from dice that were only moved."""
    dice, wait = tray.arrivals, _uncovering_wait(tray)
    if not dice or any(each.change is not Change.MOVED or each.track.tumbled for each in dice):
        return None
    if len(dice) > 1 and not tray.all_were_hidden:
        return _no_throw("they were moved one by one, and have the same faces", wait)
    # A die that skids, or that a fingertip pushes or lets go of, can seem to roll.
    skidded = all(each.moved_by < _SKID and each.out_of_sight < _SKID_TIME for each in dice)
    slid = all(map(_was_slid, dice))
    if slid and not (
        len(dice) == 1 and tray.rolled and (tray.all_were_hidden or 1 in tray.expected.due)
    ):
        return _no_throw("they were slid: each shows its face as it did", wait)
    if sum(each.track.roll_frames for each in dice) > 1 and not (skidded or slid):
        return None
    if tray.rolled and len(dice) in tray.expected.due:
        return _ask(Doubt.HIDDEN, "they seemed to roll, but show the same faces", wait)
    carried = usually_rolls and min(each.out_of_sight for each in dice) < _CARRY_TIME
    if tray.all_were_hidden and tray.could_be_a_throw and not carried:
        return _ask(Doubt.HIDDEN, "they were hidden, and have the same faces in new places", wait)
    if tray.all_were_hidden and tray.missing and not (skidded or tray.could_be_a_throw):
        return None  # of dice that are thrown one by one, the first often repeats a face
    return _no_throw("they were carried or pushed, and have the same faces", wait)


def _was_slid(die: Arrival) -> bool:
    assert die.earlier
    return die.moved_by < _NUDGED or turn_between(die.earlier, die.track.sighting) < _SLID_TURN


def _turned_by_hand(tray: Situation) -> Verdict | None:
    """Judge dice with new faces that did not roll. They count only if all lie in new places."""
    turned = [each for each in tray.arrivals if each.change is Change.TURNED_OVER]
    # Fingers that draw back can pass for a roll, so a die in its old place is no proof of one.
    in_place = [
        each for each in tray.arrivals if each.moved_by < _IN_PLACE and not each.track.tumbled
    ]
    rolled = any(each.track.rolled for each in tray.arrivals if each not in in_place)
    tipped = len(tray.arrivals) == 1 and bool(turned) and not turned[0].track.tumbled
    if rolled and (tray.could_be_a_throw or tray.all_were_hidden or not tipped):
        return None
    only_some = tray.all_were_hidden and 0 < len(tray.arrivals) < min(tray.expected.due)
    if tray.could_be_a_throw and (in_place or tipped or only_some):
        return _ask(
            Doubt.HIDDEN, "they were hidden, and not all were moved", _uncovering_wait(tray)
        )
    return _no_throw("it was tipped over", _uncovering_wait(tray)) if tipped else None


def _wrong_number(tray: Situation) -> Verdict | None:
    count, due = len(tray.arrivals), tray.expected.due
    if tray.unread and not tray.is_complete and count + len(tray.unread) >= min(due):
        return _ask(Doubt.UNSURE, "something of a die's size cannot be read", _UNREAD_WAIT)
    if count < min(due):
        wait = _LONE_DIE_WAIT if count + len(tray.unread) == 1 else TOO_FEW_WAIT
        return Verdict(Outcome.TOO_FEW, f"{count} of {min(due)} came", wait)
    if count > max(due) or tray.lying > (tray.expected.total or max(due)):
        return _ask(Doubt.TOO_MANY, f"{tray.lying} dice lie in the tray")
    if tray.one_knocked_over and count > min(due):
        return _ask(Doubt.HIDDEN, "one of them lay there, and was only knocked over")
    return None


def _badly_seen(tray: Situation, lean: LeanModel) -> Verdict | None:
    wait = _DOUBT_WAIT if tray.is_complete else _JOIN_WAIT
    if any(distance_to_edge(die, lean.shape) < _EDGE for die in tray.dice):
        return _ask(Doubt.CUT_OFF, "a die lies at the picture's edge", wait)
    if not all(die.sure for die in tray.dice):
        return _ask(Doubt.UNSURE, "a face is hard to read", max(wait, _UNSURE_WAIT))
    if max(lean.leans(tray.dice)) > lean.limit:
        return _ask(Doubt.LEANING, "a die's sides run another way than a flat one's", wait)
    return None


def _count(tray: Situation, lean: LeanModel) -> Verdict:
    reason = "they rolled and came to rest" if tray.rolled else "a hand or a cup left them"
    leans = zip(lean.leans(tray.dice), tray.arrivals, strict=True)
    may_lean = any(by > _SUSPECT_LEAN and not die.sighting.foot_is_exact for by, die in leans)
    wait = _JOIN_WAIT if not tray.is_complete else _DOUBT_WAIT if may_lean else 0.0
    return Verdict(Outcome.COUNT, reason, wait)
