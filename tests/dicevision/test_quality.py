"""When a picture counts as softer than it was."""

import cv2
import numpy as np
import pytest

from dicevision.tracking.quality import Quality


def tray():
    cells = np.full((120, 160, 3), 40, np.uint8)
    cells[20:100, 30:130] = 110
    return cells


def refocusing():
    return cv2.GaussianBlur(tray(), (0, 0), 1.5)


def crossed_by_a_fast_die():
    die = np.zeros_like(tray())
    die[55:65, 70:85] = 140
    return cv2.add(tray(), cv2.GaussianBlur(die, (0, 0), 1.5))


@pytest.mark.parametrize(("picture", "soft"), [(refocusing, True), (crossed_by_a_fast_die, False)])
def test_a_picture_is_soft_only_if_its_own_edges_have_softened(picture, soft):
    quality = Quality()
    for now, cells in enumerate([tray(), tray(), picture()]):
        quality.judge(cells, 7, now / 5)
    assert quality.soft is soft
