"""The drivers over the real gpiozero, lgpio and RPi.GPIO."""

import time
from contextlib import closing

import lgpio
import pytest

from dicetable.core.errors import TableError
from dicetable.core.events import Button, Pressed
from dicetable.drivers.backend import pi_backend
from dicetable.drivers.build import open_parts
from dicetable.drivers.buttons import PinButtons
from dicetable.drivers.gpio import PinBuzzer, PinPulses
from dicetable.views.base import TableView
from tests.builds import build
from tests.english import refused
from tests.pi.board import eventually

BREADBOARD = build("breadboard")
_LEVELS_REGISTER = 13 * 4


@pytest.fixture
def pins():
    with closing(pi_backend(BREADBOARD).pins) as pins:
        yield pins


def test_the_header_chip_is_found_by_its_label(board):
    (board.root / "dev/gpiochip0").unlink()
    (board.root / "dev/gpiochip0").mkdir()  # which cannot be opened
    board.write("dev/gpiochip10", "gpio-brcmstb@107d508500")
    with refused(TableError, "gpio group"):
        pi_backend(BREADBOARD)
    board.write("dev/gpiochip15", "pinctrl-rp1")
    with closing(pi_backend(BREADBOARD).pins) as pins:
        assert pins.chip == 15


def test_a_pin_that_another_program_has_is_refused():
    other = lgpio.gpiochip_open(0)
    lgpio.gpio_claim_output(other, BREADBOARD.buzzer.pin)
    with refused(TableError, "GPIO busy"), open_parts(BREADBOARD, pi_backend(BREADBOARD)):
        pass
    lgpio.gpiochip_close(other)


def test_a_servo_that_is_released_in_mid_pulse_is_left_low(board, pins):
    with closing(PinPulses([17], pins)) as pulses:
        for _ in range(5):
            rises = board.rises(17)
            pulses.send(17, 2400)
            eventually(lambda rises=rises: board.rises(17) > rises, pause=0)
            pulses.send(17, None)
            eventually(lambda: 17 not in board.high_pins)


def test_the_buzzer_rests_low_with_its_pwm_ready_for_the_next_note(board, pins):
    """A PWM that was stopped takes up to 20 ms to start, which is longer than a short note."""

    def is_still():
        rises = board.rises(12)
        time.sleep(0.03)
        return board.rises(12) == rises and 12 not in board.high_pins

    with closing(PinBuzzer(12, pins)) as buzzer:
        for tone in (147, 4200):
            rises = board.rises(12)
            buzzer.show(TableView(tone=tone), 0)
            eventually(lambda rises=rises: board.rises(12) > rises + 3)
            buzzer.show(TableView(), 0)
            assert lgpio.tx_busy(pins._handle, 12, lgpio.TX_PWM)
            assert 1 / pins.pin(12).frequency <= 0.005
            eventually(is_still)


def test_buttons_work_through_rpi_gpio(board):
    """It reads the chip's registers. Its edge detection would fail here, as on kernels from 6.6."""
    config, events = build("breadboard", pins={"library": "RPi.GPIO"}), []
    with (
        closing(pi_backend(config).pins) as pins,
        closing(PinButtons(config.buttons, pins)) as buttons,
        (board.root / "dev/gpiomem").open("r+b", buffering=0) as registers,
    ):
        for tick in range(30):
            low = 1 << config.buttons.ok if 5 < tick < 15 else 0
            registers.seek(_LEVELS_REGISTER)
            registers.write((0xFFFFFFFF ^ low).to_bytes(4, "little"))
            events += buttons.poll(tick / 100)
    assert events == [Pressed(Button.OK)]
