"""Chooses between a Pi's pins and mock ones."""

from collections import deque
from contextlib import suppress
from pathlib import Path

from gpiozero import Factory
from gpiozero.pins.mock import MockFactory, MockPWMPin

from dicetable.errors import TableError

_MODEL = Path("/proc/device-tree/model")
_DEVICES = Path("/dev")


class _ForgetfulPin(MockPWMPin):  # type: ignore[misc]
    """gpiozero's mock pin keeps every change, and a blinking light never stops changing."""

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[object] = deque(self.states, maxlen=100)


def mock_pins() -> Factory:
    return MockFactory(pin_class=_ForgetfulPin)


def pins_here() -> Factory:
    """Real pins on a Raspberry Pi, and mock pins on anything else."""
    on_a_pi = _MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()
    return _header_pins() if on_a_pi else mock_pins()


def _header_pins() -> Factory:
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError:
        raise TableError(
            "lgpio is missing: run 'sudo apt install python3-lgpio', "
            "and make the virtual environment with --system-site-packages."
        ) from None
    except FileNotFoundError:
        raise TableError(
            "lgpio cannot write in this folder: start from your home folder."
        ) from None
    # The header's chip number differs between boards and kernels, but its label does not.
    for device in sorted(_DEVICES.glob("gpiochip*")):
        chip = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):
                return LGPIOFactory(chip=chip)
    raise TableError("The Pi's pins cannot be opened: add this user to the gpio group.")
