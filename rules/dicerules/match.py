"""A game together with the way there, which is what undo needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from dicerules.game import Dice, Game, RuleError


# Compared by identity: a long game is too deep to compare link by link.
@dataclass(frozen=True, eq=False)
class Match:
    """Each method returns a new match, or raises `RuleError`."""

    game: Game
    before: "Match | None" = field(default=None, repr=False)
    dice: Dice = ()  # the last move, if that was a throw
    moves: int = 0  # the throws and closes that led here

    @property
    def last_throw(self) -> "Match | None":
        """The match just after the latest throw."""
        return self if self.dice else self.before

    def steps(self) -> list[tuple[Game, "Match"]]:
        """For each move from the first: the game before it, and the match after it."""
        steps, match = [], self
        while match.before:
            steps.append((match.before.game, match))
            match = match.before
        return steps[::-1]

    def throw(self, dice: Iterable[int]) -> "Match":
        dice = tuple(dice)
        return Match(self.game.throw(dice), self, dice, self.moves + 1)

    def close(self, tiles: Iterable[int]) -> "Match":
        return Match(self.game.close(tiles), self, moves=self.moves + 1)

    def undo(self) -> "Match":
        """Take back one close, or one throw together with what it closed by itself."""
        if self.before is None:
            raise RuleError("There is nothing to undo: the game has just begun.")
        return self.before

    def fix(self, dice: Iterable[int]) -> "Match":
        """Replace the latest throw, and drop a close that followed it."""
        if self.last_throw is None:
            raise RuleError("There is no throw to fix yet: throw the dice first.")
        return self.last_throw.undo().throw(dice)
