"""Counts the dice that the reader sees in rendered pictures of clutter that have none.

It uses the training's renderer, so it needs `make .venv/train`, and `vision` on PYTHONPATH.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from dicevision import DiceReader
from dicevision.network import MODEL
from training.scenes import random_scene


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=9000, help="one that no training has used")
    parser.add_argument("--pictures", type=int, default=250)
    parser.add_argument("--model", type=Path, default=MODEL, help="a folder with other weights")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, rng = DiceReader(model=options.model), np.random.default_rng(options.seed)
    pictures = (random_scene(rng, with_dice=False).picture() for _ in range(options.pictures))
    fooled = [reading for reading in map(reader.read, pictures) if reading.dice]
    sure = sum(reading.sure for reading in fooled)
    print(f"Rendered clutter: a die is seen in {len(fooled)} of {options.pictures}, {sure} sure")


if __name__ == "__main__":
    main()
