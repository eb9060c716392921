"""What the dice that have newly come to rest amount to, judged at one moment."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from dicevision.reading import Die
from dicevision.tracking import limits
from dicevision.tracking.lean import Lean
from dicevision.tracking.ledger import Layout
from dicevision.tracking.pose import apart, from_edge, turned
from dicevision.tracking.reports import Doubt
from dicevision.tracking.track import Arrival, Track, Whereabouts


class Outcome(Enum):
    COUNT = auto()
    ASK = auto()
    TOO_FEW = auto()  # only say so, and go on waiting
    IGNORE = auto()


@dataclass(frozen=True)
class Ruling:
    """What to do once the dice have lain so for `wait` seconds, and why."""

    outcome: Outcome
    reason: str
    wait: float = 0.0
    doubt: Doubt | None = None


def rule(layout: Layout, due: Collection[int], lean: Lean, shape: tuple[int, ...]) -> Ruling:
    """The first rule that applies. `shape` is the picture's."""
    return (
        _changed_under_a_hand(layout, due)
        or _wrong_number(layout, due)
        or _knocked_over(layout)
        or _badly_seen([track.die for track in layout.new], due, lean, shape)
        or _sound(layout, due)
    )


def _ask(doubt: Doubt, reason: str, wait: float = limits.DOUBT_WAIT) -> Ruling:
    return Ruling(Outcome.ASK, reason, wait, doubt)


def _changed_under_a_hand(layout: Layout, due: Collection[int]) -> Ruling | None:
    """Dice that were seen neither to leave nor to roll may only have been pushed about."""
    new = layout.new
    # One that still lay in sight after they had all come is none of them.
    came_at = max((track.first_seen for track in new), default=0.0)
    missing = [track for track in layout.missing if track.lost_at < came_at + limits.GLIMPSE]
    if not (new and missing):
        return None
    # Fingers that draw back can pass for a roll, but no die rolls onto one that has not left.
    unseen = [track for track in missing if track.whereabouts is Whereabouts.HIDDEN]
    moved = [track for track in new if not _is_near(track, unseen, limits.TURNED_IN_PLACE)]
    rolled = any(track.arrival is Arrival.ROLLED for track in moved)
    same_faces = not _faces(new) - _faces(missing)
    as_they_lay = same_faces and all(_lies_as_one_of(track, missing) for track in new)
    # A hand of the tray's own colour goes unseen, and then what it pushes seems to roll.
    pushed = same_faces and all(_is_near(track, missing, limits.SLIDE) for track in new)
    if rolled and (layout.all_were_hidden or not (as_they_lay or pushed)):
        return None
    # The hand may be about to uncover the others.
    wait = limits.JOIN_WAIT if len(new) < min(len(missing), max(due)) else limits.DOUBT_WAIT
    could_be_a_throw = len(new) in due or (
        layout.all_were_hidden and len(new) + len(layout.old) in due
    )
    if rolled and len(new) == 1 and could_be_a_throw:
        return _ask(Doubt.HIDDEN, "it seemed to roll, but shows the face that it did", wait)
    if as_they_lay:
        return Ruling(Outcome.IGNORE, "they were slid: each shows its face as it did", wait)
    if same_faces:
        if could_be_a_throw and layout.all_were_hidden:
            return _ask(
                Doubt.HIDDEN, "they were hidden, and have the same faces in new places", wait
            )
        if layout.all_were_hidden and len(new) < min(due) and not pushed:
            return None  # of dice that are thrown one by one, the first often repeats a face
        return Ruling(Outcome.IGNORE, "they were moved, and have the same faces", wait)
    in_place = unseen == missing and moved != new
    tipped = len(new) == 1 and _is_near(new[0], missing, limits.TIP)
    partly = layout.all_were_hidden and bool(layout.old) and len(new) < min(due)
    if could_be_a_throw and (in_place or tipped or partly):
        return _ask(Doubt.HIDDEN, "they were hidden, and not all were moved", wait)
    return Ruling(Outcome.IGNORE, "it was tipped over", wait) if tipped else None


def _faces(tracks: list[Track]) -> Counter[int]:
    return Counter(track.die.value for track in tracks)


def _is_near(track: Track, others: list[Track], sides: float) -> bool:
    return any(apart(other.die, track.die) < sides for other in others)


def _lies_as_one_of(track: Track, others: list[Track]) -> bool:
    return any(
        other.die.value == track.die.value
        and turned(other.sighting, track.sighting) < limits.SLID_TURN
        for other in others
    )


def _wrong_number(layout: Layout, due: Collection[int]) -> Ruling | None:
    count = len(layout.new)
    if count < max(due) and layout.unread and count + len(layout.unread) >= min(due):
        return _ask(Doubt.UNSURE, "something of a die's size cannot be read", limits.UNREAD_WAIT)
    if count < min(due):
        wait = limits.LONE_DIE_WAIT if count + len(layout.unread) == 1 else limits.TOO_FEW_WAIT
        return Ruling(Outcome.TOO_FEW, f"{count} of {min(due)} dice came", wait, Doubt.TOO_FEW)
    if layout.lying > max(due):
        return _ask(Doubt.TOO_MANY, f"{layout.lying} dice lie in the tray")
    return None


def _knocked_over(layout: Layout) -> Ruling | None:
    """A die that lay there until the new ones came had no time to be thrown, but is among them."""
    struck = [old for old in layout.missing if any(old in new.just_lost for new in layout.new)]
    if len(struck) < len(layout.new) and any(
        _is_near(old, layout.new, limits.SLIDE) for old in struck
    ):
        return _ask(Doubt.HIDDEN, "one of them lay there, and was only knocked over")
    return None


def _badly_seen(
    dice: list[Die], due: Collection[int], lean: Lean, shape: tuple[int, ...]
) -> Ruling | None:
    wait = limits.DOUBT_WAIT if len(dice) == max(due) else limits.JOIN_WAIT
    if any(from_edge(die, shape) < limits.EDGE for die in dice):
        return _ask(Doubt.CUT_OFF, "a die lies at the picture's edge", wait)
    if not all(die.sure for die in dice):
        return _ask(Doubt.UNSURE, "a face is hard to read", wait)
    if lean.any_leans(dice):
        return _ask(Doubt.LEANING, "a die's sides run another way than a flat one's", wait)
    return None


def _sound(layout: Layout, due: Collection[int]) -> Ruling:
    rolled = any(track.arrival is Arrival.ROLLED for track in layout.new)
    reason = "they rolled and came to rest" if rolled else "a hand or a cup left them"
    return Ruling(Outcome.COUNT, reason, 0 if len(layout.new) == max(due) else limits.JOIN_WAIT)
