"""Draws a config's wiring."""

from typing import Literal

import schemdraw
from schemdraw import elements

from dicetable.config.model import Config
from dicetable.config.pins import both_numbers
from dicetable.drivers.buttons import label, pins_of

_ROW = 1.3
_LEFT, _RIGHT = -1.4, 4.4  # the Pi's edges


class _Sheet:
    """The Pi in the middle, with one row for each of its pins."""

    def __init__(self) -> None:
        self.drawing = schemdraw.Drawing(
            canvas="svg", show=False, fontsize=11, bgcolor="white", margin=0.4
        )
        self.rows = {_LEFT: 0.0, _RIGHT: 0.0}

    def add(self, element: elements.Element) -> elements.Element:
        return self.drawing.add(element)

    def text(
        self, x: float, y: float, words: str, align: Literal["left", "center", "right"] = "center"
    ) -> None:
        self.add(
            elements.Label()
            .right()
            .at((x + {"left": 0.1, "right": -0.15}.get(align, 0), y - 0.15))
            .label(words, halign=align, valign="center", ofst=0)
        )

    def box(self, left: float, top: float, right: float, bottom: float, title: str) -> None:
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
            self.wire(start, end)
        self.text((left + right) / 2, top + 0.35, title)

    def wire(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.add(elements.Line().at(start).to(end))

    def pin(self, side: float, name: int | str, rows: float = 1) -> float:
        """Takes the next row on that side, and returns its height."""
        y = -self.rows[side] * _ROW
        self.rows[side] += rows
        words = name if isinstance(name, str) else f"pin {both_numbers(name)}"
        self.text(
            side + (0.1 if side == _LEFT else -0.1), y, words, "left" if side == _LEFT else "right"
        )
        return y

    def ground(self, x: float, y: float) -> None:
        self.add(elements.Ground().right().at((x, y)))

    def supply(self, x: float, y: float) -> None:
        self.add(elements.Vdd().right().at((x, y)).label("+5 V fused"))


def _inputs(sheet: _Sheet, config: Config) -> None:
    for button, pin in pins_of(config.buttons).items():
        y = sheet.pin(_LEFT, pin)
        sheet.add(elements.Button().at((-5.4, y)).to((_LEFT, y)).label(label(button)))
        sheet.ground(-5.4, y)
    if config.buzzer:
        y = sheet.pin(_LEFT, config.buzzer.pin)
        sheet.add(elements.Resistor().at((-3.4, y)).to((_LEFT, y)).label("330 Ω"))
        sheet.add(elements.Crystal().at((-5.4, y)).to((-3.4, y)).label("piezo buzzer"))
        sheet.ground(-5.4, y)
    y = sheet.pin(_LEFT, "pin 6 (GND)")
    sheet.wire((-5.4, y), (_LEFT, y))
    sheet.text(-3.4, y + 0.3, "common ground")
    sheet.ground(-5.4, y)


def _leds(sheet: _Sheet, pins: list[int]) -> None:
    for number, pin in enumerate(pins, 1):
        y = sheet.pin(_RIGHT, pin, 0.85)
        sheet.add(elements.LED().at((_RIGHT, y)).to((7, y)))
        sheet.text(4.6, y + 0.3, f"{number}", "left")
        sheet.add(elements.Resistor().at((7, y)).to((9.5, y)).label("470 Ω"))
        sheet.ground(9.5, y)


def _strip(sheet: _Sheet, count: int) -> None:
    sheet.rows[_RIGHT] += 0.8
    y = sheet.pin(_RIGHT, 10, 2.6)
    sheet.wire((_RIGHT, y), (5.6, y))
    for left, right, title, inlet in (
        (5.6, 8.6, "74AHCT125", "1A (2)"),
        (11, 14, f"{count} WS2812 LEDs", "DIN"),
    ):
        sheet.box(left, y + 1.2, right, y - 1.2, title)
        sheet.text(left + 0.1, y, inlet, "left")
        shifter = inlet != "DIN"
        for height, words in (
            (0.8, "VCC (14)" if shifter else "5V"),
            (-0.8, "GND (7), 1OE (1)" if shifter else "GND"),
        ):
            sheet.text(right - 0.1, y + height, words, "right")
            sheet.wire((right, y + height), (right + 1.1, y + height))
        sheet.supply(right + 1.1, y + 0.8)
        sheet.ground(right + 1.1, y - 0.8)
    sheet.text(8.5, y, "1Y (3)", "right")
    sheet.add(elements.Resistor().at((8.6, y)).to((11, y)).label("330 Ω", ofst=0.05))


def _servo_board(sheet: _Sheet, outputs: list[int]) -> None:
    rows = [
        (sheet.pin(_RIGHT, pin, 0.6), name)
        for pin, name in (("pin 1 (3.3 V)", "VCC"), (2, "SDA"), (3, "SCL"), ("pin 9 (GND)", "GND"))
    ]
    top, bottom = rows[0][0], rows[-1][0]
    for y, name in rows:
        sheet.wire((_RIGHT, y), (5.6, y))
        sheet.text(5.7, y, name, "left")
    sheet.box(5.6, top + 0.4, 8.6, bottom - 0.4, "PCA9685")
    for y, name, end in (
        (top, "V+", 9.7),
        ((top + bottom) / 2, "channels", 11),
        (bottom, "GND", 9.7),
    ):
        sheet.text(8.5, y, name, "right")
        sheet.wire((8.6, y), (end, y))
    sheet.supply(9.7, top)
    sheet.ground(9.7, bottom)
    middle = (top + bottom) / 2
    sheet.box(11, middle + 0.8, 15.6, middle - 0.8, f"{len(outputs)} servos, 3-wire plugs")
    sheet.text(13.3, middle + 0.3, "in tile order, on channels")
    sheet.text(13.3, middle - 0.3, " ".join(map(str, outputs)))
    sheet.rows[_RIGHT] += 1


def _pin_servos(sheet: _Sheet, pins: list[int]) -> None:
    for tile, pin in enumerate(pins, 1):
        y = sheet.pin(_RIGHT, pin, 0.6)
        sheet.wire((_RIGHT, y), (5.6, y))
        sheet.text(5.7, y, f"servo {tile}: orange here, red to +5 V fused, brown to ground", "left")


def _power(sheet: _Sheet, fuse: float, *, one_supply: bool) -> None:
    if not one_supply:
        y = -sheet.rows[_RIGHT] * _ROW - 0.3
        sheet.add(elements.SourceV().at((6.4, y - 2)).to((6.4, y)))
        sheet.text(7.1, y - 1, "separate 5 V,\n4 A supply", "left")
        sheet.ground(6.4, y - 2)
    else:
        y = sheet.pin(_RIGHT, "pins 2, 4 (5 V)")
        sheet.wire((_RIGHT, y), (6.4, y))
    sheet.add(elements.Fuse().at((6.4, y)).to((11, y)).label(f"{fuse:g} A fuse"))
    sheet.supply(11, y)
    sheet.add(elements.Dot().at((11, y)))
    sheet.add(elements.Capacitor2(polar=True).at((11, y)).to((11, y - 2)))
    sheet.text(11.6, y - 1, "1000 µF, 10 V", "left")
    sheet.ground(11, y - 2)


def schematic(config: Config, fuse: float, *, one_supply: bool) -> str:
    """As SVG."""
    sheet = _Sheet()
    _inputs(sheet, config)
    if config.leds:
        _leds(sheet, config.leds.pins)
    if config.strip:
        _strip(sheet, config.strip.count)
    if config.servos:
        outputs = [flap.output for flap in config.servos.flaps]
        (_servo_board if config.uses_i2c else _pin_servos)(sheet, outputs)
    if config.strip or config.servos:
        _power(sheet, fuse, one_supply=one_supply)
    bottom = -(max(sheet.rows.values()) - 0.5) * _ROW
    sheet.box(_LEFT, 0.6, _RIGHT, bottom, "Raspberry Pi")
    return str(sheet.drawing.get_imagedata("svg").decode())
