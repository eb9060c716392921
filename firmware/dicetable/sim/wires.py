"""A table's worth of emulated parts, and what they show."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from dicetable.config.model import Config
from dicetable.hardware.wires import Wires
from dicetable.hardware.ws2812 import GAMMA
from dicetable.shown import Shown, lit_pins
from dicetable.sim.chips import EmulatedPca9685, EmulatedServo, EmulatedStrip
from dicetable.views.rings import led_at
from dicevision import VisionError
from dicevision.frames import Camera


class _Pin(MockPWMPin):  # type: ignore[misc]
    """A mock pin that can carry a servo. It forgets, since a blinking light never stops."""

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


class Emulation:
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
        self.wires = Wires(self.pins, lambda: self.chip, lambda: self.strip, self._open_camera)

    def shown(self) -> Shown:
        """As the parts themselves report it."""
        config = self._config
        hours = tiles = lit_pins(config, self.pins)
        if strip := config.strip:
            step = strip.ring // 12
            rings = [
                self._colours([led_at(strip, ring, hour * step) for hour in range(1, 13)])
                for ring in range(strip.rings)
            ]
            hours = max(
                rings, key=lambda ring: max((max(led or ()) for led in ring.values()), default=0)
            )
            row = range(strip.ring * strip.rings, strip.count)
            tiles = self._colours(list(row)) if row else hours
        if config.servos:
            tiles = {
                tile: None
                for tile, (servo, flap) in enumerate(
                    zip(self.servos, config.servos.flaps, strict=True), 1
                )
                if abs(servo.angle - servo.angle_for(flap.open))
                < abs(servo.angle - servo.angle_for(flap.closed))
            }
        return Shown(hours, tiles)

    def _colours(self, leds: list[int]) -> dict[int, tuple[int, ...] | None]:
        levels = self.strip.colours[leds] / max(1, self.strip.colours.max())
        on_screen = (levels ** (1 / GAMMA) * 255).astype(int).tolist()
        return {number: tuple(colour) for number, colour in enumerate(on_screen, 1) if any(colour)}

    def _open_camera(self) -> Camera:
        if self.camera is None:
            raise VisionError("The simulated camera is unplugged: plug it in.")
        return self.camera
