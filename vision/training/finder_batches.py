"""The finder's batches: small pictures, and maps of where each die's body is."""

import numpy as np
from numpy.random import Generator

from dicevision import finder
from dicevision.arrays import Array, Image
from training.scene_pool import DecodedScene, ScenePool, placing
from training.scenes import SIDE
from training.truth import Truth

WINDOW = 80
_BATCH = 40
_APART = 0.15  # the share of the batches whose windows are not joined
_MOSAIC_HEIGHT, _MOSAIC_COLUMNS = 480, (80, 80, 160, 80, 80, 80)  # pixels
_MOSTLY_HIDDEN = 0.4


def _targets(dice: list[Truth], window: int) -> Array:
    """For each cell: heat, the way to the centre in x and y, size, and whether the cell counts."""
    cells = window // finder.CELL
    middles = np.arange(cells, dtype=np.float32) + 0.5
    target = np.zeros((5, cells, cells), np.float32)
    target[4] = 1
    for die in dice:
        (x, y), size = ((die.centre + 0.5) / finder.CELL).tolist(), die.size
        if not finder.SMALLEST * 0.5 < size < finder.LARGEST * 1.6:
            continue
        right, down = np.meshgrid(x - middles, y - middles)
        apart = np.hypot(right, down)
        in_range = finder.SMALLEST * 0.85 < size < finder.LARGEST * 1.15
        if die.hidden > _MOSTLY_HIDDEN or not in_range or not (0 < x < cells and 0 < y < cells):
            target[4, apart < 0.5 + 0.5 * size / finder.CELL] = 0
            continue
        spread = 0.35 + 0.07 * size / finder.CELL
        heat = np.exp((apart.min() ** 2 - apart**2) / (2 * spread**2))
        values = np.stack([heat, right, down, np.full_like(heat, np.log(size / finder.TYPICAL))])
        np.copyto(target[:4], values, where=heat > target[0])
    return target


def _example(rng: Generator, source: DecodedScene, window: int) -> tuple[Image, Array]:
    dice, hard_negatives = source.scene.dice, source.scene.hard_negatives
    # A little beyond the range at both ends, so that the pyramid's levels overlap.
    wanted = np.exp(rng.uniform(np.log(finder.SMALLEST * 0.95), np.log(finder.LARGEST * 1.05)))
    focus, size = rng.uniform(0.2, 0.8, 2) * SIDE, 40.0
    if hard_negatives and rng.random() < (0.3 if dice else 0.8):
        negative = hard_negatives[rng.integers(len(hard_negatives))]
        focus, size = np.array(negative[:2]), negative.size
    elif dice:
        die = dice[rng.integers(len(dice))]
        focus, size = die.centre, die.size
        if rng.random() < (0.6 if size > 75 else 0.05):
            # Too large for this level of the pyramid: the pips must not pass for dice.
            wanted = rng.uniform(58, 160)
    # At the top of the pyramid, a whole picture must not pass for a die.
    zoom = rng.uniform(0.05, 0.2) if rng.random() < 0.04 else wanted / size
    axes = source.random_axes(rng) * zoom
    # Keep the window on the scene, where that is large enough to fill it.
    pixel, room = rng.uniform(8, window - 8, 2), max(0, SIDE / 2 - window / 2.4 / zoom)
    middle = focus + np.linalg.solve(axes, window / 2 - pixel)
    if rng.random() < 0.8:
        middle = middle.clip(SIDE / 2 - room, SIDE / 2 + room)
    matrix = placing(axes, middle, window / 2 + rng.uniform(-4, 4, 2))
    picture = source.cut(rng, matrix, window, continued=window > WINDOW)
    return picture, _targets([die.moved(matrix) for die in dice], window)


def _windows(rng: Generator, pool: ScenePool, window: int, count: int) -> tuple[Array, ...]:
    examples = (_example(rng, pool.pick(), window) for _ in range(count))
    pictures, targets = zip(*examples, strict=True)
    return finder.as_input(list(pictures)), np.stack(targets)


def finder_batch(rng: Generator, pool: ScenePool) -> tuple[Array, ...]:
    """Most often, windows are joined into one mosaic: a finder that always has the picture's edge
    in sight comes to rely on it."""
    if rng.random() < _APART:
        return _windows(rng, pool, WINDOW, _BATCH)
    columns = [_windows(rng, pool, side, _MOSAIC_HEIGHT // side) for side in _MOSAIC_COLUMNS]
    return tuple(
        np.concatenate([np.concatenate(each, axis=1) for each in part], axis=2)[None]
        for part in zip(*columns, strict=True)
    )
