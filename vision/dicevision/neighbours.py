"""How dice can and cannot lie beside each other."""

import itertools
import math
from collections.abc import Iterator

from dicevision.finder import Spot
from dicevision.reading import Die

_ASSUMED_SCORE = 0.78  # in place of the finder's, for a place beside a block of dice
_FORESHORTENED = 0.88  # of a top's size, below which a face beside it may be that die's side


def lies_on(other: Die | Spot, die: Die) -> bool:
    """Whether `other` lies on this die: its top again, one of its pips, or one of its sides."""
    reach = 0.55 * max(die.size, min(other.size, 1.5 * die.size))
    # Where pixels are not square, a side can lie further out than half way down to the foot.
    depths = (0, 0.5, 0.85) if other.size < _FORESHORTENED * die.size else (0, 0.5)
    return any(
        math.hypot(
            other.x - die.x - die.foot[0] * die.size * depth,
            other.y - die.y - die.foot[1] * die.size * depth,
        )
        < reach
        for depth in depths
    )


def places_in_block(dice: list[Die]) -> Iterator[Spot]:
    """The places next to each pair of dice that lie face to face."""
    for a, b in itertools.permutations(dice, 2):
        x, y = b.x - a.x, b.y - a.y
        if a.sure and 0.85 < math.hypot(x, y) / a.size < 1.12 and abs(b.size / a.size - 1) < 0.15:
            for right, down in ((-x, -y), (y, -x), (-y, x)):
                yield Spot(a.x + right, a.y + down, a.size, _ASSUMED_SCORE)
