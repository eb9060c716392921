"""Weighs several looks at one spot."""

import numpy as np

from dicevision.faces import Look
from dicevision.pips import form_face
from dicevision.reading import Die

_SURE = 0.9  # of the value, given that it is a die
_SURELY_A_DIE = 0.75
_STANDS_OUT = 3  # times the chance of the next value


def verdict(looks: list[Look], odds: float) -> tuple[Die, float]:
    """The best guess, and the chance that it is a die at all."""
    chances = np.mean([look.chances for look in looks], axis=0)
    value, second, third = (np.argsort(-chances[1:])[:3] + 1).tolist()
    shaped = [
        look for look in looks if look.chances[0] < 0.99 and form_face(look.pips(value), value)
    ]
    chances[1:] *= odds * (2 if shaped else 0.3)
    chances /= chances.sum()
    chance = float(1 - chances[0])
    best = (shaped or looks)[-1]
    foot = np.mean([look.foot for look in looks], axis=0)
    die = Die(
        value,
        *best.spot[:3],
        confidence=float(chances[value]),
        sure=bool(chances[value] > _SURE * chance and chance > _SURELY_A_DIE and best.hidden < 0.5)
        and len(shaped) * 2 >= len(looks),
        pips=tuple((float(x), float(y)) for x, y in best.pips(value)),
        foot=(float(foot[0]), float(foot[1])),
        runner_up=second if chances[second] > _STANDS_OUT * chances[third] else None,
    )
    return die, chance


def is_presentable(maybe: Die) -> bool:
    return maybe.confidence > 0.15 and form_face(np.array(maybe.pips).reshape(-1, 2), maybe.value)
