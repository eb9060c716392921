"""Rundt klokka has no choices, so its odds follow from the dice alone."""

from collections import Counter
from fractions import Fraction
from functools import cache

from dicerules.odds.race import NEGLIGIBLE, THROWS, Unfinished, race_chances, race_turns
from dicerules.rundt_klokka import RundtKlokka, hours_hit


def _ways(done: int, both_dice: bool) -> Counter[int]:
    """In how many of 36 throws a player hits no hour, one or two."""
    return Counter(hours_hit(done + 1, dice, both_dice=both_dice) for dice in THROWS)


def hit_chance(done: int) -> Fraction:
    return 1 - Fraction(_ways(done, both_dice=False)[0], 36)


def expected_turns(game: RundtKlokka) -> Fraction:
    """For one player to get round."""
    # Throws that end a turn, but for the winning one where hits do not.
    ending = dict.fromkeys((game.hours, game.hours + 1), Fraction(game.extra_throw))
    for done in reversed(range(game.hours)):
        ways = _ways(done, game.both_dice)
        after_hits = ways[1] * ending[done + 1] + ways[2] * ending[done + 2]
        ending[done] = ((ways[0] if game.extra_throw else 36) + after_hits) / (36 - ways[0])
    return ending[0]


@cache
def _unfinished(extra_throw: bool, both_dice: bool, hours: int) -> list[Unfinished]:
    """For each number of hours done."""
    ways = [_ways(done, both_dice) for done in range(hours)]
    rows = [[1.0] * hours + [0.0, 0.0]]
    while rows[-1][0] > NEGLIGIBLE:
        last, row = rows[-1], [0.0] * (hours + 2)
        after_hit = row if extra_throw else last
        for done in reversed(range(hours)):
            miss, one, two = ways[done][0], ways[done][1], ways[done][2]
            row[done] = (
                miss * last[done] + one * after_hit[done + 1] + two * after_hit[done + 2]
            ) / 36
        rows.append(row)
    return list(zip(*rows, strict=True))


def win_chances(game: RundtKlokka) -> list[float]:
    """For each seat."""
    unfinished = _unfinished(game.extra_throw, game.both_dice, game.hours)
    return race_chances(game, [unfinished[done] for done in game.done])


def expected_throws(game: RundtKlokka) -> float:
    """In a whole new game. Extra throws change little but their order, and are left out."""
    unfinished = _unfinished(False, game.both_dice, game.hours)
    return race_turns([unfinished[done] for done in game.done])
