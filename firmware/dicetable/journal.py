"""The append-only list of moves, and the position that follows from it."""

from dataclasses import dataclass

from dicerules import Game, Match
from dicetable.events import Close, Fix, HandOver, Move, Origin, Start, Throw, Undo


@dataclass(frozen=True)
class Entry:
    id: int
    time: float  # seconds since the epoch
    origin: Origin
    move: Move


@dataclass(frozen=True)
class Position:
    start: Game
    match: Match
    last: Move | None = None

    def after(self, move: Move) -> "Position":
        match move:
            case Throw(dice):
                played = self.match.throw(dice)
            case Close(tiles):
                played = self.match.close(tiles)
            case Fix(dice):
                played = self.match.fix(dice)
            case Undo():
                played = self.match.undo()
            case HandOver():
                played = self.match
            case Start(game):
                return Position(game, Match(game), move)
        return Position(self.start, played, move)

    @property
    def just_thrown(self) -> bool:
        return isinstance(self.last, Throw | Fix)


class Journal:
    """Undo and correction are entries too, so a throw keeps its first reading."""

    def __init__(self, start: Game) -> None:
        self.entries: list[Entry] = []
        self.position = Position(start, Match(start))

    def append(self, move: Move, origin: Origin, time: float) -> None:
        """A move that the rules refuse raises `RuleError` and leaves no trace."""
        self.position = self.position.after(move)
        self.entries.append(Entry(len(self.entries) + 1, time, origin, move))
