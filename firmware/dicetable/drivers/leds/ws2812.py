"""A chain of WS2812 LEDs on the SPI bus, a byte for each bit."""

import numpy as np

from dicetable.config.model import SPI_PAUSE, Strip
from dicetable.drivers.backend import Backend, Spi
from dicetable.drivers.leds import Levels

_SPEED = 6_400_000
_ZERO, _ONE, _OLD_ONE = 0xC0, 0xF0, 0xF8


class Ws2812:
    def __init__(self, spi: Spi, strip: Strip) -> None:
        self._spi = spi
        self._with_white = np.zeros((strip.count, 4), np.uint8)
        self._order = ["RGBW".index(letter) for letter in strip.order]
        self._pulses = np.array([_ZERO, _OLD_ONE if strip.old_timing else _ONE], np.uint8)
        spi.mode, spi.max_speed_hz = 0, _SPEED

    def send(self, levels: Levels) -> None:
        self._with_white[:, :3] = levels
        bits = np.unpackbits(self._with_white[:, self._order])
        self._spi.writebytes2(bytes(SPI_PAUSE) + self._pulses[bits].tobytes() + bytes(SPI_PAUSE))

    def close(self) -> None:
        self._spi.close()


def open_chain(strip: Strip, backend: Backend) -> Ws2812:
    return Ws2812(backend.open_spi(), strip)
