"""Paints what the dice lie on."""

import cv2
import numpy as np

from tests.kinds.faces import mottle

WIDTH, HEIGHT = 384, 288
_FELTS = ((55, 105, 40), (120, 65, 35), (45, 40, 125), (45, 45, 45), (150, 150, 150))
_PLAYERS = ((45, 45, 215), (70, 160, 40), (190, 105, 30), (50, 205, 240))


def table(rng, die_size):
    """Felt or wood."""
    if rng.random() < 0.65:
        colour, texture = rng.choice(_FELTS), mottle(rng, 120, 160, (WIDTH, HEIGHT))
    else:
        colour, texture = (95, 140, 185), mottle(rng, 60, 3, (WIDTH, HEIGHT))
    shade = 1 + rng.uniform(0, 0.08) * texture
    return cv2.convertScaleAbs(cv2.transform(shade, np.float32(colour)[:, None]))


def busy(rng, die_size):
    """A bright print of ellipses, strokes and words."""
    picture = np.full((HEIGHT, WIDTH, 3), 235, np.uint8)
    for _ in range(40):
        place, other = rng.integers(0, (WIDTH, HEIGHT), (2, 2)).tolist()
        colour, axes = rng.integers(70, 256, 3).tolist(), rng.integers(5, 60, 2).tolist()
        match rng.integers(3):
            case 0:
                cv2.ellipse(picture, place, axes, other[0], 0, 360, colour, -1, cv2.LINE_AA)
            case 1:
                cv2.line(picture, place, other, colour, axes[0] // 6 + 1, cv2.LINE_AA)
            case 2:
                cv2.putText(picture, "Lucky 7", place, 0, axes[0] / 40, colour, 2, cv2.LINE_AA)
    return picture


def board(rng, die_size):
    """A race game's board of round or square fields, with counters on some of them."""
    picture = np.full((2 * HEIGHT, 2 * WIDTH, 3), (165, 215, 230), np.uint8)
    pitch, round_fields = round(die_size * rng.uniform(0.8, 1.4)), rng.random() < 0.5
    for y in range(0, 2 * HEIGHT, pitch):
        for x in range(0, 2 * WIDTH, pitch):
            colour = _PLAYERS[rng.integers(4)] if rng.random() < 0.35 else (240, 240, 240)
            for ink, line in ((colour, -1), ((40, 40, 40), 2)):
                if round_fields:
                    cv2.circle(picture, (x, y), round(pitch * 0.4), ink, line, cv2.LINE_AA)
                else:
                    cv2.rectangle(
                        picture, (x - pitch // 2, y - pitch // 2, pitch, pitch), ink, line
                    )
            if rng.random() < 0.1:
                radius, counter = round(pitch * 0.3), _PLAYERS[rng.integers(4)]
                cv2.circle(picture, (x + 2, y + 2), radius, (70, 70, 70), -1, cv2.LINE_AA)
                cv2.circle(picture, (x, y), radius, counter, -1, cv2.LINE_AA)
    turn = cv2.getRotationMatrix2D((WIDTH, HEIGHT), rng.uniform(0, 90), 1)
    turn[:, 2] -= (WIDTH / 2, HEIGHT / 2)
    return cv2.warpAffine(picture, turn, (WIDTH, HEIGHT))


SURFACES = {"table": table, "busy": busy, "board": board}
