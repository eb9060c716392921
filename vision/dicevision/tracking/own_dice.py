"""What this table's dice look like."""

from collections import deque
from dataclasses import replace

import numpy as np

from dicevision.arrays import quantile
from dicevision.reading import Die
from dicevision.tracking import limits
from dicevision.tracking.pose import Colour, Sighting

_DEPTHS = (0.5, 0.7, 1, 1.4, 2)


class OwnDice:
    """Their size and colours, learnt from those that have lain on its tray."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._guess = (shape[0] * shape[1]) ** 0.5 / 22  # as under a camera over a 25 cm tray
        self._sizes: deque[float] = deque(maxlen=12)
        self._colours: deque[Colour] = deque(maxlen=36)
        self.size: float | None = None  # in pixels
        self._largest = np.inf

    @property
    def likely_size(self) -> float:
        return self.size or self._guess

    def learn(self, sighting: Sighting) -> None:
        die = sighting.die
        if die.sure:
            self._sizes.append(die.size)
            self.size, self._largest = quantile(self._sizes, 0.5), quantile(self._sizes, 0.8)
        if die.sure and die.value > 1:
            self._colours.append(sighting.colour)

    def vet(self, sighting: Sighting) -> Sighting:
        """Any toy with a stud or a spot reads as a one, so a one must have our dice's colour."""
        if sighting.die.value > 1 or len(self._colours) < limits.KNOWN_DICE:
            return sighting
        # Gloss and white pips make a colour paler or deeper, and light changes all three alike.
        ours = np.multiply.outer(_DEPTHS, self._colours)
        if np.ptp(ours - sighting.colour, axis=-1).min() < limits.OTHER_TINT:
            return sighting
        thing = replace(sighting.die, size=self.likely_size, sure=False)
        return replace(sighting, die=thing, is_die=False)

    def looks_lifted(self, die: Die) -> bool:
        return die.size > limits.LIFTED * self._largest
