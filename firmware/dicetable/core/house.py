"""What is fixed about one table."""

from dataclasses import dataclass, field

from dicetable.core.events import Voice
from dicetable.core.menu import Option


@dataclass(frozen=True)
class House:
    names: tuple[str, ...] = ()  # a default name for each seat that the table has
    games: tuple[Option, ...] = ()  # for the button menu; with none, there is no menu
    hands_over: bool = False  # whether a turn that ends waits, so that no one throws for the next
    throw_hands_over: bool = False  # or else only OK does
    voice: Voice = field(default_factory=Voice)  # at the start
