"""Lights and flaps that tell what the table read, who won, and what is on offer."""

from dataclasses import replace

import pytest

from dicerules import RundtKlokka, ShutTheBox
from dicetable.core.events import (
    Button,
    CameraStatus,
    Origin,
    Part,
    PartFault,
    Played,
    Skip,
    ThrowDice,
)
from dicetable.core.phrase import Phrase
from dicetable.terminal.screens import text_writer
from dicetable.views import sounds
from dicetable.views.table import DICE
from dicevision import Doubt, Status
from tests.builds import build, gpio_servos

NEXT, OK = Button.NEXT, Button.OK
NINE, WHITE = set(range(1, 10)), (255, 255, 255)
BOX = ShutTheBox.start(["Ada", "Bo"])
CLOCK = replace(RundtKlokka.start(["Ada", "Bo"]), done=(2, 4))


@pytest.fixture
def watched(table_for):
    """Makes a table that has a live camera."""

    def make(game, config="breadboard"):
        table = table_for(game, build(config) if isinstance(config, str) else config)
        table.send(CameraStatus(Status.READY))
        return table

    return make


def leaning(table):
    return {tile for tile, flap in enumerate(table.emulation.report().flaps, 1) if 0.2 < flap < 0.5}


def test_the_dice_show_at_once_and_then_what_they_did(watched):
    table = watched(CLOCK)
    table.throw(3, 6)
    assert (table.lit, table.lights(DICE - 0.05)) == ({3, 6}, ({3, 6}, set()))
    table.run(0.1)
    assert table.lights(1) == ({1, 2}, {3})


def test_a_double_lights_its_number_twice(watched):
    table = watched(CLOCK)
    table.throw(5, 5)
    seen = [lit for lit, _ in table.run(DICE - 0.05)]
    assert [lit for lit, last in zip(seen, [None, *seen], strict=False) if lit != last] == [
        {5},
        set(),
        {5},
    ]


def test_in_colour_the_dice_are_white_and_the_tiles_stay_as_they_are(watched):
    table = watched(BOX, "ring")
    table.throw(3, 5)
    assert (table.hours, table.tiles) == ({3: WHITE, 5: WHITE}, NINE)


def test_a_printed_picture_shows_the_tiles_and_not_the_dice_on_them(watched, capsys):
    table = watched(BOX)
    table.throw(1, 1)
    text_writer(lambda: table.lit, "en")(table.state)
    assert capsys.readouterr().out.count("┌───┐") == 8


def test_a_press_cuts_the_dice_short(watched):
    table = watched(BOX)
    table.throw(1, 3)
    table.press(NEXT)
    assert table.lights(0.4)[0] == NINE - {1, 3}


def finish_with_ada_ahead(table):
    for dice in ((1, 1), (1, 1)):  # Ada keeps all but the 2
        table.throw(*dice)
    table.press(OK)
    table.send(Played(Skip(), Origin.PAGE))  # and Bo keeps them all


def test_the_winners_colour_and_tiles_show_at_the_end(watched):
    table = watched(BOX, "wooden")
    orange = table.emulation.report().row[0]
    finish_with_ada_ahead(table)
    table.run(3)
    row = table.emulation.report().row
    assert (table.tiles, row[1]) == (NINE - {2}, (0, 0, 0))
    assert row[0] == pytest.approx(orange, abs=8)


def test_plain_leds_show_the_winners_seat_and_tiles_in_turn(watched):
    table = watched(BOX)
    finish_with_ada_ahead(table)
    assert table.lights(2.3) == (set(), {1})
    table.run(0.2)
    assert table.lights(2.2) == (NINE - {2}, set())


@pytest.mark.parametrize("config", [build("full"), build("full", servos=gpio_servos())])
def test_the_flaps_on_offer_lean(watched, config):
    table = watched(BOX, config)
    table.run(2)
    table.throw(3, 5)
    for offered in ({8}, {1, 7}):
        table.run(1)
        assert (leaning(table), table.tiles) == (offered, NINE)
        table.press(NEXT)
    table.press(OK)
    table.run(1)
    assert (leaning(table), table.tiles) == (set(), NINE - {2, 6})


def push_down(table, tile):
    servo = table.emulation.servos[tile - 1]
    servo._angle = servo.angle_for(table.config.servos.flaps[tile - 1].closed)
    table.run(3)
    assert tile not in table.tiles


def test_ok_and_a_new_turn_put_back_a_flap_that_was_pushed(watched):
    table = watched(BOX, "full")
    table.run(2.1)
    push_down(table, 9)
    table.press(OK)
    table.run(2.1)
    assert table.tiles == NINE
    push_down(table, 8)
    table.send(Played(Skip(), Origin.PAGE))
    table.run(2.1)
    assert table.tiles == NINE


def test_putting_flaps_back_never_holds_up_a_real_move(watched):
    table = watched(BOX, "full")
    table.run(2.1)
    table.press(OK)
    table.send(Played(ThrowDice((4, 5)), Origin.TYPED))
    pulses = [servo.pulse for servo in table.emulation.servos]
    assert [tile for tile, pulse in enumerate(pulses, 1) if pulse] == [9]


def test_a_race_leaves_the_flaps_at_rest(watched):
    table = watched(CLOCK, "full")
    table.run(2.1)
    table.throw(1, 1)
    for _ in range(30):
        table.run(0.1)
        assert not any(servo.pulse for servo in table.emulation.servos)


@pytest.mark.parametrize(
    "trouble",
    [
        [CameraStatus(Status.HELP), PartFault(Part.CAMERA, Phrase("parts.no_picture"))],
        [CameraStatus(Status.HELP, Doubt.DARK)],
    ],
)
def test_with_the_camera_down_the_lights_call_for_help_and_then_show_the_game(watched, trouble):
    table = watched(CLOCK)
    for event in trouble:
        table.send(event)
    assert table.lights(2) == (set(), set(range(1, 13)))
    table.press(NEXT, NEXT, OK, OK)
    table.run(2)
    assert table.lights(4) == ({1, 2, 3, 4}, {5})


def test_every_note_lies_where_a_piezo_is_loud():
    tunes = [tune for name, tune in vars(sounds).items() if name.isupper() and type(tune) is tuple]
    notes = {tone for tune in (*tunes, sounds.seat(0)) for tone, _ in tune if tone}
    assert 1000 <= min(notes) < max(notes) <= 4200
