"""The table's immutable state, from which all lights, sounds and pages are worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from dicerules import Dice, Game
from dicerules.game import Choice
from dicetable.core.adviser import Advice, Review
from dicetable.core.editor import DiceEditor
from dicetable.core.events import CameraStatus, HelpTiming, PartFault, Skill, VoiceSettings
from dicetable.core.journal import Pending, Position
from dicetable.core.menu import Menu
from dicetable.core.phrase import Phrase

# Seconds
HAND_OVER = (
    5.0  # after a turn's end, which takes three or four to announce, a throw starts the next
)
VICTORY = 8.0  # for which presses and throws are ignored after a game ends


class Cue(Enum):
    """The last thing that happened, which decides the sound."""

    MOVE = auto()
    TURN = auto()  # back at the game, from the menu or from setting dice
    STANDINGS = auto()  # someone asked for them
    RESUME = auto()  # the table has started, in the middle of a game
    VOICE = auto()  # it has been changed from a screen
    STEP = auto()
    HELP = auto()
    REFUSED = auto()
    MENU = auto()
    FAULT = auto()
    HINT = auto()
    NUDGE = auto()  # the table has waited, and helps with a choice
    PAIRING = auto()
    RETURN = auto()  # to the game that a new one had replaced


@dataclass(frozen=True)
class State:
    position: Position
    moved_at: float
    cue: Cue
    cued_at: float
    version: int = 0  # changes with each move, and as a question opens or is dropped
    cues: int = 0  # how many there have been
    has_game: bool = True  # False before the first game, when the position is only a placeholder
    has_buttons: bool = True
    waits_for_ok: bool = False
    throw_starts_next_turn: bool = False  # whether a throw will soon do in place of that OK
    ok_at: float = float("-inf")  # when OK was last pressed
    other_reading: Dice = ()  # of the throw that a correction would replace
    voice: VoiceSettings = field(default_factory=VoiceSettings)
    help: HelpTiming = HelpTiming.AT_ONCE
    hint_aim: str | None = None  # what hints should aim for, once a player has picked that
    advice: Advice | None = None  # while a hint is shown
    hides_sum: bool = False  # while the table lets the player add up the dice
    offer: Choice = ()  # the set that OK would close, if one is on offer
    picked: frozenset[int] = frozenset()  # by their own buttons, towards a set
    can_return: bool = False  # whether undo would go back to the game that this one replaced
    reviews: Sequence[Review] = ()  # of a finished game
    wins: tuple[int, ...] = ()  # after a game: each seat's wins this evening
    menu: Menu | None = None
    editor: DiceEditor | None = None  # while dice are being set, or asked about
    camera_status: CameraStatus | None = None  # None without a live camera
    aiming: bool = False  # the camera is being set up, so throws do not count
    faults: tuple[PartFault, ...] = ()
    notice: Phrase | None = None  # news about the saved games
    refusal: Phrase | None = None
    switched_off: bool = False

    @property
    def game(self) -> Game:
        return self.position.match.game

    @property
    def moment(self) -> str:
        """An id that changes with every move or cue, and at no other time."""
        return f"{self.version}.{self.cues}"

    @property
    def question(self) -> DiceEditor | None:
        """The editor, if it is open because the table is unsure of a throw."""
        return self.editor if self.editor and self.editor.asked else None

    @property
    def pending(self) -> Pending:
        return Pending(self.picked, self.offer, self.question)

    @property
    def can_undo(self) -> bool:
        return bool(self.question or self.position.has_begun or self.can_return)

    @property
    def evening_wins(self) -> dict[int, int]:
        """The seats that have won this evening, the most wins first. Empty after a first game."""
        if sum(self.wins) <= len(self.game.winning_seats):
            return {}
        ranked = sorted(enumerate(self.wins), key=lambda seat_and_wins: -seat_and_wins[1])
        return {seat: wins for seat, wins in ranked if wins}

    @property
    def table_skill(self) -> Skill | None:
        """The skill of the seat to move if the table plays it, else None."""
        return None if self.waits_for_ok else self.position.start.skill_of(self.game.seat)

    @property
    def is_human_turn(self) -> bool:
        """Whether the game waits for a person to throw or to choose."""
        is_held_up = self.game.over or self.menu or self.waits_for_ok or self.table_skill
        return self.has_game and not is_held_up

    @property
    def dice_due(self) -> tuple[int, ...]:
        """How many dice a person may throw now."""
        return self.game.dice_due if self.is_human_turn else ()

    def is_celebrating(self, now: float) -> bool:
        """Whether the game has only just ended."""
        return self.game.over and self.cue is Cue.MOVE and now < self.moved_at + VICTORY

    def hands_over_by_itself(self, now: float) -> bool:
        """Whether the turn has been over for so long that the next may start without OK."""
        return self.throw_starts_next_turn and now >= self.moved_at + HAND_OVER

    def cued(self, cue: Cue, now: float) -> "State":
        """Return the state with a new cue, and without any refusal."""
        return replace(self, cue=cue, cued_at=now, cues=self.cues + 1, refusal=None)

    def editing(self, editor: DiceEditor, now: float) -> "State":
        return replace(self, editor=editor).cued(Cue.STEP, now)

    def without_editor(self, now: float) -> "State":
        """Close the dice editor. If it held a question, a page's late answer no longer counts."""
        version = self.version + 1 if self.question else self.version
        return replace(self, editor=None, version=version).cued(Cue.TURN, now)

    def postponed(self, since: float, until: float) -> "State":
        """Return the state with its times from `since` onwards delayed by `until - since`."""
        moved_at, cued_at = (
            until + (time - since) if time >= since else time
            for time in (self.moved_at, self.cued_at)
        )
        return replace(self, moved_at=moved_at, cued_at=cued_at)
