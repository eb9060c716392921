"""Access to the Pi's pins, buses and camera. The simulator replaces this and nothing else."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from gpiozero import Factory

from dicetable.config.model import Config
from dicetable.core.errors import TableError
from dicetable.drivers.cameras import table_camera
from dicetable.drivers.pca9685 import Bus
from dicevision.frames import Camera

ROOT = Path("/")


class Spi(Protocol):
    """The part of an open `spidev.SpiDev` that is used."""

    mode: int
    max_speed_hz: int

    def writebytes2(self, values: bytes) -> None: ...
    def close(self) -> None: ...


@dataclass(frozen=True)
class Backend:
    """What the drivers use to reach the hardware, real or emulated."""

    pins: Factory
    open_i2c: Callable[[], Bus]
    open_spi: Callable[[], Spi]
    open_camera: Callable[[], Camera]


def pi_model() -> str | None:
    """The board's name, such as "Raspberry Pi 4 Model B Rev 1.4". None on any other computer."""
    path = ROOT / "proc/device-tree/model"
    name = path.read_text(errors="replace").rstrip("\0\n") if path.exists() else ""
    return name if name.startswith("Raspberry Pi") else None


def is_pi_5(model: str) -> bool:
    return "Pi 5" in model or "Module 5" in model


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise TableError("parts.no_library", name=name) from None
    except FileNotFoundError:
        raise TableError("parts.cannot_write", name=name) from None


def _lgpio_pins() -> Factory:
    lgpio = _library("lgpio")
    # The header's chip number differs between boards and kernels, but its label does not.
    for device in sorted(ROOT.glob("dev/gpiochip*")):
        chip = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):
                return import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)
    raise TableError("parts.no_pins")


def _rpi_gpio_pins(model: str) -> Factory:
    if is_pi_5(model):
        raise TableError("parts.rpi_gpio_on_pi_5")
    try:
        return import_module("gpiozero.pins.rpigpio").RPiGPIOFactory()
    except (ImportError, RuntimeError) as error:
        raise TableError("parts.rpi_gpio_failed", reason=str(error)) from None


def _open_spi() -> Spi:
    spi: Spi = _library("spidev").SpiDev(0, 0)
    return spi


def pi_backend(config: Config) -> Backend:
    """Return a real Pi's backend. On any other computer it raises `TableError`."""
    model = pi_model()
    if model is None:
        raise TableError("parts.not_a_pi")
    return Backend(
        _lgpio_pins() if config.pins.library == "lgpio" else _rpi_gpio_pins(model),
        lambda: _library("smbus2").SMBus(1),
        _open_spi,
        table_camera(config.camera),
    )
