"""Buttons on GPIO pins."""

from dataclasses import dataclass

from gpiozero import Factory, InputDevice

from dicetable.config.model import Buttons
from dicetable.core.events import AllowPairing, Button, Event, Part, PartFault, Pressed, TilePressed
from dicetable.core.phrase import Phrase

SETTLE = 0.025  # a contact must keep its level this long
HOLD = 0.9
STUCK = 6.0
_CHORD: dict[Button | int, Button] = {Button.OK: Button.NEXT, Button.NEXT: Button.OK}
_NAMES = {
    Button.NEXT: Phrase("button_names.next"),
    Button.OK: Phrase("button_names.ok"),
    Button.UNDO: Phrase("button_names.undo"),
}


@dataclass
class _Contact:
    level: bool
    down: bool
    spent: bool  # this press has given its event, or was there before we looked
    changed_at: float


def button_name(button: Button | int) -> Phrase:
    return _NAMES[button] if isinstance(button, Button) else Phrase("parts.tile", tile=button)


def label(button: Button | int) -> str:
    """The button's name in a wiring diagram."""
    return button.name if isinstance(button, Button) else f"tile {button}"


def pins_of(buttons: Buttons | None) -> dict[Button | int, int]:
    if buttons is None:
        return {}
    main = {button: getattr(buttons, button) for button in Button}
    return {**main, **dict(enumerate(buttons.tiles, 1))}  # type: ignore[dict-item]


class PinButtons:
    """Turns button presses into events, with debouncing and detection of stuck buttons.

    A press counts on release. A hold counts once, while the button is still down. The pins are
    polled, since edge callbacks differ between pin libraries and fail on some kernels.
    """

    def __init__(self, buttons: Buttons | None, factory: Factory) -> None:
        self._inputs = {
            button: InputDevice(pin, pull_up=True, pin_factory=factory)
            for button, pin in pins_of(buttons).items()
        }
        self._contacts: dict[Button | int, _Contact] = {}
        self._stuck: tuple[Button | int, ...] = ()

    def poll(self, now: float) -> list[Event]:
        events = [event for button in self._inputs if (event := self._poll(button, now))]
        stuck = tuple(
            button
            for button, contact in self._contacts.items()
            if contact.down and (button in self._stuck or now - contact.changed_at > STUCK)
        )
        if stuck != self._stuck:
            self._stuck = stuck
            trouble = Phrase("parts.stuck", buttons=list(map(button_name, stuck)))
            events.append(PartFault(Part.BUTTONS, trouble if stuck else None, stuck))
        return events

    def close(self) -> None:
        for device in self._inputs.values():
            device.close()

    def _poll(self, button: Button | int, now: float) -> Event | None:
        level = bool(self._inputs[button].is_active)
        contact = self._contacts.setdefault(button, _Contact(level, level, level, now))
        if level != contact.level:
            contact.level, contact.changed_at = level, now
        steady = now - contact.changed_at
        if level != contact.down and steady >= SETTLE:
            pressed, held = not level and not contact.spent, False
            contact.down, contact.spent = level, False
        else:
            pressed = held = level and not contact.spent and steady >= HOLD
            contact.spent |= held
        if not pressed:
            return None
        partner = self._contacts[_CHORD[button]] if held and button in _CHORD else None
        if partner and partner.down and not partner.spent:
            partner.spent = True
            return AllowPairing()
        return Pressed(button, held) if isinstance(button, Button) else TilePressed(button)
