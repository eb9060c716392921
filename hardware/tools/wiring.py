"""A config's wiring page: where each wire goes, the schematic, and the current budget."""

from collections.abc import Iterator

from dicetable.config.model import Config
from dicetable.drivers.flaps import AT_ONCE
from hardware.tools.hookup import Hookup, Link, lay_out
from hardware.tools.hookup_picture import hookup_picture
from hardware.tools.markdown import markdown_table
from hardware.tools.schematic import schematic

_LED_MILLIAMPS = (3.3 - 1.9) / 470 * 1000  # a red or yellow LED drops about 1.9 V
_SERVO_IDLE, _SERVO_STALLED = 10, 650  # milliamps; vendors' figures for an SG90
_FUSES = (1, 2, 3, 4)  # amps
_BESIDE_SERVOS = [
    ("A busy Pi 5 and its fan, assumed", 1900),
    ("The camera", 250),
    ("The lamp and the speaker, assumed", 700),
]
Loads = list[tuple[str, int]]


def _fused_loads(config: Config) -> Loads:
    loads = []
    if config.strip:
        loads.append(
            (f"{config.strip.count} colour LEDs, capped by the program", config.strip.max_milliamps)
        )
    if config.servos:
        resting = len(config.servos.flaps) - AT_ONCE
        loads += [
            (
                f"{AT_ONCE} servos, both stalled: {AT_ONCE} x {_SERVO_STALLED}",
                AT_ONCE * _SERVO_STALLED,
            ),
            (f"{resting} servos at rest: {resting} x {_SERVO_IDLE}", resting * _SERVO_IDLE),
        ]
    return loads


def _total(loads: Loads) -> int:
    return sum(milliamps for _, milliamps in loads)


def fuse_amps(config: Config) -> int:
    """The smallest that the worst load fills to at most three quarters."""
    return next((amps for amps in _FUSES if _total(_fused_loads(config)) <= 750 * amps), _FUSES[-1])


def supply_milliamps(config: Config) -> int:
    """The most that a table with servos draws from a single supply."""
    return _total(_fused_loads(config) + _BESIDE_SERVOS)


def _budget(config: Config, *, one_supply: bool) -> Iterator[tuple[str, object]]:
    on_pins = [("The buzzer, at the peak of an edge: 3.3 V / 330 Ω", 10)] * bool(config.buzzer)
    if config.leds:
        on_pins.append(("12 LEDs: 12 x (3.3 V - 1.9 V) / 470 Ω", round(12 * _LED_MILLIAMPS)))
    source = "the Pi's 5 V pins" if one_supply else "the separate 4 A supply"
    for loads, total in (
        (on_pins, "From the GPIO pins, which may give 50"),
        (_fused_loads(config), f"From {source}, through the {fuse_amps(config)} A fuse"),
    ):
        if loads:
            yield from (*loads, (f"**{total}**", f"**{_total(loads)}**"))
    if one_supply and config.servos:
        yield from _BESIDE_SERVOS
        yield "**From a Pi 5's 27 W supply, which gives 5000**", f"**{supply_milliamps(config)}**"


def _named(link: Link) -> str:
    return {
        "wire": f"Wire, {link.colour}",
        "LED": f"LED {link.label}, long leg first",
        "capacitor": f"Capacitor, {link.label}, striped leg last",
        "button": f"{link.label} button, by two diagonal legs",
        "buzzer": "Buzzer",
    }.get(link.kind, f"{link.kind.capitalize()}, {link.label}")


def _notes(config: Config, hookup: Hookup, *, one_supply: bool) -> Iterator[str]:
    yield "With the Pi's header on the right and its SD card at the top, pin 1 is at the top left."
    yield '"Pin 7 (GPIO4)" is the seventh place on the header. Only the config says 4.'
    yield "Any free hole of a rail will do. Go by a rail's colour, since boards differ."
    if row := hookup.chip_row:
        yield f"The 74AHCT125 lies across the gap with its notch up, and its first leg in e{row}."
    if config.strip and config.strip.rings > 1:
        yield "Chain the other rings in the same way, and any tile lights after the last."
    if hookup.soldered:
        yield "The board is soldered, since a breadboard cannot carry the servos' current."
    if config.servos and config.uses_i2c:
        channels = ", ".join(str(flap.output) for flap in config.servos.flaps)
        yield f"From tile 1, the servos go on channels {channels}, with the brown wire on GND."
        yield "The servo board's VCC takes the Pi's 3.3 V. Its V+ must never touch that."
    if not one_supply:
        yield "**The adapter's 5 V must not touch the Pi's 5 V pins.**"
        yield "With the adapter out, the lights and flaps are dead, and the table cannot tell."


def wiring_files(name: str, config: Config, *, one_supply: bool) -> dict[str, str]:
    """Without servos there is only ever the Pi's own supply."""
    one_supply |= not config.servos
    hookup = lay_out(config, fuse_amps(config), one_supply=one_supply)
    notes = "\n".join(f"- {note}" for note in _notes(config, hookup, one_supply=one_supply))
    links = [(_named(link), link.start, link.end) for link in hookup.links]
    page = f"""# Wiring: {name}

Made from `{name}.toml` by `make hardware`. Wire it with everything unplugged.

![Every wire and part in its hole]({name}-board.svg)

{notes}

{markdown_table(["Fit", "From", "To"], links)}

The same circuit as a [schematic]({name}.svg).

## Current budget

{markdown_table(["Load", "mA at most"], _budget(config, one_supply=one_supply))}
"""
    return {
        f"{name}.md": page,
        f"{name}-board.svg": hookup_picture(hookup),
        f"{name}.svg": schematic(config, fuse_amps(config), one_supply=one_supply),
    }
