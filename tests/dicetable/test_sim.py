"""The simulator runs in real time, so these play only a throw or two."""

import pytest

from dicetable.cli.sim import _feed
from dicetable.events import Stop


def until_the_first_throw(state, *more):
    return Stop() if state.position.just_thrown else _feed(state, *more)


@pytest.mark.parametrize("build", ["breadboard", "full"])
def test_enter_throws_rendered_dice_through_the_reader(dicetable, build, mocker):
    mocker.patch("dicetable.cli.sim._feed", until_the_first_throw)
    result = dicetable("sim --json --seed 3 --config", build, typed="\n")
    assert (result.code, result.objects[-1]["turn"], result.objects[-1]["sure"]) == (0, "Bo", True)


def test_a_board_too_large_for_the_build_is_refused(dicetable):
    assert (
        "12 tiles do not fit on 9 servos"
        in dicetable("sim shut-the-box --tiles 12 --config full").err
    )
