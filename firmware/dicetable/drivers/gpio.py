"""Outputs that sit straight on GPIO pins.

Their PWM is never stopped, but rests at a duty of 0. When lgpio stops one it leaves the pin as it
was, high or low, and it takes up to 20 ms to start again.
"""

from gpiozero import LED, Factory, PWMOutputDevice

from dicetable.views.base import TableView

_FRAME = 20_000  # microseconds from one servo pulse to the next
_RESTING_HERTZ = 200  # a note waits for the cycle before it to end, and each cycle costs a little


class PinLights:
    def __init__(self, pins: list[int], factory: Factory) -> None:
        self._leds = {number: LED(pin, pin_factory=factory) for number, pin in enumerate(pins, 1)}
        self._lit: frozenset[int] = frozenset()

    def show(self, view: TableView, now: float) -> None:
        for number in view.lit ^ self._lit:
            self._leds[number].value = number in view.lit
        self._lit = view.lit

    def close(self) -> None:
        for led in self._leds.values():
            led.off()
            led.close()


class PinBuzzer:
    def __init__(self, pin: int, factory: Factory) -> None:
        self._buzzer = PWMOutputDevice(pin, frequency=_RESTING_HERTZ, pin_factory=factory)
        self._tone: float | None = None

    def show(self, view: TableView, now: float) -> None:
        if view.tone == self._tone:
            return
        self._tone = view.tone
        if view.tone is None:
            self._buzzer.off()
            self._buzzer.frequency = _RESTING_HERTZ
        else:
            self._buzzer.frequency = view.tone
            self._buzzer.value = 0.5

    def close(self) -> None:
        self._buzzer.off()
        self._buzzer.close()


class PinPulses:
    """Servo pulses timed in software."""

    def __init__(self, pins: list[int], factory: Factory) -> None:
        self._servos = {
            pin: PWMOutputDevice(pin, frequency=1e6 / _FRAME, pin_factory=factory) for pin in pins
        }

    def send(self, output: int, microseconds: int | None) -> None:
        # lgpio cuts the duty down to a whole percent. One more microsecond keeps a pulse that
        # lies on a step from falling, by a rounding error, to the one below.
        self._servos[output].value = 0 if microseconds is None else (microseconds + 1) / _FRAME

    def was_reset(self) -> bool:
        return False

    def close(self) -> None:
        for servo in self._servos.values():
            servo.off()
            servo.close()
