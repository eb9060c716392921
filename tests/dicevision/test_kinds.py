"""A small part of `python -m tests.benchmarks.kinds`, and its comparison of two models."""

import itertools
from pathlib import Path

import pytest

from dicevision import Die, Reading
from tests.benchmarks import scoring
from tests.benchmarks.kinds import EVERY_KIND, cases_of, supported_faces

# What the shipped weights do not read well enough, each with its worst face.
NOT_YET_SUPPORTED = {
    "black": 2,
    "picture for the one": 1,
    "picture for the six": 6,
    "marbled": 1,
    "speckled": 1,
    "clear": 3,
    "large on a busy print": 3,
    "game board": 2,
    "overexposed": 2,
    "small from a low angle": 6,
}
SUPPORTED = [kind for kind in EVERY_KIND if kind not in NOT_YET_SUPPORTED]


def failures(reader, cases):
    """The results that are not both right and sure. Each case is read only when it is needed."""
    results = (scoring.Result(case, reader.read(case.picture())) for case in cases)
    return (result for result in results if not (result.right and result.reading.sure))


@pytest.mark.parametrize("kind", SUPPORTED)
def test_a_supported_kind_is_read_on_every_face(reader, kind):
    failed = list(failures(reader, cases_of([kind], pictures=3)))
    assert len(failed) <= 1, [f"{result.case.name}: {result}" for result in failed]
    assert not any(result.reading.sure for result in failed)


@pytest.mark.parametrize(("kind", "face"), NOT_YET_SUPPORTED.items())
def test_a_kind_that_is_listed_as_not_yet_supported_does_fail(reader, kind, face):
    cases = [case for case in cases_of([kind], pictures=40) if case.dice[0] == face]
    failed = list(itertools.islice(failures(reader, cases), 2))
    assert len(failed) == 2, "It is read well now: move it, here and in docs/dice.md."


def test_the_manual_lists_the_same_kinds():
    manual = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
    cells = [line.split("|") for line in manual.splitlines() if line.startswith("| ")]
    rows = [row for row in cells if row[1].strip() in ("Body", "Faces", "Conditions")]
    for column, kinds in ((2, SUPPORTED), (3, NOT_YET_SUPPORTED)):
        listed = [name.split("(")[0].strip() for row in rows for name in row[column].split(";")]
        assert sorted(listed) == sorted(kinds)


def read_as(case, values, sure):
    return scoring.Result(case, Reading(tuple(Die(value, 0, 0, 40, 1, sure) for value in values)))


def test_losses_are_found_though_the_totals_are_equal():
    cases = [scoring.Case(name, [2], ("all",), None) for name in "abcde"]
    good, asks, wrong, misleads = ([2], True), ([2], False), ([3], False), ([], True)
    older, newer = (
        [read_as(case, *reading) for case, reading in zip(cases, readings, strict=True)]
        for readings in ((good, asks, good, wrong, misleads), (asks, good, good, misleads, wrong))
    )
    assert scoring.tally(older) == scoring.tally(newer)
    assert [new.case.name for _, new in scoring.losses(older, newer)] == ["d", "a"]


@pytest.mark.parametrize(("unsure", "supported"), [(1, {("white", 2)}), (2, set())])
def test_a_face_is_supported_from_19_in_20(unsure, supported):
    twos = [case for case in cases_of(["white"], pictures=20) if case.dice[0] == 2]
    results = [read_as(case, case.dice, index >= unsure) for index, case in enumerate(twos)]
    assert supported_faces(scoring.tally(results)) == supported
