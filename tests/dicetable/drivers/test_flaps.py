import pytest

from dicerules import ShutTheBox
from dicetable.core.events import Button
from dicetable.drivers.pca9685 import Pca9685
from dicetable.sim.chips import EmulatedPca9685
from tests.builds import SPARE_PINS, build, gpio_servos
from tests.english import english

NINE = set(range(1, 10))
BOX = ShutTheBox.start(["Ada"])
both_drivers = pytest.mark.parametrize(
    "config", [build("full"), build("full", servos=gpio_servos())], ids=["pca9685", "gpio"]
)


def driven(table):
    return sum(servo.pulse is not None for servo in table.emulation.servos)


@both_drivers
def test_flaps_follow_the_game_two_at_a_time_and_rest_released(table_for, config):
    table = table_for(BOX, config)

    def settle():
        most = max(table.run(0.01) and driven(table) for _ in range(250))
        assert (most, driven(table)) == (2, 0)

    settle()
    assert table.tiles == NINE
    table.throw(3, 5)
    table.press(*[Button.NEXT] * 4)
    table.press(Button.OK)
    settle()
    assert table.tiles == NINE - {1, 2, 5}
    table.press(Button.UNDO)
    settle()
    assert table.tiles == NINE


@pytest.mark.parametrize("pulse", range(600, 2000, 200))
def test_a_gpio_pulse_on_a_step_stays_on_it(table_for, pulse):
    table = table_for(BOX, build("full", servos=gpio_servos(pulse)))
    assert table.emulation.servos[0].pulse == pytest.approx(pulse)


def test_each_flap_has_its_own_end_points(table_for):
    flaps = [{"output": 15 - n, "open": 2200 - 50 * n, "closed": 900} for n in range(12)]
    table = table_for(BOX, build("full", servos={"flaps": flaps}))
    table.run(3)
    servos = table.emulation.servos
    wanted = [flap["open"] for flap in flaps[:9]] + [900] * 3
    assert [each.angle for each in servos] == pytest.approx(
        [servos[0].angle_for(p) for p in wanted], abs=0.3
    )


@both_drivers
def test_a_crash_in_mid_move_leaves_the_servos_released_and_the_leds_dark(table_for, config):
    table = table_for(BOX, config)
    assert driven(table)
    assert table.emulation.strip.colours.any()
    with pytest.raises(ZeroDivisionError), table:
        raise ZeroDivisionError
    assert (driven(table), table.emulation.strip.colours.any()) == (0, False)


def test_tile_buttons_pick_a_set_and_refuse_what_cannot_fit(table_for):
    table = table_for(BOX, build("full", buttons={"tiles": SPARE_PINS}))
    table.throw(3, 5)
    table.press(3, 3, 1, 6)
    table.run(3)
    assert (table.tiles, english(table.state.refusal)) == (
        NINE - {1},
        "Good try, but no other tiles make up the rest.",
    )
    table.press(5, 2)
    assert set(table.game.open) == NINE - {1, 2, 5}


def test_the_driver_leaves_the_registers_as_the_data_sheet_asks():
    chip = EmulatedPca9685(0x40, lambda: 0)
    Pca9685(chip, 0x40).send(1, 1500)
    assert (chip.registers[0], chip.registers[0xFE]) == (0x20, 121)
    assert list(chip.registers[0x06:0x0E]) == [0, 0, 0, 0x10, 0, 0, 307 - 256, 1]


def test_the_emulated_chip_keeps_the_real_ones_rules():
    now = [0.0]
    chip = EmulatedPca9685(0x40, lambda: now[0])
    chip.write_i2c_block_data(0x40, 0x06, [9, 9, 9, 9])
    assert list(chip.registers[0x06:0x0A]) == [9, 0, 0, 0x10]  # no auto-increment yet
    chip.write_byte_data(0x40, 0x00, 0x30)
    chip.write_i2c_block_data(0x40, 0x06, [0, 0, 0, 8])
    assert chip.servos[0].pulse is None  # asleep
    chip.write_byte_data(0x40, 0x00, 0x20)
    chip.write_byte_data(0x40, 0xFE, 121)
    assert chip.servos[0].pulse == pytest.approx(2048 * 31 / 25)  # the prescale did not take
    now[0] = 0.1
    assert chip.servos[0].angle == pytest.approx(150)
    with pytest.raises(OSError, match="121"):
        chip.read_byte_data(0x41, 0)
