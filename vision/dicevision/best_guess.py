"""Combines several looks at one spot into the best guess at a die."""

import numpy as np

from dicevision.faces import Look
from dicevision.pips import matches_layout
from dicevision.reading import Die

_SURE = 0.93  # of the value, given that it is a die
_SURELY_A_DIE = 0.85
_STANDS_OUT = 3  # times the chance of the next value
# The face reader's odds that a spot is a die are multiplied by
#     _PRIOR * finder's odds ** _FINDER_WEIGHT * best value's share ** _CLEAR_WEIGHT.
# The last factor is there because clutter looks like several values at once.
_PRIOR, _FINDER_WEIGHT, _CLEAR_WEIGHT = 0.02, 1.8, 3


def best_guess(looks: list[Look], boost: float) -> tuple[Die, float]:
    """The best guess, and the chance that it is a die at all.

    `boost` multiplies the odds of that, for what else is known to lie in the picture.
    """
    no_die, *values = (np.add.reduce([look.chances for look in looks]) / len(looks)).tolist()
    value, second, third, *_ = sorted(range(1, 7), key=lambda face: -values[face - 1])
    well_formed = [
        look for look in looks if look.chances[0] < 0.99 and matches_layout(look.pips(value), value)
    ]
    # The finder saw more of the surroundings, and the pips' pattern is a check of its own.
    score = looks[0].spot.score
    of_value = max(values) / (sum(values) + 1e-12)
    odds = _PRIOR * boost * (score / (1.001 - score)) ** _FINDER_WEIGHT
    odds *= (2 if well_formed else 0.3) * of_value**_CLEAR_WEIGHT
    chance = odds * sum(values) / (odds * sum(values) + no_die + 1e-12)
    best = (well_formed or looks)[-1]
    x, y = (sum(look.foot[axis] for look in looks) / len(looks) for axis in (0, 1))
    die = Die(
        value,
        *best.spot[:3],
        confidence=chance * of_value,
        sure=of_value > _SURE
        and chance > _SURELY_A_DIE
        and best.unreadable < 0.5
        and len(well_formed) * 2 >= len(looks),
        pips=tuple(map(tuple, best.pips(value).tolist())),
        foot=(x, y),
        runner_up=second if values[second - 1] > _STANDS_OUT * values[third - 1] else None,
    )
    return die, chance
