"""Tells a leaning die from a flat one that is seen from the side."""

from collections import deque

import numpy as np

from dicevision.arrays import Array
from dicevision.reading import Die

_ERROR = 0.07  # of the reader's `foot`, in face sides
_LEAST_LEAN = 0.22  # about 13 degrees


class Lean:
    """A flat die's foot lies at `offset + slope * place`, which is learnt from dice seen before.

    The offset is the camera's tilt, and the slope its width of view.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._height, self._width = shape[:2]
        self._flat: deque[Die] = deque(maxlen=24)

    def learn(self, dice: list[Die]) -> None:
        self._flat.extend(dice)

    def any_leans(self, dice: list[Die]) -> bool:
        return any(
            self._leans(die, [*self._flat, *(other for other in dice if other is not die)])
            for die in dice
        )

    def _terms(self, die: Die) -> Array:
        x, y = die.x - self._width / 2, die.y - self._height / 2
        return np.array([[1, 0, x / self._width], [0, 1, y / self._width]])

    def _leans(self, die: Die, others: list[Die]) -> bool:
        # Bayesian least squares, from a camera that looks roughly down with an ordinary lens.
        precision = np.diag(1 / np.array([0.4, 0.4, 0.5]) ** 2)
        evidence = precision @ np.array([0, 0, -1.1])
        for other in others:
            terms = self._terms(other)
            precision = precision + terms.T @ terms / _ERROR**2
            evidence = evidence + terms.T @ other.foot / _ERROR**2
        spread, terms = np.linalg.inv(precision), self._terms(die)
        surprise = np.linalg.norm(die.foot - terms @ spread @ evidence)
        return bool(surprise > _LEAST_LEAN + 2 * np.sqrt(np.trace(terms @ spread @ terms.T)))
