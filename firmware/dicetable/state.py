"""All that the lights, the buzzer and the screen are worked out from."""

from dataclasses import dataclass
from enum import Enum, auto

from dicerules import Game
from dicetable.editor import Editor
from dicetable.events import Watching
from dicetable.journal import Position


class Cue(Enum):
    """The last thing that happened, which decides the sound."""

    MOVE = auto()
    TURN = auto()  # someone asked whose turn it is
    STEP = auto()
    HELP = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class State:
    position: Position
    moved_at: float
    cue: Cue
    cued_at: float
    waits_for_ok: bool = False
    choice: int = 0  # which of the sets that fit is offered
    editor: Editor | None = None
    watching: Watching | None = None  # None without a live camera
    refusal: str = ""

    @property
    def game(self) -> Game:
        return self.position.match.game

    @property
    def dice_due(self) -> tuple[int, ...]:
        return () if self.waits_for_ok else self.game.dice_due
