"""Reads one whole frame of each throw in films, just after the dice come into plain sight.

Each film has its truth beside it, in a .json with `throws`, each with `seen_s`, `dice` and `flat`.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import cv2

from dicevision import DiceReader
from dicevision.network import MODEL

_AFTER = 0.1  # seconds in sight


def stills(truth):
    """The picture and the dice of each throw in which no die leans."""
    film = cv2.VideoCapture(str(truth.with_suffix(".mp4")))
    for throw in json.loads(truth.read_text())["throws"]:
        if throw["flat"]:
            film.set(cv2.CAP_PROP_POS_MSEC, (throw["seen_s"] + _AFTER) * 1000)
            yield film.read()[1], throw["dice"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", type=Path, default=MODEL, help="a folder with other weights")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, tally = DiceReader(model=options.model), Counter()
    for truth in sorted(options.folder.glob("*.json")):
        for picture, dice in stills(truth):
            reading = reader.read(picture)
            found = (Counter(reading.values) & Counter(dice)).total()
            tally.update(dice=len(dice), right=found, false=len(reading.dice) - found)
            if reading.values != dice:
                print(f"{truth.stem}: {dice} read as {reading.values}{' and sure' * reading.sure}")
    print(f"Resting dice: {tally['right']} of {tally['dice']} right, and {tally['false']} false")


if __name__ == "__main__":
    main()
