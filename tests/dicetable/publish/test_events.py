"""`--events`, and the manual's list of them."""

import json
import re
from pathlib import Path

import pytest

from dicerules import Femti, ShutTheBox
from dicetable.core.events import (
    Button,
    Origin,
    Part,
    PartFault,
    Played,
    Start,
    ThrowDetected,
    Undo,
)
from dicetable.core.phrase import Phrase
from dicetable.publish.events import KINDS, EventStream
from dicevision import Doubt


def played(dicetable, command, typed):
    result = dicetable("play", command, "--events", typed=typed.replace(", ", "\n") + "\n")
    return [json.loads(line) for line in result.out.splitlines()]


def told(events):
    return ", ".join(f"{each['event']} {each['player'] or ''}".strip() for each in events)


def following(table):
    """The list that gets the table's events from now on."""
    events = []
    table.loop.listeners.append(EventStream(events.append))
    table.step()
    events.clear()
    return events


@pytest.mark.parametrize(
    ("command", "typed", "expected"),
    [
        (
            "shut-the-box --players Ada,Bo",
            "3 5, next, hint, close 1 7, 1 1, 1 1, ok, undo",
            "throw Ada, close Ada, throw Ada, close Ada, throw Ada, turn Bo, undo Ada, turn Ada",
        ),
        (
            "shut-the-box --players Ada --rounds 2",
            "skip, skip",
            "skip Ada, turn Ada, skip Ada, end",
        ),
        (
            "shut-the-box --players Ada,Bo",
            "skip, skip",
            "skip Ada, turn Bo, skip Bo, win Ada, win Bo, end",
        ),
        (
            "femti --players Ada,Bo",
            "6 6, 7 7, join Cy, leave Bo, 1 2, 1 2, fix 6 6, ok",
            "throw Ada, turn Bo, refused Bo, join Cy, leave Bo, turn Cy, throw Cy, turn Ada, "
            "throw Ada, turn Cy, fix Ada, win Ada, end, start Ada, turn Ada",
        ),
    ],
)
def test_each_thing_that_happens_is_one_line(dicetable, command, typed, expected):
    events = played(dicetable, command, typed)
    assert told(events) == f"start Ada, turn Ada, {expected}"
    assert [each["seq"] for each in events] == list(range(1, len(events) + 1))


def test_a_resumed_game_does_not_repeat_its_last_throw(dicetable):
    played(dicetable, "femti --players Ada,Bo", "6 6")
    assert told(played(dicetable, "--resume", "")) == "resume Bo, turn Bo"


def test_a_return_to_a_finished_game_is_no_new_win(table_for):
    table = table_for(Femti.start(["Ada", "Bo"]))
    for dice in ((6, 6), (1, 2), (6, 6)):
        table.throw(*dice)
    events = following(table)
    table.send(Played(Start(ShutTheBox.start(["Cy"])), Origin.PAGE))
    table.send(Played(Undo(), Origin.PAGE))
    assert told(events) == "start Cy, turn Cy, resume"


def test_a_question_ends_in_a_throw_or_is_dismissed(table_for):
    table = table_for(Femti.start(["Ada", "Bo"]))
    events = following(table)
    table.send(ThrowDetected((3, 4), 1, Doubt.UNSURE, Origin.CAMERA))
    table.run(1)
    table.press(Button.UNDO)
    table.send(ThrowDetected((5, 5), 2, Doubt.LEANING, Origin.CAMERA))
    table.run(1)
    table.press(Button.OK)
    assert told(events) == "question Ada, dismiss Ada, question Ada, throw Ada, turn Bo"
    assert (events[2]["doubt"], events[3]["dice"]) == ("leaning", (5, 5))


def test_a_fault_is_told_once_even_before_the_first_game(table_for):
    table = table_for(None)
    events = following(table)
    for trouble in (Phrase("parts.no_picture"), Phrase("parts.no_webcam"), None):
        table.send(PartFault(Part.CAMERA, trouble))
    assert [(each["event"], each["part"], each["game"]) for each in events] == [
        ("fault", "camera", None),
        ("recovered", "camera", None),
    ]


def test_the_manual_lists_every_event_and_shows_a_real_line(dicetable):
    manual = (Path(__file__).parents[3] / "docs/events.md").read_text(encoding="utf-8")
    table = manual.partition("| `event` | When")[2].partition("\n\n")[0]
    first_cells = "".join(re.findall(r"(?m)^\|([^|]*)", table))
    assert sorted(re.findall(r"`(\w+)`", first_cells)) == sorted(KINDS)
    [line] = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    assert json.loads(line) == played(dicetable, "femti --players Ada,Bo", "6 6")[2]
