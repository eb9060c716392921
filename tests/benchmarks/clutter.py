"""Counts the dice that the reader sees in rendered pictures of clutter that have none.

It uses the training's renderer, so it needs `make .venv/train`, and `vision` on PYTHONPATH.
"""

from functools import partial

import numpy as np

from tests.benchmarks import scoring
from training.scenes import random_scene


def _picture(seed):
    return random_scene(np.random.default_rng(seed), with_dice=False).picture()


def print_table(tallies):
    tally = tallies["clutter"]
    fooled = tally["photos"] - tally["right"]
    print(f"A die is seen in {fooled} of {tally['photos']} pictures, {tally['wrong_sure']} sure")


def main():
    parser = scoring.parser(__doc__)
    parser.add_argument("--seed", type=int, default=9000, help="one that no training has used")
    parser.add_argument("--pictures", type=int, default=1000)
    options = parser.parse_args()
    cases = [
        scoring.Case(f"no. {number}", [], ("clutter",), partial(_picture, [options.seed, number]))
        for number in range(options.pictures)
    ]
    scoring.run(cases, options, print_table)


if __name__ == "__main__":
    main()
