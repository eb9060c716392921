"""`TableView`, which tells the lights, the flaps and the buzzer what to show."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

ALL = frozenset(range(1, 13))
SLOW, FAST = 0.6, 0.2  # seconds for one blink


def blinking(lights: Iterable[int], age: float, period: float = SLOW) -> set[int]:
    """Return the lights during the first half of each period, and none during the second."""
    return set(lights) if age % period < period / 2 else set()


class Effect(Enum):
    """What colour LEDs add around the lit numbers."""

    DICE = auto()  # the lit numbers are the dice, in white
    HIT = auto()
    MISS = auto()
    TURN = auto()
    HELP = auto()
    VICTORY = auto()


@dataclass(frozen=True)
class TableView:
    lit: frozenset[int] = frozenset()  # of 1 to 12; enough to play by, with no colour
    tone: float | None = None  # in hertz
    tiles: frozenset[int] = frozenset()  # the open ones, for flaps, which cannot blink
    seats: tuple[int, ...] = ()  # whose lights these are
    colours: tuple[int, ...] = ()  # each seat's place in the palette, if not its own number
    progress: tuple[int, ...] = ()  # in a race, how many lights each seat has earned
    lights_are_seats: bool = False
    lights_are_tiles: bool = False  # or else an LED at each tile shows `tiles`
    effect: Effect | None = None
    effect_age: float = 0.0
    gone: tuple[int, ...] = ()  # the seats that have been left, and show nothing
    offered: frozenset[int] = frozenset()  # the open tiles that OK would close
    resend_at: float = float("-inf")  # when this rises, every flap gets its pulse again
