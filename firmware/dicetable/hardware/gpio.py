"""Parts that sit straight on GPIO pins."""

from collections.abc import Mapping
from dataclasses import dataclass

from gpiozero import LED, InputDevice, TonalBuzzer
from gpiozero.tones import Tone

from dicetable.events import Button, Pressed

SETTLE = 0.025  # a contact must keep its level this long
HOLD = 0.9


class PinLights:
    def __init__(self, leds: list[LED]) -> None:
        self._leds = dict(enumerate(leds, 1))
        self._lit: frozenset[int] = frozenset()

    def show(self, lit: frozenset[int]) -> None:
        for number in lit ^ self._lit:
            self._leds[number].value = number in lit
        self._lit = lit

    def read(self) -> frozenset[int]:
        return frozenset(number for number, led in self._leds.items() if led.pin.state)


class PinBuzzer:
    def __init__(self, buzzer: TonalBuzzer) -> None:
        self._buzzer = buzzer
        self._tone: float | None = None

    def play(self, tone: float | None) -> None:
        if tone != self._tone:
            self._buzzer.play(None if tone is None else Tone.from_frequency(tone))
            self._tone = tone


@dataclass
class _Contact:
    level: bool
    down: bool
    spent: bool  # this press has given its event, or was there before we looked
    changed_at: float = 0.0


class PinButtons:
    """Polled, since edge callbacks differ between pin libraries and fail on some kernels.

    A press counts on release. A hold counts once, while the button is still down.
    """

    def __init__(self, inputs: Mapping[Button, InputDevice]) -> None:
        self._inputs = inputs
        self._contacts = {
            button: _Contact(*[bool(device.is_active)] * 3) for button, device in inputs.items()
        }

    def poll(self, now: float) -> list[Pressed]:
        events = []
        for button, contact in self._contacts.items():
            level = bool(self._inputs[button].is_active)
            if level != contact.level:
                contact.level, contact.changed_at = level, now
            steady = now - contact.changed_at
            if level != contact.down and steady >= SETTLE:
                if not level and not contact.spent:
                    events.append(Pressed(button))
                contact.down, contact.spent = level, False
            elif level and not contact.spent and steady >= HOLD:
                events.append(Pressed(button, held=True))
                contact.spent = True
        return events
