"""The kinds of colour LED. Each is a module here with an `open_chain`, named by `strip.driver`."""

from importlib import import_module
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from dicetable.config.model import Strip
from dicetable.drivers.backend import Backend

Levels = NDArray[np.uint8]  # a row of red, green and blue for each LED, ready to be sent


class Chain(Protocol):
    def send(self, levels: Levels) -> None:
        """Send the levels to the LEDs. Raises `OSError` if the bus fails."""

    def close(self) -> None:
        """Let go of the bus."""


def open_chain(strip: Strip, backend: Backend) -> Chain:
    chain: Chain = import_module(f"{__name__}.{strip.driver}").open_chain(strip, backend)
    return chain
