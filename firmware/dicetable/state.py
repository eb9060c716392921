"""All that the lights, the buzzer and the screen are worked out from."""

from dataclasses import dataclass
from enum import Enum, auto

from dicerules import Game
from dicetable.editor import Editor
from dicetable.events import Fault, Watching
from dicetable.journal import Position
from dicetable.menu import Menu


class Cue(Enum):
    """The last thing that happened, which decides the sound."""

    MOVE = auto()
    TURN = auto()  # someone asked whose turn it is
    STEP = auto()
    HELP = auto()
    REFUSED = auto()
    MENU = auto()
    FAULT = auto()


@dataclass(frozen=True)
class State:
    position: Position
    moved_at: float
    cue: Cue
    cued_at: float
    waits_for_ok: bool = False
    choice: int = 0  # which of the sets that fit is offered
    picked: frozenset[int] = frozenset()  # by their own buttons, towards a set
    menu: Menu | None = None
    editor: Editor | None = None
    watching: Watching | None = None  # None without a live camera
    faults: tuple[Fault, ...] = ()
    refusal: str = ""
    switched_off: bool = False

    @property
    def game(self) -> Game:
        return self.position.match.game

    @property
    def dice_due(self) -> tuple[int, ...]:
        return () if self.waits_for_ok or self.menu else self.game.dice_due
