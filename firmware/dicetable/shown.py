"""What the parts really show, for a screen to draw."""

from dataclasses import dataclass

from gpiozero import Factory

from dicetable.config.model import Config

Lit = dict[int, tuple[int, ...] | None]  # each number that is on, with its RGB colour if it has one


@dataclass(frozen=True)
class Shown:
    hours: Lit
    tiles: Lit


def lit_pins(config: Config, factory: Factory) -> Lit:
    pins = config.leds.pins if config.leds else []
    return {number: None for number, pin in enumerate(pins, 1) if factory.pin(pin).state}
