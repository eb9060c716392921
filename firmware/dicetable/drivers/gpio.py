"""Outputs that sit straight on GPIO pins."""

from gpiozero import LED, Factory, Servo, TonalBuzzer
from gpiozero.tones import Tone

from dicetable.views.base import TableView

_FRAME = 20_000  # microseconds from one servo pulse to the next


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
        self._buzzer = TonalBuzzer(pin, octaves=4, pin_factory=factory)
        self._tone: float | None = None

    def show(self, view: TableView, now: float) -> None:
        if view.tone != self._tone:
            self._buzzer.play(None if view.tone is None else Tone.from_frequency(view.tone))
            self._tone = view.tone

    def close(self) -> None:
        self._buzzer.stop()
        self._buzzer.close()


class PinPulses:
    """Servo pulses timed in software."""

    def __init__(self, pins: list[int], factory: Factory) -> None:
        # The range is the whole first half of the frame; each flap keeps to its own end points.
        self._servos = {
            pin: Servo(
                pin,
                initial_value=None,
                min_pulse_width=0,
                max_pulse_width=0.01,
                pin_factory=factory,
            )
            for pin in pins
        }

    def send(self, output: int, microseconds: int | None) -> None:
        # lgpio cuts the duty down to a whole percent. One more microsecond keeps a pulse that
        # lies on a step from falling, by a rounding error, to the one below.
        value = None if microseconds is None else (microseconds + 1) * 4 / _FRAME - 1
        self._servos[output].value = value

    def was_reset(self) -> bool:
        return False

    def close(self) -> None:
        for servo in self._servos.values():
            servo.detach()
            servo.close()
