"""Everything that can be put on the table's queue."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from dicerules import Dice, Game
from dicevision import Doubt, Status


class Origin(StrEnum):
    CAMERA = "camera"
    BUTTON = "button"
    TYPED = "typed"
    SIMULATED = "simulated"


class Button(StrEnum):
    NEXT = "next"
    OK = "ok"
    UNDO = "undo"


class Part(IntEnum):
    """The number is how often the buzzer sounds for a fault."""

    CAMERA = 1
    SERVOS = 2
    STRIP = 3
    BUTTONS = 4


@dataclass(frozen=True)
class Throw:
    dice: Dice
    sure: bool = True


@dataclass(frozen=True)
class Close:
    tiles: tuple[int, ...]


@dataclass(frozen=True)
class Fix:
    dice: Dice


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class HandOver:
    pass


@dataclass(frozen=True)
class Start:
    game: Game


Move = Throw | Close | Fix | Undo | HandOver | Start


@dataclass(frozen=True)
class Played:
    move: Move
    origin: Origin


@dataclass(frozen=True)
class Sighted:
    """A throw from a live camera, which the table may have to ask about."""

    dice: Dice
    number: int
    doubt: Doubt | None
    origin: Origin


@dataclass(frozen=True)
class Pressed:
    button: Button
    held: bool = False


@dataclass(frozen=True)
class TilePressed:
    tile: int


@dataclass(frozen=True)
class Fault:
    """A part is down, or with an empty `trouble`, back."""

    part: Part
    trouble: str
    stuck: tuple[Button | int, ...] = ()


@dataclass(frozen=True)
class Watching:
    """What a live camera is doing, and what is wrong if it needs help."""

    status: Status
    trouble: str = ""


@dataclass(frozen=True)
class Unusable:
    """A line or a photo that could not be made into a move."""

    reason: str


@dataclass(frozen=True)
class Stop:
    pass


Event = Played | Sighted | Pressed | TilePressed | Fault | Watching | Unusable | Stop
