"""An idle table's loop slows down, and anything that happens wakes it."""

from collections import Counter

import pytest

from dicerules import RundtKlokka
from dicetable.core import loop
from dicetable.core.events import Stop

GAME = RundtKlokka.start(["Ada", "Bo"])


@pytest.fixture
def table(table_for, mocker):
    """Its `run_until` runs the loop itself, in which only waiting takes time."""
    table = table_for(GAME)
    table.shows = Counter()  # for each second
    step = table.loop.step

    def wait(seconds):
        table.now += seconds + 1e-5
        table.meanwhile()

    def run_until(end, meanwhile=lambda: None):
        table.meanwhile = meanwhile
        table.loop.run(lambda _: Stop() if table.now >= end else None)

    def counted_step(timeout=0):
        wait(timeout)
        table.shows[int(table.now)] += 1
        return step(0)

    mocker.patch.object(loop, "time", sleep=wait, monotonic=lambda: table.now)
    table.loop.step, table.run_until = counted_step, run_until
    return table


def test_it_steps_ten_times_a_second_when_idle_and_a_hundred_after_an_event(table):
    table.run_until(20)
    table.throw(1, 1)
    table.run_until(23)
    assert [table.shows[second] for second in (3, 18, 22)] == pytest.approx([100, 10, 100], abs=1)


@pytest.mark.parametrize("start", [20, 20.01, 20.02, 20.05, 20.08])
def test_a_short_press_counts_while_it_is_idle(table, start):
    pin = table.pins.pin(table.config.buttons.next)

    def press():
        pin.drive_low() if start <= table.now < start + 0.07 else pin.drive_high()

    table.run_until(21, press)
    assert table.state.editor
