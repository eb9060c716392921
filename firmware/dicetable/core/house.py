"""What is fixed about one table."""

from dataclasses import dataclass

from dicetable.core.menu import Option


@dataclass(frozen=True)
class House:
    names: tuple[str, ...] = ()  # a default name for each seat that the table has
    games: tuple[Option, ...] = ()  # for the button menu; with none, there is no menu
    hands_over: bool = False  # whether a turn that ends waits, so that no one throws for the next
