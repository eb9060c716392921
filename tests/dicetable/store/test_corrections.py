from contextlib import closing

import numpy as np
import pytest

from dicerules import RundtKlokka
from dicetable.core.events import Button, Fix, Origin, Played, ThrowDetected, ThrowDice, Undo
from dicetable.store.corrections import CorrectedPictures
from dicevision import Doubt, load_photo
from tests.benchmarks.photos import accuracy, labels_in


@pytest.fixture
def picture(recordings):
    return load_photo(recordings / "frames" / "2-pair.jpg")


@pytest.fixture
def kept(table_for, data):
    def play(*events, most_bytes=10**6):
        table = table_for(RundtKlokka.start(["Ada", "Bo"]))
        with closing(CorrectedPictures(data, most_bytes)) as corrections:
            table.loop.listeners.append(corrections)
            for event in events:
                table.press(event) if isinstance(event, Button) else table.send(event)
        return labels_in(data) if data.exists() else []

    return play


def seen(picture, number=1, doubt=None, origin=Origin.CAMERA):
    return ThrowDetected((2, 5), number, doubt, origin, picture)


def fix(*dice):
    return Played(Fix(dice), Origin.PAGE)


def test_a_corrected_throw_is_kept_once_as_the_benchmark_reads_it(kept, picture, reader):
    labels = kept(seen(np.zeros_like(picture)), seen(picture, 2), fix(4, 5), fix(5, 3))
    assert [label["dice"] for label in labels] == [[3, 5]]
    assert accuracy(labels, reader)[0]["all"]["right"] == 1


def test_so_is_a_question_that_was_answered_otherwise(kept, picture):
    labels = kept(seen(picture, doubt=Doubt.UNSURE), *[Button.NEXT] * 2, *[Button.OK] * 2)
    assert [label["dice"] for label in labels] == [[3, 5]]


def test_nothing_else_is_kept(kept, picture):
    confirmed = [seen(picture, 1, Doubt.UNSURE), Button.OK, Button.OK]
    replaced = [
        seen(picture, 2),
        Played(Undo(), Origin.PAGE),
        Played(ThrowDice((1, 1)), Origin.PAGE),
    ]
    simulated = [seen(picture, 3, origin=Origin.SIMULATED), fix(6, 6)]
    assert kept(*confirmed, *replaced, fix(4, 4), *simulated) == []


def test_the_oldest_make_room(kept, data):
    noise = np.random.default_rng(0).integers(256, size=(200, 200, 3), dtype=np.uint8)
    events = [event for face in range(1, 7) for event in (seen(noise, face), fix(face, 6))]
    assert [label["dice"] for label in kept(*events, most_bytes=100_000)] == [[5, 6], [6, 6]]
    assert len(list(data.glob("*.jpg"))) == 2
