"""Tells a leaning die from a flat one that is seen from the side."""

from collections import deque

import numpy as np

from dicevision.arrays import Array, quantile
from dicevision.reading import Die
from dicevision.tracking.reports import Doubt

_ERROR = 0.06  # of the reader's `foot`, in face sides
_SUSPECT = 0.1  # is worth a closer look
_MARGIN = 0.13  # over what is usual at this table, is too much


class Lean:
    """A flat die's foot lies at `offset + slope * place`, which is learnt from dice seen before.

    The offset is the camera's tilt, and the slope its width of view.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._height, self._width = shape[:2]
        self._flat: deque[Die] = deque(maxlen=24)
        self._lately: deque[float] = deque(maxlen=24)
        self._asked_about: list[Die] = []

    def learn(self, dice: list[Die]) -> None:
        self._flat.extend(dice)

    def note(self, dice: list[Die], doubt: Doubt | None) -> None:
        """Learn from a throw that was counted, or that was asked about for its lean."""
        leans = [self._of(die, dice) for die in dice]
        if doubt is None:
            self._lately.extend(leans)
            self.learn(dice)
        elif doubt is Doubt.LEANING:
            # Only what all the dice share is usual. One that leans must not excuse itself.
            self._lately.extend([min(leans)] * len(leans))
            self._asked_about = dice

    def is_suspect(self, die: Die, beside: list[Die]) -> bool:
        return self._of(die, beside) > _SUSPECT

    def any_leans(self, dice: list[Die]) -> bool:
        # Some dice hardly show their sides against some surfaces, and then all seem to lean a bit.
        usual = quantile([*self._lately, *[0.05] * 4], 0.75)
        leans = any(self._of(die, dice) > usual + _MARGIN for die in dice)
        return leans or dice == self._asked_about  # what they taught is for later throws

    def _terms(self, die: Die) -> Array:
        x, y = die.x - self._width / 2, die.y - self._height / 2
        return np.array([[1, 0, x / self._width], [0, 1, y / self._width]])

    def _of(self, die: Die, beside: list[Die]) -> float:
        """How far the die's foot lies from a flat die's, beyond what is uncertain about that."""
        # Bayesian least squares, from a camera that looks roughly down with an ordinary lens.
        precision = np.diag(1 / np.array([0.4, 0.4, 0.5]) ** 2)
        evidence = precision @ np.array([0, 0, -1.1])
        for other in [*self._flat, *(each for each in beside if each is not die)]:
            terms = self._terms(other)
            precision = precision + terms.T @ terms / _ERROR**2
            evidence = evidence + terms.T @ other.foot / _ERROR**2
        spread, terms = np.linalg.inv(precision), self._terms(die)
        surprise = np.linalg.norm(die.foot - terms @ spread @ evidence)
        return float(surprise - np.sqrt(np.trace(terms @ spread @ terms.T)))
