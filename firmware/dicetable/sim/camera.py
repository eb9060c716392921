"""The simulator's camera, in real time."""

import time

import numpy as np

from dicetable.sim.looks import make_look
from dicetable.sim.player import Player
from dicetable.sim.stage import Stage
from dicevision.frames import Frame

_RATE = 30


class SimulatedCamera:
    """A camera above a tray in which a pretend player throws when told to."""

    def __init__(self, seed: int | None, size: tuple[int, int] = (640, 480)) -> None:
        sensor, chance = map(np.random.default_rng, np.random.SeedSequence(seed).spawn(2))
        self._stage = Stage(make_look(sensor, size, varied=False), sensor, dice=2)
        self._player = Player(self._stage, chance)
        for die in (0, 1):
            self._player.put(die, self._player.cube(die, self._player.free_place()))
        self._last_frame = 0.0
        self.busy_until = time.monotonic() + 0.5

    def throw(self, dice: int) -> None:
        """Pick up what lies there and throw, as soon as the last throw has been read."""
        player = self._player
        player.now = max(time.monotonic(), self.busy_until)
        player.clear()
        rested = player.throw(dict.fromkeys(range(dice)))
        self.busy_until = rested + (0.6 if dice == 2 else 2.2)

    def read(self) -> Frame:
        time.sleep(max(0, self._last_frame + 1 / _RATE - time.monotonic()))
        self._last_frame = time.monotonic()
        return Frame(self._last_frame, self._stage.picture(self._last_frame))

    def close(self) -> None:
        pass  # it holds nothing
