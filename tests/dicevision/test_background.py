"""When the last calm frame proves that the tray is empty."""

import numpy as np
import pytest

from dicevision import Die, Tray
from dicevision.tracking.background import Background
from dicevision.tracking.grid import Grid
from dicevision.tracking.motion import Motion
from dicevision.tracking.records import Sighting

GRID = Grid((480, 640), Tray())
DIE = Die(1, 320, 240, 40, 0.99, sure=True)


def motion(time, die_at=None, hand_moves=False):
    levels = np.full((*GRID.shape, 3), 120, np.uint8)
    if die_at:
        levels[GRID.square(die_at, DIE.y, DIE.size)] = 200
    return Motion(time, levels, np.zeros(GRID.shape, np.uint8), hand_moves=hand_moves)


@pytest.fixture
def background():
    """A die has lain in the tray, and a hand has moved over it until second 2."""
    background = Background(GRID, motion(0, DIE.x), is_new_view=False)
    background.update(motion(1, DIE.x), (Sighting(DIE, 0),))
    background.update(motion(2, hand_moves=True), ())
    return background


def test_the_tray_is_empty_soon_after_a_hand_has_taken_the_die(background):
    assert background.update(motion(2.2), ()).now


def test_a_nudged_die_that_is_not_found_yet_has_not_left(background):
    assert not background.update(motion(2.1, DIE.x + DIE.size), ()).now


def test_a_die_that_is_found_just_after_a_hand_left_proves_that_the_start_was_empty():
    background = Background(GRID, motion(0), is_new_view=True)
    background.update(motion(1, hand_moves=True), ())
    assert background.update(motion(1.05, DIE.x), (Sighting(DIE, 0),)).at_start
