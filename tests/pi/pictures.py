"""Rendered frames for a board's cameras."""

from functools import cache

import numpy as np

from dicetable.sim.looks import make_look
from dicetable.sim.player import SimulatedPlayer
from dicetable.sim.stage import Stage


@cache
def tray_with(*dice):
    """The same tray each time, with these dice at places of their own."""
    look = make_look(np.random.default_rng(0), (640, 360), varied=False, dice_high=11)
    chance = np.random.default_rng([1, *dice])
    player = SimulatedPlayer(Stage(look, np.random.default_rng(0), len(dice)), chance)
    for die, value in enumerate(dice):
        player.put(die, player.cube(die, player.free_place(np.zeros(2), (1, 4)), value))
    return player.stage.picture(1)
