"""What is learnt into the picture of the empty tray, and what is not."""

import cv2
import numpy as np
import pytest

from dicevision import Die, Tray
from dicevision.tracking.grid import Grid
from dicevision.tracking.overview import Overview

SHAPE, SIDE, RATE = (160, 200, 3), 8, 4
IN_THE_SHADOW = Die(1, 30, 80, SIDE, 1)


def felt(shadow=0.0):
    """With the left third so much darker, and a soft edge to that."""
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 25, SHAPE[:2]), (0, 0), 1.2)
    light = 1 - shadow * np.interp(np.arange(SHAPE[1]), (55, 80), (1, 0))
    return (((grain + 130) * light)[..., None] * (0.5, 1, 0.4)).astype(np.uint8)


def tray_shows_after(*spells):
    """Each spell is seconds and a shadow. They come after ten seconds of plain felt."""
    overview, now = Overview(Grid(SHAPE, Tray()), felt(), 0), 0
    for seconds, shadow in [(10, 0), *spells]:
        cells = felt(shadow)
        for _ in range(round(seconds * RATE)):
            now += 1 / RATE
            overview.update(cells, [], SIDE, now)
            overview.learn([], now, dice_covered=False)
    return overview.plain_tray_round(IN_THE_SHADOW, []) > 0.9


@pytest.mark.parametrize(("seconds", "learnt"), [(1, False), (3, True)])
def test_a_soft_shadow_is_learnt_only_if_it_stays(seconds, learnt):
    assert tray_shows_after((seconds, 0.3)) == learnt


def test_a_shadow_that_deepens_by_small_steps_is_not_learnt_by_them():
    assert not tray_shows_after((0.3, 0.1), (0.3, 0.2), (0.3, 0.3))


@pytest.mark.parametrize(
    ("colour", "tells"), [((60, 120, 40), True), ((40, 30, 160), True), ((100, 150, 200), False)]
)
def test_the_floor_s_colour_tells_it_from_a_hand_unless_it_is_that_of_skin(colour, tells):
    overview = Overview(Grid(SHAPE, Tray()), np.full(SHAPE, colour, np.uint8), 0)
    assert overview.tray_colour_round(IN_THE_SHADOW) == tells


def wood(shaded=None):
    """Coarse of grain, and of the hue of skin. A sharp shadow leaves that share of the light."""
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 25, SHAPE[:2]), (0, 0), 1.2)
    light = np.ones(SHAPE[:2])
    light[40:120, :70] = shaded or 1
    return (((grain + 190) * light)[..., None] * (0.5, 0.75, 1)).astype(np.uint8)


def hands_after(*spells):
    """Each spell is seconds and the light that a shadow leaves."""
    overview, now = Overview(Grid(SHAPE, Tray()), wood(), 0), 0
    for seconds, light in [(10, None), *spells]:
        for _ in range(round(seconds * RATE)):
            now += 1 / RATE
            overview.update(wood(light), [], SIDE, now)
            overview.learn([], now, dice_covered=False)
    return len(overview.things.hands)


def test_the_gap_that_a_learnt_shadow_leaves_is_no_hand():
    """The first shadow is taken for what lies beneath the second, so neither memory helps."""
    assert hands_after((3, 0.3), (3, 0.5), (0.75, None)) == 0


def test_a_shadow_that_has_just_come_is_not_mended_away():
    assert hands_after((0.75, 0.3)) == 1


def test_a_die_that_rolled_through_a_search_is_searched_for_when_it_stops():
    def with_a_die(column):
        cells = felt()
        cells[76:84, column : column + SIDE] = 240
        return cells

    overview = Overview(Grid(SHAPE, Tray()), felt(), 0)
    overview.update(with_a_die(100), [], SIDE, 0.1)
    overview.mark_searched(np.full(SHAPE[:2], 255, np.uint8))
    overview.update(with_a_die(100), [], SIDE, 0.2)
    assert overview.settled_things([])[76:84, 100:108].any()
