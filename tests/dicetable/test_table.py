"""The table as a family meets it: buttons in, pins out."""

from dataclasses import replace

import pytest

from dicerules import RundtKlokka, ShutTheBox
from dicetable.core.events import (
    Button,
    CameraStatus,
    Fix,
    Origin,
    ThrowDetected,
    ThrowDice,
    Undo,
)
from dicetable.core.menu import MenuItem
from dicetable.views import sounds
from dicevision import Doubt, Status
from tests.builds import build

NEXT, OK, UNDO = Button.NEXT, Button.OK, Button.UNDO
NINE = set(range(1, 10))


def clock(*done):
    return replace(RundtKlokka.start(["Ada", "Bo", "Cy"][: len(done)]), done=done)


def box(*tiles, **options):
    game = ShutTheBox.start(["Ada", "Bo"], **options)
    return replace(game, open=tiles or game.open)


def detected(*dice, number=1, doubt=None):
    return ThrowDetected(dice, number, doubt, Origin.CAMERA)


def notes(tune):
    return [tone for tone, _ in tune if tone]


def test_a_hit_flashes_then_the_next_clock_shows_and_its_seat_is_beeped(table_for):
    table = table_for(clock(2, 5, 0))
    table.throw(3, 6)
    assert table.lights(1.1) == ({1, 2}, {3})
    assert table.tones(1) == [sounds.SEAT_TONE] * 2
    assert table.lights() == ({1, 2, 3, 4, 5}, {6})


@pytest.mark.parametrize(("dice", "tune"), [((3, 6), sounds.HIT), ((4, 6), sounds.MISS)])
def test_a_hit_and_a_miss_sound_different(table_for, dice, tune):
    table = table_for(clock(2, 5))
    table.throw(*dice)
    assert table.tones(1) == notes(tune)


def test_a_new_throw_cuts_the_hold_short(table_for):
    table = table_for(clock(2, 5))
    table.throw(3, 6)
    table.run(0.3)
    table.throw(1, 1)
    assert table.lights() == ({1, 2, 3, 4, 5}, set())


def test_the_winning_seat_shows_until_a_button_is_pressed(table_for):
    table = table_for(clock(0, 11))
    table.throw(5, 5)
    table.throw(6, 6)
    table.run(60)
    assert table.lights() == (set(), {2})
    table.press(OK)
    assert table.state.menu.entry is MenuItem.REMATCH
    table.press(OK)
    assert (table.game.over, table.game.turn) == (False, "Ada")


def test_a_shared_win_shows_both_seats_after_the_last_tiles(table_for):
    table = table_for(replace(box(4), seat=1, totals=(4, 0)))
    table.throw(6, 6)
    assert table.lights(2.4) == ({4}, set())
    table.run(0.2)
    assert table.lights() == (set(), {1, 2})


def test_next_steps_through_the_sets_ok_closes_and_undo_takes_back(table_for):
    table = table_for(box())
    table.throw(1, 3)
    for offered in [{4}, {1, 3}, {4}]:
        assert table.lights() == (NINE - offered, offered)
        table.press(NEXT)
    table.press(OK)
    assert table.lights() == (NINE - {1, 3}, set())
    table.press(UNDO)
    assert table.lights() == (NINE - {4}, {4})
    table.press(UNDO)
    assert table.lights() == (NINE, set())


@pytest.mark.parametrize("doubt", [None, Doubt.UNSURE])
def test_a_throw_during_a_choice_is_signalled_and_not_counted(table_for, doubt):
    table = table_for(box())
    table.send(CameraStatus(Status.READY))
    table.throw(1, 3)
    table.send(detected(6, 6, doubt=doubt))
    assert table.lit == set(range(1, 13))
    assert table.tones(1) == notes(sounds.REFUSED)
    assert table.moves == [ThrowDice((1, 3))]
    assert table.lights() == (NINE - {4}, {4})


def test_a_lost_turn_sounds_and_can_be_set_to_keep_its_tiles_until_ok(table_for):
    table = table_for(box(1, 9), build("breadboard", rules={"hand_over": "ok"}))
    table.send(detected(2, 2))
    assert table.tones(10) == notes(sounds.TURN_OVER)
    table.send(detected(1, 1, number=2))
    table.press(NEXT)
    assert table.lights() == ({1, 9}, set())
    table.press(OK)
    assert table.tones(1) == [sounds.SEAT_TONE] * 2
    assert (table.lights(), table.game.turn) == ((NINE, set()), "Bo")


def test_the_roll_off_shows_the_total_and_then_the_seat(table_for):
    table = table_for(box(roll_off=True))
    table.throw(5, 6)
    assert table.lights(1.1) == (set(), {11})
    table.run(0.2)
    assert table.lights() == (set(), {2})


def test_holding_undo_corrects_a_die_at_a_time_and_the_first_reading_is_kept(table_for):
    table = table_for(clock(0, 0))
    table.throw(4, 6)
    table.hold_undo()
    assert table.lights() == (set(), {4})
    table.press(OK)
    assert table.lights() == (set(), {6})
    table.press(NEXT)
    assert table.lights() == (set(), {1})
    table.press(OK)
    assert table.game.done == (1, 0)
    assert table.moves == [ThrowDice((4, 6)), Fix((4, 1))]


def test_undo_cancels_a_correction_and_throws_do_not_disturb_it(table_for):
    table = table_for(clock(0, 0))
    table.throw(4, 6)
    table.hold_undo()
    table.send(detected(1, 1))
    table.press(NEXT, OK, NEXT, UNDO)
    assert (table.moves, table.state.editor) == ([ThrowDice((4, 6))], None)


def test_next_enters_a_throw_that_the_camera_missed(table_for):
    table = table_for(clock(0, 0))
    table.press(NEXT, NEXT, OK, NEXT, NEXT, OK)
    assert table.moves == [ThrowDice((2, 3))]


def test_the_second_die_can_be_left_out_where_one_is_allowed(table_for):
    table = table_for(box(1, 2))
    table.press(NEXT, OK, *[NEXT] * 6)
    assert table.lights() == (set(), {1, 2, 3, 4, 5, 6})
    table.press(OK)
    assert table.moves == [ThrowDice((1,))]


def test_a_throw_counts_even_if_next_was_pressed_by_mistake(table_for):
    table = table_for(clock(0, 0))
    table.press(NEXT)
    table.send(detected(1, 5))
    assert (table.game.done, table.state.editor) == ((1, 0), None)


def test_an_unsure_reading_is_confirmed_and_counted_once(table_for):
    table = table_for(clock(0, 0))
    table.send(detected(1, 5, doubt=Doubt.UNSURE))
    assert table.tones(1) == notes(sounds.HELP)
    assert (table.lights(), table.moves) == ((set(), {1, 5}), [])
    table.press(OK)
    table.send(detected(1, 5))
    assert table.moves == [ThrowDice((1, 5), sure=False)]


def test_a_doubt_that_clears_needs_no_button(table_for):
    table = table_for(clock(0, 0))
    table.send(detected(1, 5, doubt=Doubt.LEANING))
    table.send(detected(1, 2))
    assert (table.moves, table.state.editor) == ([ThrowDice((1, 2))], None)


@pytest.mark.parametrize(
    ("status", "blinking"),
    [
        (Status.READY, set()),
        (Status.WAITING, {1, 2}),
        (Status.BUSY, set(range(1, 13))),
        (Status.HELP, set(range(1, 13))),
    ],
)
def test_the_lights_show_what_the_camera_is_doing(table_for, status, blinking):
    table = table_for(box(1, 2))
    table.send(CameraStatus(status))
    assert table.lights(1)[1] == blinking


def test_a_bouncing_contact_is_one_press_and_a_spike_is_none(table_for):
    table = table_for(clock(0, 0))
    table.throw(1, 2)
    table.throw(1, 2)
    pin = table.pins.pin(6)
    for level, seconds in [
        (0, 0.01),
        (1, 0.2),
        (0, 0.01),
        (1, 0.01),
        (0, 0.1),
        (1, 0.01),
        (0, 0.01),
        (1, 0.1),
    ]:
        (pin.drive_high if level else pin.drive_low)()
        table.run(seconds)
    assert table.moves[2:] == [Undo()]


def test_the_lights_are_put_out_on_the_way_out(table_for):
    table = table_for(box())
    pin = table.pins.pin(17)
    assert pin.state
    table.close()
    assert (pin.state, pin.function) == (0, "input")
