"""Femti (Fifty): only doubles score, and the first to 50 wins."""

from dataclasses import dataclass, replace
from typing import Any, Self

from dicerules.game import Dice, Game, with_latecomer, with_value

GOAL = 50
STEP = 5  # every throw scores a multiple of this


def total_after(total: int, dice: Dice, head_start: int = 0) -> int:
    match dice:
        case (3, 3):
            return head_start
        case (6, 6):
            return total + 25
        case (first, second) if first == second:
            return total + 5
        case _:
            return total


@dataclass(frozen=True, kw_only=True)
class Femti(Game):
    name = "femti"
    title = "Femti"
    fewest_players = 2

    totals: tuple[int, ...]

    @property
    def most_head_start(self) -> int:
        return GOAL - 1

    def outcome(self, before: Self) -> dict[str, object]:
        seat = before.seat or 0
        return {"score": self.totals[seat] - before.totals[seat], "total": self.totals[seat]}

    @classmethod
    def _opening(cls, seats: int, rules: dict[str, Any]) -> dict[str, Any]:
        return {"totals": (0,) * seats}

    def _at_head_starts(self) -> Self:
        return replace(self, totals=self.head_starts)

    def _after_throw(self, seat: int, dice: Dice) -> Self:
        total = total_after(self.totals[seat], dice, self.head_start_of(seat))
        totals = with_value(self.totals, seat, total)
        if total >= GOAL:
            return replace(self, totals=totals, seat=None, winning_seats=(seat,))
        return replace(self, totals=totals, seat=self._seat_after(seat))

    def _with_new_seat(self) -> Self:
        return replace(self, totals=with_latecomer(self, self.totals))

    def _details(self) -> dict[str, object]:
        return {"totals": dict(zip(self.players, self.totals, strict=True))}
