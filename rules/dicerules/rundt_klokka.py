"""Rundt klokka (Around the Clock): hit 1 to 12 in order."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from dicerules.game import Dice, Game, seated

HOURS = 12


def hours_hit(needed: int, dice: Dice, *, both_dice: bool) -> int:
    if both_dice and sorted(dice) == [needed, needed + 1]:
        return 2
    return int(needed in dice or needed == sum(dice))


@dataclass(frozen=True, kw_only=True)
class RundtKlokka(Game):
    name = "rundt-klokka"
    title = "Rundt klokka"
    fewest_players = 2

    extra_throw: bool
    both_dice: bool
    done: tuple[int, ...]  # the hours that each seat has hit

    @classmethod
    def start(
        cls, players: Iterable[str], *, extra_throw: bool = False, both_dice: bool = False
    ) -> Self:
        names = seated(players, cls.fewest_players)
        return cls(
            players=names, extra_throw=extra_throw, both_dice=both_dice, done=(0,) * len(names)
        )

    @property
    def rules(self) -> dict[str, object]:
        return {"extra_throw": self.extra_throw, "both_dice": self.both_dice}

    def outcome(self, before: Self) -> dict[str, object]:
        seat = before.seat or 0
        return {"hit": list(range(before.done[seat] + 1, self.done[seat] + 1))}

    def _after_throw(self, seat: int, dice: Dice) -> Self:
        hits = hours_hit(self.done[seat] + 1, dice, both_dice=self.both_dice)
        done = (*self.done[:seat], self.done[seat] + hits, *self.done[seat + 1 :])
        if done[seat] == HOURS:
            return replace(self, done=done, seat=None, winning_seats=(seat,))
        again = hits and self.extra_throw
        return replace(self, done=done, seat=seat if again else (seat + 1) % len(self.players))

    def _details(self) -> dict[str, object]:
        return {"done": dict(zip(self.players, self.done, strict=True))}
