"""What the reader's benchmarks share: scoring pictures, and comparing two models case by case."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from dicevision import DiceReader, Reading
from dicevision.annotate import annotated
from dicevision.network import MODEL

_GRADES = ("wrong and sure", "wrong", "right but unsure", "right and sure")
_TILE, _COLUMNS, _MOST_TILES = 400, 4, 200


@dataclass(frozen=True)
class Case:
    name: str
    dice: list[int]  # sorted
    groups: tuple  # each group that the case is counted in
    picture: Callable  # makes it anew, since thousands would not fit in memory


@dataclass(frozen=True)
class Result:
    case: Case
    reading: Reading

    @property
    def right(self):
        return self.reading.values == self.case.dice

    @property
    def grade(self):
        """An index into `_GRADES`: higher is better."""
        return 2 + self.reading.sure if self.right else 1 - self.reading.sure

    def __str__(self):
        return f"{self.reading.values}, {_GRADES[self.grade]}"


def read_all(cases, readers):
    """A list of results for each reader."""
    results = [[] for _ in readers]
    for case in cases:
        picture = case.picture()
        for reader, its_results in zip(readers, results, strict=True):
            its_results.append(Result(case, reader.read(picture)))
    return results


def tally(results):
    """Counts for each group.

    A single die is right if the label has one more of its value. An extra die cancels one.
    """
    tallies = defaultdict(Counter)
    for result in results:
        dice, reading = result.case.dice, result.reading
        matched = (Counter(reading.values) & Counter(dice)).total()
        for group in result.case.groups:
            tallies[group].update(
                photos=1,
                right=int(result.right),
                sure=int(reading.sure),
                right_sure=int(result.right and reading.sure),
                wrong_sure=int(reading.sure and not result.right),
                dice=len(dice),
                dice_right=max(0, matched - max(0, len(reading.dice) - len(dice))),
            )
    return tallies


def losses(older, newer):
    """The pairs of results in which the newer has the lower grade, worst first."""
    pairs = [(old, new) for old, new in zip(older, newer, strict=True) if new.grade < old.grade]
    return sorted(pairs, key=lambda pair: pair[1].grade)


def print_losses(older, newer):
    lost = losses(older, newer)
    lost_in = Counter(new.case.groups[0] for _, new in lost)
    gained_in = Counter(old.case.groups[0] for _, old in losses(newer, older))
    print(f"\n{'Cases that the newer model':28}{'lost':>6}{'gained':>8}")
    for group in lost_in | gained_in:
        print(f"{group:28}{lost_in[group]:>6}{gained_in[group]:>8}")
    print(f"{'all':28}{lost_in.total():>6}{gained_in.total():>8}\n")
    for old, new in lost:
        print(f"Lost {new.case.name}: was {old}; is {new}")


def write_contact_sheet(results, path):
    """The first results as pictures. With none the sheet is blank, so no old one is left."""
    results = results[:_MOST_TILES]
    rows = max(1, -(-len(results) // _COLUMNS))
    sheet = np.zeros((rows * _TILE, _COLUMNS * _TILE, 3), np.uint8)
    for index, result in enumerate(results):
        row, column = divmod(index, _COLUMNS)
        tile = sheet[row * _TILE :, column * _TILE :][:_TILE, :_TILE]
        picture = annotated(result.case.picture(), result.reading)
        zoom = min((_TILE - 40) / picture.shape[0], _TILE / picture.shape[1])
        small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        tile[40 : 40 + small.shape[0], : small.shape[1]] = small
        for baseline, line in ((16, f"{result.case.name}: {result.case.dice}"), (34, str(result))):
            cv2.putText(tile, line, (4, baseline), 0, 0.5, (255, 255, 255), 1, cv2.LINE_AA)
    path.write_bytes(cv2.imencode(".jpg", sheet)[1].tobytes())


def _model_folder(text):
    for name in ("finder.onnx", "faces.onnx"):
        if not (Path(text) / name).is_file():
            raise argparse.ArgumentTypeError(f"{text} has no {name}")
    return Path(text)


def parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--model", type=_model_folder, default=MODEL, help="a folder with other weights"
    )
    parser.add_argument(
        "--against",
        type=_model_folder,
        help="a folder with older weights: list the cases that they read better",
    )
    parser.add_argument(
        "--misses", type=Path, help="draw the misses in this JPEG, or with --against the losses"
    )
    return parser


def readers(options):
    """One for each model that the options name, the older first."""
    return [DiceReader(model=model) for model in (options.against, options.model) if model]


def run(cases, options, print_table):
    """Print each model's table, and then the misses or the losses. Returns each one's tallies."""
    cv2.setNumThreads(1)
    results = read_all(cases, readers(options))
    tallies = [tally(each) for each in results]
    if options.against:
        for model, each in zip((options.against, options.model), tallies, strict=True):
            print(f"\n{model}")
            print_table(each)
        print_losses(*results)
        misses = [new for _, new in losses(*results)]
    else:
        print_table(tallies[0])
        misses = [result for result in results[0] if not result.right]
        for miss in misses:
            print(f"{miss.case.name}: {miss.case.dice} read as {miss}")
    if options.misses:
        write_contact_sheet(misses, options.misses)
    return tallies
