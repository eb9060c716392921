"""What all games have in common."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

Dice = tuple[int, ...]
Tiles = tuple[int, ...]

MOST_PLAYERS = 8
LONGEST_NAME = 24


class RuleError(ValueError):
    """A move or a setting that the rules refuse. The message says why, and what to do."""


def _checked_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise RuleError("A player's name is empty: give every player a name.")
    if len(name) > LONGEST_NAME:
        raise RuleError(f"A player's name is over {LONGEST_NAME} letters long: shorten it.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise RuleError(f"The name {name!r} has a character that cannot be shown: leave it out.")
    return name


def seated(players: Iterable[str], fewest: int) -> tuple[str, ...]:
    """The players' names, tidied and checked."""
    if isinstance(players, str):
        raise RuleError("The players are one piece of text: give a list of names.")
    names = tuple(_checked_name(name) for name in players)
    if not fewest <= len(names) <= MOST_PLAYERS:
        raise RuleError(f"This game takes {fewest} to {MOST_PLAYERS} players, not {len(names)}.")
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise RuleError(f"Two players are called {name}: give each a different name.")
    return names


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """One moment of a game. A move returns the next one, or raises `RuleError`."""

    name: ClassVar[str]
    title: ClassVar[str]
    fewest_players: ClassVar[int]

    players: tuple[str, ...]
    seat: int | None = 0  # whose turn it is; None when the game is over
    winning_seats: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return self.seat is None

    @property
    def turn(self) -> str | None:
        return None if self.seat is None else self.players[self.seat]

    @property
    def winners(self) -> list[str]:
        return [self.players[seat] for seat in self.winning_seats]

    @property
    def choices(self) -> tuple[Tiles, ...]:
        """The sets of tiles to choose between, while the game waits for a `close`."""
        return ()

    @property
    def dice_due(self) -> tuple[int, ...]:
        """How many dice may be thrown now."""
        return () if self.over or self.choices else (2,)

    @property
    def changes_hands(self) -> bool:
        """Whether the last move ended a turn in which a player throws until told to stop."""
        return False

    @property
    @abstractmethod
    def rules(self) -> dict[str, object]:
        """The options that the game was started with."""

    def throw(self, dice: Iterable[int]) -> Self:
        seat, dice = self._seat_to_move(), tuple(dice)
        if self.choices:
            raise RuleError(f"{self.turn} must close tiles before the next throw.")
        for die in dice:
            if type(die) is not int or not 1 <= die <= 6:
                raise RuleError(f"A die shows 1 to 6, not {die!r}.")
        if len(dice) not in self.dice_due:
            due = "One die or two are" if 1 in self.dice_due else "Two dice are"
            raise RuleError(f"{due} due, not {len(dice)}.")
        return self._after_throw(seat, dice)

    def close(self, tiles: Iterable[int]) -> Self:
        raise RuleError(f"{self.title} has no tiles to close: throw the dice.")

    def summary(self) -> dict[str, object]:
        """The state as plain data."""
        return {"game": self.name, "turn": self.turn, **self._details(), "winners": self.winners}

    @abstractmethod
    def outcome(self, before: Self) -> dict[str, object]:
        """What the move from `before` did, as plain data."""

    def _seat_to_move(self) -> int:
        if self.seat is None:
            raise RuleError("The game is over: undo the last move, or start a new game.")
        return self.seat

    @abstractmethod
    def _after_throw(self, seat: int, dice: Dice) -> Self: ...

    @abstractmethod
    def _details(self) -> dict[str, object]: ...
