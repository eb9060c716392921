"""Lays out a config's circuit hole by hole, on a breadboard or a solder board like one."""

from dataclasses import dataclass, field

from dicetable.config.model import Config, Servos, Strip
from dicetable.config.pins import both_numbers, header_pin
from dicetable.drivers.buttons import label, pins_of

LEFT_STRIP, RIGHT_STRIP = "abcde", "fghij"  # in each row, the holes of a strip are joined
LEFT_GROUND, GROUND, PLUS = "left blue rail", "right blue rail", "right red rail"
CHIP_ROWS = 7
_SUPPLY_PINS = {1: "3.3 V", 2: "5 V", 4: "5 V"} | dict.fromkeys((6, 9, 14, 34, 39), "GND")
_PIN_NAMES = {number: f"{number} ({name})" for number, name in _SUPPLY_PINS.items()}
_PIN_NAMES |= {header_pin(gpio): both_numbers(gpio) for gpio in range(28)}


@dataclass(frozen=True)
class Pin:
    """Of the Pi's header."""

    number: int

    def __str__(self) -> str:
        return f"pin {_PIN_NAMES[self.number]}"


@dataclass(frozen=True)
class Hole:
    column: str  # a letter, or a rail
    row: int

    def __str__(self) -> str:
        return f"{self.column}{self.row}" if len(self.column) == 1 else self.column


@dataclass(frozen=True)
class Terminal:
    """Of a part that is not on the board."""

    device: str
    name: str

    def __str__(self) -> str:
        return f"{self.device}: {self.name}"


End = Pin | Hole | Terminal


@dataclass(frozen=True)
class Link:
    """A wire, or a part with two legs. A part's plus leg, if it has one, is at the start."""

    start: End
    end: End
    kind: str = "wire"
    label: str = ""
    colour: str = ""  # a wire's


@dataclass
class Hookup:
    soldered: bool
    links: list[Link] = field(default_factory=list)
    chip_row: int | None = None  # of the level shifter's pin 1
    rows: int = 0

    def take_rows(self, count: int) -> int:
        """Returns the first of the next free rows."""
        self.rows += count
        return self.rows - count + 1

    def wire(self, start: End, end: End, colour: str) -> None:
        self.links.append(Link(start, end, colour=colour))

    def fit(self, kind: str, label: str, start: Hole, end: Hole) -> None:
        self.links.append(Link(start, end, kind, label))

    def signal(self, bcm: int, end: End, colour: str) -> None:
        self.wire(Pin(header_pin(bcm)), end, colour)

    def ground(self, column: str, row: int) -> None:
        self.wire(
            Hole(column, row), Hole(LEFT_GROUND if column in LEFT_STRIP else GROUND, row), "black"
        )


def _power(hookup: Hookup, fuse: int, *, one_supply: bool) -> None:
    """Two wires share the current each way, since a jumper is thin."""
    row = hookup.take_rows(6)
    if one_supply:
        hookup.wire(Pin(2), Hole("b", row), "red")
        hookup.wire(Pin(4), Hole("a", row), "red")
        hookup.wire(Pin(14), Hole(LEFT_GROUND, row + 3), "black")
    else:
        hookup.wire(Terminal("5 V, 4 A adapter", "plus"), Hole("a", row), "red")
        hookup.wire(Terminal("5 V, 4 A adapter", "minus"), Hole(GROUND, row + 5), "black")
    hookup.wire(Pin(6), Hole(LEFT_GROUND, row + 2), "black")
    hookup.wire(Hole(LEFT_GROUND, row + 4), Hole(GROUND, row + 4), "black")
    hookup.fit("fuse", f"{fuse} A", Hole("d", row), Hole("g", row))
    hookup.wire(Hole("j", row), Hole(PLUS, row), "red")
    hookup.fit("capacitor", "1000 µF", Hole(PLUS, row + 2), Hole(GROUND, row + 2))


def _strip(hookup: Hookup, strip: Strip) -> None:
    """The level shifter's pins 1 to 7 run down column e, and 8 to 14 up column f."""
    row = hookup.chip_row = hookup.take_rows(CHIP_ROWS + 6)
    for pin in (1, 4, 5, 7):
        hookup.ground("a", row + pin - 1)
    for pin in (13, 12, 10, 9):
        hookup.ground("j", row + 14 - pin)
    hookup.wire(Hole("j", row), Hole(PLUS, row), "red")
    hookup.signal(10, Hole("a", row + 1), "green")
    hookup.fit("resistor", "330 Ω", Hole("c", row + 2), Hole("c", row + 8))
    hookup.wire(Hole("e", row + 8), Terminal("ring", "DIN"), "green")
    hookup.wire(Hole(PLUS, row + 9), Terminal("ring", "5V"), "red")
    hookup.wire(Hole(GROUND, row + 10), Terminal("ring", "GND"), "black")
    onward = ["next ring"] * (strip.rings > 1) or ["tile lights"] * bool(strip.tiles)
    for device in onward:
        for start, end, colour in (
            ("5V", "5V", "red"),
            ("GND", "GND", "black"),
            ("DOUT", "DIN", "green"),
        ):
            hookup.wire(Terminal("ring", start), Terminal(device, end), colour)


def _servos(hookup: Hookup, servos: Servos) -> None:
    row = hookup.take_rows(3)
    if servos.driver == "gpio":
        plus, minus = Terminal("all servos", "red"), Terminal("all servos", "brown")
        for tile, flap in enumerate(servos.flaps, 1):
            hookup.signal(flap.output, Terminal("servos' orange wires", f"tile {tile}"), "orange")
    else:
        plus, minus = (Terminal("servo board's screws", name) for name in ("V+", "GND"))
        for pin, name, colour in (
            (1, "VCC", "orange"),
            (3, "SDA", "purple"),
            (5, "SCL", "yellow"),
            (9, "GND", "black"),
        ):
            hookup.wire(Pin(pin), Terminal("servo board's pins", name), colour)
    hookup.wire(Hole(PLUS, row), plus, "red")
    hookup.wire(Hole(GROUND, row + 1), minus, "black")


def _leds(hookup: Hookup, pins: list[int]) -> None:
    for number, pin in enumerate(pins, 1):
        row = hookup.take_rows(3)
        hookup.signal(pin, Hole("a", row), ("orange", "green", "purple")[number % 3])
        hookup.fit("LED", str(number), Hole("e", row), Hole("f", row))
        hookup.fit("resistor", "470 Ω", Hole("h", row), Hole(GROUND, row))


def _buttons(hookup: Hookup, config: Config) -> None:
    """A table with colour LEDs or flaps is in a box, whose arcade buttons share a ground wire."""
    grounds = {}
    for button, pin in pins_of(config.buttons).items():
        if isinstance(button, int) or config.strip or config.servos:
            device, ground = (
                ("tile buttons", 39) if isinstance(button, int) else ("large buttons", 34)
            )
            hookup.signal(pin, Terminal(device, label(button)), "blue")
            grounds[device] = ground
        else:
            row = hookup.take_rows(6) + 1
            hookup.signal(pin, Hole("a", row), "blue")
            hookup.fit("button", label(button), Hole("d", row), Hole("g", row + 2))
            hookup.ground("j", row + 2)
    for device, ground in grounds.items():
        hookup.wire(Pin(ground), Terminal(device, "all second tabs"), "black")


def _buzzer(hookup: Hookup, pin: int) -> None:
    row = hookup.take_rows(6) + 1
    hookup.signal(pin, Hole("a", row), "yellow")
    hookup.fit("resistor", "330 Ω", Hole("b", row), Hole("f", row))
    hookup.fit("buzzer", "", Hole("h", row), Hole("h", row + 3))
    hookup.ground("j", row + 3)


def lay_out(config: Config, fuse: int, *, one_supply: bool) -> Hookup:
    """Servos draw more than a breadboard can carry, so with them the board is soldered."""
    hookup = Hookup(soldered=config.servos is not None)
    if hookup.soldered:
        hookup.take_rows(2)  # clear of its screw
    if config.strip or config.servos:
        _power(hookup, fuse, one_supply=one_supply)
    else:
        hookup.wire(Pin(6), Hole(GROUND, hookup.take_rows(2)), "black")
    if config.strip:
        _strip(hookup, config.strip)
    if config.servos:
        _servos(hookup, config.servos)
    if config.leds:
        _leds(hookup, config.leds.pins)
    _buttons(hookup, config)
    if config.buzzer:
        _buzzer(hookup, config.buzzer.pin)
    return hookup


def labelled_rows(config: Config) -> dict[str, float]:
    """The row of each LED and button on the breadboard, by its number or its name."""
    return {
        link.label: (link.start.row + link.end.row) / 2
        for link in lay_out(config, fuse=1, one_supply=True).links
        if link.kind in ("LED", "button")
        and isinstance(link.start, Hole)
        and isinstance(link.end, Hole)
    }
