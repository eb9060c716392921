"""The simplest build: 12 LEDs, three buttons and a passive buzzer."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from gpiozero import LED, Factory, InputDevice, TonalBuzzer

from dicetable.events import Button
from dicetable.hardware.gpio import PinButtons, PinBuzzer, PinLights
from dicetable.hardware.parts import Parts

# BCM numbers. They keep clear of I2C, SPI and the serial port.
LED_PINS = (17, 18, 27, 22, 23, 24, 25, 13, 19, 16, 26, 20)
BUTTON_PINS = {Button.NEXT: 4, Button.OK: 5, Button.UNDO: 6}
BUZZER_PIN = 12


@contextmanager
def breadboard(factory: Factory) -> Iterator[Parts]:
    """The parts. They are dark, silent and released again on every way out."""
    with ExitStack() as stack:
        leds = [stack.enter_context(LED(pin, pin_factory=factory)) for pin in LED_PINS]
        inputs = {
            button: stack.enter_context(InputDevice(pin, pull_up=True, pin_factory=factory))
            for button, pin in BUTTON_PINS.items()
        }
        buzzer = stack.enter_context(TonalBuzzer(BUZZER_PIN, octaves=2, pin_factory=factory))
        parts = Parts(PinLights(leds), PinButtons(inputs), PinBuzzer(buzzer))
        stack.callback(parts.lights.show, frozenset())
        stack.callback(parts.buzzer.play, None)
        yield parts
