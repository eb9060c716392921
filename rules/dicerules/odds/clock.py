"""Rundt klokka has no choices, so its odds follow from the dice alone."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import fsum, prod

from dicerules.rundt_klokka import HOURS, RundtKlokka, hours_hit

_NEGLIGIBLE = 1e-17  # below what a float can add to a chance


def _ways(done: int, both_dice: bool) -> Counter[int]:
    """In how many of 36 throws a player hits no hour, one or two."""
    throws = product(range(1, 7), repeat=2)
    return Counter(hours_hit(done + 1, dice, both_dice=both_dice) for dice in throws)


def hit_chance(done: int) -> Fraction:
    return 1 - Fraction(_ways(done, both_dice=False)[0], 36)


def expected_turns(game: RundtKlokka) -> Fraction:
    """For one player to get round."""
    # Throws that end a turn, but for the winning one where hits do not.
    ending = dict.fromkeys((HOURS, HOURS + 1), Fraction(game.extra_throw))
    for done in reversed(range(HOURS)):
        ways = _ways(done, game.both_dice)
        after_hits = ways[1] * ending[done + 1] + ways[2] * ending[done + 2]
        ending[done] = ((ways[0] if game.extra_throw else 36) + after_hits) / (36 - ways[0])
    return ending[0]


@cache
def _unfinished(extra_throw: bool, both_dice: bool) -> list[list[float]]:
    """For each number of turns and of hours done: the chance of still not being round."""
    ways = [_ways(done, both_dice) for done in range(HOURS)]
    rows = [[1.0] * HOURS + [0.0, 0.0]]
    while rows[-1][0] > _NEGLIGIBLE:
        last, row = rows[-1], [0.0] * (HOURS + 2)
        after_hit = row if extra_throw else last
        for done in reversed(range(HOURS)):
            miss, one, two = ways[done][0], ways[done][1], ways[done][2]
            row[done] = (
                miss * last[done] + one * after_hit[done + 1] + two * after_hit[done + 2]
            ) / 36
        rows.append(row)
    return rows


def win_chances(game: RundtKlokka) -> list[float]:
    """For each seat. A player wins in the turn that takes them round, if all others are not."""
    seats = range(len(game.players))
    if game.seat is None:
        return [float(seat in game.winning_seats) for seat in seats]
    order = [*seats[game.seat :], *seats[: game.seat]]
    rows = _unfinished(game.extra_throw, game.both_dice)

    def chance(seat: int) -> float:
        place, own = order.index(seat), game.done[seat]
        ahead = [game.done[other] for other in order[:place]]
        behind = [game.done[other] for other in order[place + 1 :]]
        return fsum(
            (before[own] - after[own])
            * prod(map(after.__getitem__, ahead))
            * prod(map(before.__getitem__, behind))
            for before, after in pairwise(rows)
        )

    return [chance(seat) for seat in seats]
