import sys
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from dicetable.errors import TableError
from dicetable.hardware import pins


@pytest.fixture
def pi(tmp_path, mocker):
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    mocker.patch.multiple(pins, _MODEL=tmp_path / "model", _DEVICES=tmp_path)
    return tmp_path


def test_mock_pins_where_there_is_no_pi(tmp_path, mocker):
    mocker.patch.object(pins, "_MODEL", tmp_path / "model")
    assert isinstance(pins.pins_here(), MockFactory)


def test_the_header_chip_is_found_by_its_label(pi, mocker):
    labels = {10: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}

    def open_chip(chip):
        if chip not in labels:
            raise lgpio.error("can not open gpiochip")
        return chip

    lgpio = SimpleNamespace(
        error=type("error", (Exception,), {}),
        gpiochip_open=open_chip,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
        gpiochip_close=lambda handle: 0,
    )
    backend = mocker.Mock()
    mocker.patch.dict(sys.modules, {"lgpio": lgpio, "gpiozero.pins.lgpio": backend})
    for chip in (0, 10, 15):
        (pi / f"gpiochip{chip}").touch()
    pins.pins_here()
    backend.LGPIOFactory.assert_called_once_with(chip=15)


def test_a_pi_without_lgpio_says_so_and_does_not_pretend(pi, mocker):
    mocker.patch.dict(sys.modules, {"lgpio": None})
    with pytest.raises(TableError, match="apt install python3-lgpio"):
        pins.pins_here()
