"""What this table's dice look like."""

from collections import deque
from dataclasses import replace

import numpy as np

from dicevision.arrays import quantile
from dicevision.reading import Die
from dicevision.tracking import limits
from dicevision.tracking.pose import Colour, Sighting, from_edge

_DEPTHS = (0.5, 0.7, 1, 1.4, 2)


class OwnDice:
    """Their size and colours, learnt from those that have lain on its tray."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._shape = shape
        self._guess = (shape[0] * shape[1]) ** 0.5 / 22  # as under a camera over a 25 cm tray
        self._sizes: deque[float] = deque(maxlen=12)
        self._colours: deque[Colour] = deque(maxlen=36)
        self.size: float | None = None  # in pixels
        self._largest = np.inf

    @property
    def likely_size(self) -> float:
        return self.size or self._guess

    def learn(self, sighting: Sighting, *, rolled: bool) -> None:
        die = sighting.die
        if die.sure:
            self._sizes.append(die.size)
            self.size, self._largest = quantile(self._sizes, 0.5), quantile(self._sizes, 0.8)
        if die.sure and (die.value > 1 or rolled):
            self._colours.append(sighting.colour)

    def vet(self, sighting: Sighting, *, rolled: bool) -> Sighting:
        """The sighting, less sure if it is unlike our dice in a way that misleads the reader."""
        die = sighting.die
        if not (rolled and die.sure) and self._is_a_toy(sighting):
            thing = replace(die, size=self.likely_size, sure=False)
            return replace(sighting, die=thing, is_die=False)
        if self._is_part_of_a_face(die):
            return replace(sighting, die=replace(die, sure=False))
        return sighting

    def looks_lifted(self, die: Die) -> bool:
        return die.size > limits.LIFTED * self._largest

    def _is_a_toy(self, sighting: Sighting) -> bool:
        """Any toy with a stud or a spot reads as a one, so it must roll or be our dice's colour."""
        if sighting.die.value > 1 or len(self._colours) < limits.KNOWN_DICE:
            return False
        # Gloss and white pips make a colour paler or deeper, and light changes all three alike.
        ours = np.multiply.outer(_DEPTHS, self._colours)
        return bool(np.ptp(ours - sighting.colour, axis=-1).min() >= limits.OTHER_TINT)

    def _is_part_of_a_face(self, die: Die) -> bool:
        """Half a two is a small one, and the other half may lie outside the picture."""
        lacking = (self.size or die.size) / die.size - 1
        return lacking > limits.PART and from_edge(die, self._shape) < limits.EDGE + lacking
