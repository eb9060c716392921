"""A table's worth of emulated parts, and what they show."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from gpiozero.pins.mock import MockFactory, MockPWMPin

from dicetable.config.model import Config, Strip
from dicetable.core.errors import CameraError
from dicetable.drivers.backend import Backend
from dicetable.drivers.colour_lights import GAMMA
from dicetable.sim.chips import EmulatedPca9685, EmulatedServo, EmulatedStrip
from dicetable.views.rings import led_at
from dicevision.frames import Camera

_AMBER: tuple[int, ...] = (255, 176, 32)
_DARK: tuple[int, ...] = (0, 0, 0)


@dataclass(frozen=True)
class Report:
    ring: list[tuple[int, ...]]  # RGB, clockwise and ending at 12; of several rings, the brightest
    row: list[tuple[int, ...]]  # an LED for each tile
    flaps: list[float]  # from 0 for open to 1 for closed


class _Pin(MockPWMPin):  # type: ignore[misc]
    """A mock pin that can drive a servo. It keeps only its last states, to bound its memory."""

    servo: EmulatedServo | None = None

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[Any] = deque(self.states, maxlen=100)

    def _change_state(self, value: float) -> bool:
        if self.servo:
            # As under lgpio, which cuts the duty down to a whole percent.
            duty = int(value * 100) / 100
            self.servo.drive(duty / self.frequency * 1e6 if duty and self.frequency else None)
        return bool(super()._change_state(value))


@lru_cache(maxsize=8)  # a blinking table shows the same few again and again
def _as_seen(strip: Strip, colours: bytes) -> tuple[list[tuple[int, ...]], list[tuple[int, ...]]]:
    """The brightest ring, and the row."""
    levels = np.frombuffer(colours, np.uint8).reshape(-1, 3)
    # The budget dims all LEDs alike, and the eye makes up for that.
    seen = (levels / max(1, levels.max())) ** (1 / GAMMA) * 255
    chain = [tuple(led) for led in seen.astype(int).tolist()]
    rings = [
        [chain[led_at(strip, each, step + 1)] for step in range(strip.ring)]
        for each in range(strip.rings)
    ]
    return max(rings, key=lambda leds: max(map(max, leds))), chain[strip.ring * strip.rings :]


class Emulation:
    """Emulates the parts that a config names. Its `backend` takes the place of a Pi's."""

    def __init__(
        self,
        config: Config,
        camera: Camera | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._config, self.camera = config, camera
        self.pins = MockFactory(pin_class=_Pin)
        strip, servos = config.strip, config.servos
        self.strip = EmulatedStrip(strip.count, strip.order) if strip else EmulatedStrip(0)
        self.chip = EmulatedPca9685(servos.address if servos else 0x40, clock)
        self.servos: list[EmulatedServo] = []
        for flap in servos.flaps if servos else ():
            if config.uses_i2c:
                self.servos.append(self.chip.servos[flap.output])
            else:
                self.servos.append(EmulatedServo(clock))
                self.pins.pin(flap.output).servo = self.servos[-1]
        self.backend = Backend(self.pins, lambda: self.chip, lambda: self.strip, self._open_camera)

    @property
    def tone(self) -> float | None:
        """What the buzzer sounds, in hertz."""
        pin = self.pins.pin(self._config.buzzer.pin) if self._config.buzzer else None
        return pin.frequency if pin and pin.state else None

    def report(self) -> Report:
        """Read what the emulated LEDs and flaps are showing."""
        config, strip = self._config, self._config.strip
        pins = config.leds.pins if config.leds else []
        ring = row = [_AMBER if self.pins.pin(pin).state else _DARK for pin in pins]
        if strip:
            ring, row = map(list, _as_seen(strip, self.strip.colours.tobytes()))
        flaps = []
        for servo, flap in zip(
            self.servos, config.servos.flaps if config.servos else (), strict=True
        ):
            up, down = servo.angle_for(flap.open), servo.angle_for(flap.closed)
            flaps.append(round((servo.angle - up) / (down - up or 1), 2))
        return Report(ring, row, flaps)

    def _open_camera(self) -> Camera:
        if self.camera is None:
            raise CameraError("parts.simulated_camera")
        return self.camera
