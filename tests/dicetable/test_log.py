import logging

import pytest

from dicerules import ShutTheBox
from dicetable.core.events import Button, CameraStatus, Origin, ThrowDetected
from dicevision import Doubt, Status
from tests.builds import build


@pytest.fixture
def table(table_for, caplog):
    caplog.set_level(logging.INFO, "dicetable")
    table = table_for(ShutTheBox.start(["Ada", "Bo"]), build("full"))
    caplog.clear()
    return table


def test_verbose_logs_moves_and_refusals_but_no_names(dicetable):
    command, typed = "play femti --players Ada,Bo --json", "6 6\n7 1\n7 1\nundo\n"
    quiet, verbose = dicetable(command, typed=typed), dicetable(command, "--verbose", typed=typed)
    assert (quiet.err, verbose.out) == ("", quiet.out)
    assert verbose.err.splitlines() == [
        "INFO dicetable.table: femti for 2, rules {}, after 0 moves",
        'INFO dicetable.table: {"throw": [6, 6]} from typed; seat 2 to move',
        "INFO dicetable.table: refused: rules.no_such_face",
        "INFO dicetable.table: refused: rules.no_such_face",
        'INFO dicetable.table: {"undo": true} from typed; seat 1 to move',
    ]


def test_verbose_logs_each_of_the_trackers_starts_and_verdicts(dicetable, recordings):
    clip = recordings / "rendered-snatch"
    assert dicetable("watch", clip).err == ""
    lines = dicetable("watch --verbose", clip).err.splitlines()
    assert [line.split(" s: ")[1] for line in (lines[0], lines[-1])] == [
        "the tracker starts: a new view",
        "counted 5 6: they rolled and came to rest",
    ]


def test_a_question_is_logged_once(table, caplog):
    table.send(ThrowDetected((1, 5), 1, Doubt.LEANING, Origin.CAMERA))
    table.press(Button.NEXT)
    assert caplog.messages == ["asks about [1, 5]: leaning"]


def test_a_fault_is_one_warning_when_it_comes_and_one_when_it_goes(table, caplog):
    for answers in (False, True):
        table.emulation.chip.answers = answers
        table.run(5)
    assert [(record.levelname, record.message[:27]) for record in caplog.records] == [
        ("WARNING", "The servo board does not an"),
        ("WARNING", "The servo board works again"),
    ]


def test_an_idle_table_logs_nothing(table, caplog):
    for status in (Status.READY, Status.BUSY, Status.READY):
        table.send(CameraStatus(status))
        table.run(5)
    assert caplog.messages == []
