"""What a game's view must provide."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from dicetable.state import State
from dicetable.views.sounds import Tune

ALL = frozenset(range(1, 13))
SLOW, FAST = 0.6, 0.2  # seconds for one blink


def blinking(lights: Iterable[int], age: float, period: float = SLOW) -> set[int]:
    """Lit for the first half of each period."""
    return set(lights) if age % period < period / 2 else set()


class GameView(ABC):
    round_face = False  # whether a screen draws the lights as a clock
    lights = 12  # how many of them the game uses

    def __init__(self, state: State) -> None:
        self.state = state

    @property
    @abstractmethod
    def hold(self) -> float:
        """For how many seconds the last move's result is shown."""

    @abstractmethod
    def after_throw(self, age: float) -> set[int]:
        """The lights during the hold."""

    @abstractmethod
    def lit(self, age: float) -> set[int]:
        """The lights after it."""

    @abstractmethod
    def move_tune(self) -> Tune: ...

    @property
    @abstractmethod
    def calls_seat(self) -> bool:
        """Whether the seat to move is beeped after the hold."""

    @abstractmethod
    def news(self) -> str:
        """What the last throw did."""

    @abstractmethod
    def prompt(self) -> str:
        """What the player to move should do."""

    @abstractmethod
    def standing(self, seat: int) -> str: ...
