"""The programs in examples/, on rendered clips."""

import ast
import io
from pathlib import Path

import cv2
import numpy as np
import pytest

import dicevision
from dicevision.frames import video_frames
from examples import overlay, yatzy
from tests.benchmarks.throws import make_table
from tests.scenes import pick_up_one

SIZE, RATE = (480, 360), 10


def film(player, path):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, SIZE)
    for _, picture in player.stage.frames(0, player.now, RATE):
        writer.write(picture)
    writer.release()
    return str(path)


@pytest.mark.parametrize("example", [overlay, yatzy])
def test_an_example_uses_only_public_names(example):
    tree = ast.parse(Path(example.__file__).read_text(encoding="utf-8"))
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    used = {node.attr for node in attributes if getattr(node.value, "id", "") == "dicevision"}
    assert "throws" in used
    assert used <= set(dicevision.__all__)


def test_yatzy_scores_kept_dice_with_those_thrown_again(tmp_path, monkeypatch, capsys):
    player = make_table(3, SIZE, dice=5, varied=False)
    player.clear()
    player.now = player.throw(dict(enumerate((1, 5, 5, 2, 2)))) + 0.6
    pick_up_one(player)
    player.now = player.throw({0: 5}) + 0.5  # the clip ends too soon for any wait
    monkeypatch.setattr("sys.stdin", io.StringIO("\nhouse\nFull house\n"))
    yatzy.play(film(player, tmp_path / "yatzy.avi"))
    lines = capsys.readouterr().out.replace("Box? ", "").splitlines()
    assert [line for line in lines if line.startswith("Dice")] == [
        "Dice: 1 2 2 5 5",
        "Dice: 2 2 5 5 5",
    ]
    assert lines[-2:] == ["Type one of the free boxes.", "19 for full house. Total: 19"]


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ([2, 2, 5, 5, 6], "pair", 10),
        ([2, 2, 5, 5, 6], "two pairs", 14),
        ([4, 4, 4, 4, 6], "two pairs", 0),
        ([4, 4, 4, 4, 4], "full house", 0),
        ([1, 3, 3, 3, 6], "threes", 9),
        ([2, 3, 4, 5, 6], "large straight", 20),
    ],
)
def test_yatzy_boxes(dice, box, points):
    assert yatzy.BOXES[box](dice) == points


def test_the_overlay_rings_the_dice_once_they_are_counted(tmp_path, capsys):
    player = make_table(3, SIZE, varied=False)
    player.clear()
    player.now = player.throw({0: 3, 1: 4}) + 0.6
    overlay.main(film(player, tmp_path / "in.avi"), str(tmp_path / "out.mp4"))
    assert capsys.readouterr().out == "3 4\n"
    first, *_, last = (picture for _, picture in video_frames(tmp_path / "out.mp4"))
    yellow = [cv2.inRange(each[60:], (0, 170, 200), (90, 255, 255)) for each in (first, last)]
    assert np.count_nonzero(yellow[0]) < 20 < 400 < np.count_nonzero(yellow[1])
