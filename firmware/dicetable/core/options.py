"""How one table is set up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from dicetable.core.events import Help, Voice
from dicetable.core.journal import Position
from dicetable.core.menu import Option


@dataclass(frozen=True)
class TableOptions:
    names: tuple[str, ...] = ()  # a default name for each seat that the table has
    # The games to offer after a position. With None, it plays only one game and its rematches.
    new_games: Callable[[Position | None], Sequence[Option]] | None = None
    hands_over: bool = False  # whether a turn that ends waits, so that no one throws for the next
    throw_hands_over: bool = False  # or else only OK does
    # These are as the table starts. The state has them from then on.
    has_buttons: bool = True
    voice: Voice = field(default_factory=Voice)
    help: Help = Help.AT_ONCE
