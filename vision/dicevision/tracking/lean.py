"""Tells a leaning die from a flat one that is seen from the side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dicevision.arrays import Array, quantile
from dicevision.reading import Die

_ERROR = 0.06  # of the reader's `foot`, in sides
_MARGIN = 0.13  # over what is usual at this table, is too much
_REMEMBERED = 24  # dice


@dataclass(frozen=True)
class LeanModel:
    """A flat die's foot lies at `offset + slope * place`, which is fitted to dice seen before.

    The foot is where the die's bottom face is seen, from its top. The offset is the camera's
    tilt, and the slope its width of view.
    """

    shape: tuple[int, int] = (1, 1)  # the picture's height and width
    flat: tuple[tuple[float, float, float, float], ...] = ()  # each die's x, y and foot
    usual: tuple[float, ...] = ()  # how much dice have seemed to lean

    def after(self, dice: Sequence[Die], *, leaning: bool) -> "LeanModel":
        """The model, having learnt from dice that were counted or were taken to be `leaning`."""
        leans = self.leans(dice)
        if leaning:
            # Record the smallest lean, so that one tilted die cannot raise the limit.
            return replace(self, usual=(*self.usual, *[min(leans)] * len(leans))[-_REMEMBERED:])
        return replace(self.with_flat(dice), usual=(*self.usual, *leans)[-_REMEMBERED:])

    def with_flat(self, dice: Sequence[Die]) -> "LeanModel":
        """The model, having learnt where these flat dice have their feet."""
        flat = (*self.flat, *((die.x, die.y, *die.foot) for die in dice))
        return replace(self, flat=flat[-_REMEMBERED:])

    @property
    def limit(self) -> float:
        """The most that a flat die seems to lean. It is more where the sides are hard to see."""
        return quantile([*self.usual, *[0.05] * 4], 0.75) + _MARGIN

    def leans(self, dice: Sequence[Die]) -> list[float]:
        """How far each die's foot lies from a flat die's, beyond what is uncertain about that."""
        rows = np.array([*self.flat, *((die.x, die.y, *die.foot) for die in dice)])
        terms, feet = self._terms(rows[:, 0], rows[:, 1]), rows[:, 2:]
        # Bayesian least squares, from a camera that looks roughly down with an ordinary lens.
        prior = np.diag(1 / np.array([0.4, 0.4, 0.5]) ** 2)
        leans = []
        for index in range(len(self.flat), len(rows)):
            others, their_feet = (
                np.delete(terms, index, 0).reshape(-1, 3),
                np.delete(feet, index, 0),
            )
            spread = np.linalg.inv(prior + others.T @ others / _ERROR**2)
            fit = spread @ (prior @ (0, 0, -1.1) + others.T @ their_feet.ravel() / _ERROR**2)
            surprise = np.linalg.norm(feet[index] - terms[index] @ fit)
            leans.append(
                float(surprise - np.sqrt(np.trace(terms[index] @ spread @ terms[index].T)))
            )
        return leans

    def _terms(self, x: Array, y: Array) -> Array:
        """For each place, the 2 x 3 matrix that turns offset and slope into a foot."""
        height, width = self.shape
        terms = np.tile(np.eye(2, 3), (len(x), 1, 1))
        terms[:, 0, 2], terms[:, 1, 2] = x / width - 0.5, (y - height / 2) / width
        return terms
