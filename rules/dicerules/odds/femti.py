"""Femti has no choices, so its odds follow from the dice alone. A place is a total over 5."""

from collections import Counter
from fractions import Fraction
from functools import cache

from dicerules.femti import GOAL, STEP, Femti, total_after
from dicerules.odds.race import NEGLIGIBLE, THROWS, Unfinished, race_chances

_PLACES = range(GOAL // STEP)
SCORE_CHANCE = Fraction(sum(total_after(0, dice) > 0 for dice in THROWS), 36)


def _ways(place: int, head_start: int = 0) -> Counter[int]:
    """In how many of 36 throws a player goes to each place that is short of the goal."""
    totals = (total_after(place * STEP, dice, head_start) for dice in THROWS)
    return Counter(total // STEP for total in totals if total < GOAL)


def expected_turns() -> Fraction:
    """For one player to reach the goal from 0."""
    # From each place: the turns until the goal or a fall to nought, and the chance of that fall.
    turns: dict[int, Fraction] = {}
    falls: dict[int, Fraction] = {}
    for place in reversed(_PLACES):
        ways = _ways(place)
        leaving = 36 - ways.pop(place)
        falling = ways.pop(0, 0)
        turns[place] = Fraction(36 + sum(turns[to] * ways[to] for to in ways), leaving)
        falls[place] = Fraction(falling + sum(falls[to] * ways[to] for to in ways), leaving)
    return turns[0] / (1 - falls[0])


@cache
def _unfinished(head_start: int) -> list[Unfinished]:
    """For each place of a player who falls back to that head start."""
    ways, rows = [_ways(place, head_start) for place in _PLACES], [[1.0] * len(_PLACES)]
    while (last := rows[-1])[0] > NEGLIGIBLE:
        rows.append([sum(last[to] * count for to, count in own.items()) / 36 for own in ways])
    return list(zip(*rows, strict=True))


def win_chances(game: Femti) -> list[float]:
    """For each seat."""
    places = (min(total // STEP, _PLACES[-1]) for total in game.totals)
    unfinished = [_unfinished(game.head_start_of(seat))[place] for seat, place in enumerate(places)]
    return race_chances(game, unfinished)
