"""Draws a hookup as it looks: the Pi's header, the board's holes, and every wire and part."""

from hardware.cad.shapes import Pair
from hardware.tools.hookup import (
    CHIP_ROWS,
    GROUND,
    LEFT_GROUND,
    LEFT_STRIP,
    PLUS,
    RIGHT_STRIP,
    End,
    Hole,
    Hookup,
    Link,
    Pin,
    Terminal,
)
from hardware.tools.palette import PALETTE
from hardware.tools.sheet import Sheet

_STEP, _PIN_STEP, _TOP = 20, 30, 90  # pixels from hole to hole, from pin to pin, and above them
_HEADER_X, _BOARD_X, _WIDTH = 385, 640, 1290
_LEFT_DEVICES, _RIGHT_DEVICES, _DEVICE_WIDTH = 175, 1110, 165  # their terminals' x
_NAMES_TOP, _NAMES_IN_A_COLUMN = _TOP + 21 * _PIN_STEP, 7
_COLUMNS = {LEFT_GROUND: 0, GROUND: 17, PLUS: 18}
_COLUMNS |= {letter: 3 + n for n, letter in enumerate(LEFT_STRIP)}
_COLUMNS |= {letter: 10 + n for n, letter in enumerate(RIGHT_STRIP)}


def _place(end: Pin | Hole) -> Pair:
    if isinstance(end, Pin):
        row, column = divmod(end.number - 1, 2)
        return _HEADER_X + column * _PIN_STEP, _TOP + row * _PIN_STEP
    return _BOARD_X + _COLUMNS[end.column] * _STEP, _TOP + (end.row - 1) * _STEP


def _board(sheet: Sheet, hookup: Hookup, rows: int) -> None:
    name = "Solder board" if hookup.soldered else "Breadboard"
    sheet.text((_BOARD_X + 9 * _STEP, 28), f"{name}, {rows} rows", font_size=17, font_weight="bold")
    sheet.rectangle(
        (_BOARD_X - 24, _TOP - 40),
        (18 * _STEP + 48, rows * _STEP + 45),
        rx=8,
        fill="#f3f1ea",
        stroke="#999",
    )
    for column in _COLUMNS:
        first, last = _place(Hole(column, 1)), _place(Hole(column, rows))
        if len(column) == 1:
            sheet.text((first[0], _TOP - 25), column)
        else:
            sheet.line(
                [(first[0], _TOP - 25), last],
                stroke=PALETTE["red" if column == PLUS else "blue"],
                stroke_width=12,
                opacity=0.25,
            )
        sheet.line(
            [first, (last[0], last[1] + 1)],
            stroke="#888",
            stroke_width=5,
            stroke_dasharray=f"0 {_STEP}",
        )
    for row in range(1, rows + 1):
        for steps in (1.6, 15.4):
            sheet.text(
                (_BOARD_X + steps * _STEP, _TOP + (row - 1) * _STEP),
                str(row),
                font_size=10,
                fill="#555",
            )
    if hookup.chip_row:
        x, y = _place(Hole("e", hookup.chip_row))
        for pin in range(CHIP_ROWS):
            sheet.line(
                [(x, y + pin * _STEP), (x + 3 * _STEP, y + pin * _STEP)],
                stroke="#777",
                stroke_width=7,
            )
        sheet.rectangle((x + 7, y - 10), (3 * _STEP - 14, CHIP_ROWS * _STEP), fill="#222")
        sheet.circle((x + 1.5 * _STEP, y - 10), 16, fill="#f3f1ea", stroke="none")
        sheet.text((x + 1.5 * _STEP, y + 3 * _STEP), "74AHCT125", turn=90, fill="white")


def _devices(sheet: Sheet, links: list[Link]) -> dict[Terminal, Pair]:
    """Draws a box for each part that is off the board: on the Pi's side, or beyond the rails."""
    devices: dict[str, list[Terminal]] = {}
    on_right = set()
    for link in links:
        for end in (link.start, link.end):
            if isinstance(end, Terminal) and end not in devices.setdefault(end.device, []):
                devices[end.device].append(end)
                if not isinstance(link.start, Pin):
                    on_right.add(end.device)
    places: dict[Terminal, Pair] = {}
    tops = {False: _TOP - 40, True: _TOP + 8 * _STEP}
    for device, terminals in devices.items():
        right = device in on_right
        x, top, height = (
            _RIGHT_DEVICES if right else _LEFT_DEVICES,
            tops[right],
            36 + 24 * len(terminals),
        )
        left = x if right else x - _DEVICE_WIDTH
        sheet.rectangle((left, top), (_DEVICE_WIDTH, height), rx=8, fill="#fbf3e0")
        sheet.text((left + _DEVICE_WIDTH / 2, top + 16), device, font_weight="bold")
        for index, terminal in enumerate(terminals):
            places[terminal] = x, y = x, top + 42 + 24 * index
            sheet.text((x + (12 if right else -12), y), terminal.name, "start" if right else "end")
        tops[right] += height + 14
    return places


def _part(sheet: Sheet, link: Link, start: Pair, end: Pair) -> None:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    sheet.line([start, end], stroke="#666", stroke_width=3)
    match link.kind:
        case "resistor" | "fuse":
            upright = start[0] == end[0]
            size = (17, 52) if upright else (52, 17)
            colour = "#e3c893" if link.kind == "resistor" else "#cfe3ee"
            sheet.rectangle((x - size[0] / 2, y - size[1] / 2), size, rx=7, fill=colour)
            sheet.text(
                (x, y),
                link.label + " fuse" * (link.kind == "fuse"),
                turn=90 * upright,
                font_size=12,
            )
        case "LED":
            sheet.circle((x, y), 36, fill=PALETTE["red"])
            sheet.text((x, y), link.label, fill="white", font_weight="bold", font_size=16)
            sheet.text((start[0], y + 14), "long", font_size=11)
        case "button":
            sheet.rectangle((x - 42, y - 36), (84, 72), rx=5, fill="#444")
            sheet.circle((x, y), 54, fill="#ddd")
            sheet.text((x, y), link.label, font_weight="bold")
        case "buzzer":
            sheet.circle((x, y), 50, fill="#222")
            sheet.text((x, y), "buzzer", fill="white")
        case "capacitor":
            sheet.circle((x, y - 18), 26, fill="#243f7a")
            sheet.line([(x - 9, y - 25), (x - 9, y - 11)], stroke="white", stroke_width=4)
            sheet.text((x + 38, y - 18), f"{link.label}, stripe to the blue rail", "start")


def _header(sheet: Sheet, used: dict[End, str]) -> None:
    for number in range(1, 41):
        colour = used.get(Pin(number))
        sheet.circle(
            _place(Pin(number)), 22, fill=PALETTE[colour] if colour else "#d8cfa8", stroke="white"
        )
        ink = "white" if colour and colour != "yellow" else "black"
        sheet.text(_place(Pin(number)), str(number), font_size=12, fill=ink)


def _pin_names(sheet: Sheet, pins: list[Pin]) -> None:
    """A list under the header, since wires leave it on both sides."""
    for line, pin in enumerate(sorted(pins, key=lambda pin: pin.number)):
        column, row = divmod(line, _NAMES_IN_A_COLUMN)
        sheet.text((20 + 125 * column, _NAMES_TOP + 18 * row), str(pin), "start")


def hookup_picture(hookup: Hookup) -> str:
    """As SVG. Each wire from the Pi has its pin's number at its other end too."""
    sheet, rows = Sheet(), 30 if hookup.rows <= 30 else max(hookup.rows, 63)
    sheet.text((_HEADER_X - 20, 28), "Pi, SD card at the top", font_size=17, font_weight="bold")
    sheet.rectangle(
        (_HEADER_X - 110, _TOP - 40),
        (165, 20 * _PIN_STEP + 50),
        rx=14,
        fill="#bfe0cb",
        stroke="#999",
    )
    _board(sheet, hookup, rows)
    terminals = _devices(sheet, hookup.links)
    for link in hookup.links:
        start, end = (
            terminals[at] if isinstance(at, Terminal) else _place(at)
            for at in (link.start, link.end)
        )
        if link.kind == "wire":
            colour = PALETTE[link.colour]
            loop = -(end[1] - start[1]) / 2.5 if start[0] == end[0] else 0
            sheet.curve(start, end, loop, stroke="white", stroke_width=6, opacity=0.7)
            sheet.curve(start, end, loop, stroke=colour, stroke_width=3)
        else:
            colour = "#666"
            _part(sheet, link, start, end)
        for point in (start, end):
            sheet.circle(point, 9, fill=colour, stroke="none")
    from_pi = [link for link in hookup.links if isinstance(link.start, Pin)]
    for link in from_pi:
        assert isinstance(link.start, Pin)
        x, y = terminals[link.end] if isinstance(link.end, Terminal) else _place(link.end)
        x += 10 if isinstance(link.end, Terminal) else 0
        sheet.circle((x, y), 19, fill="white", stroke=PALETTE[link.colour], stroke_width=2)
        sheet.text((x, y), str(link.start.number), font_size=11, font_weight="bold")
    _header(sheet, {link.start: link.colour for link in from_pi})
    _pin_names(sheet, [link.start for link in hookup.links if isinstance(link.start, Pin)])
    height = max(
        [
            _TOP + rows * _STEP + 20,
            _NAMES_TOP + 18 * _NAMES_IN_A_COLUMN,
            *(y + 30 for _, y in terminals.values()),
        ]
    )
    return sheet.svg((_WIDTH if terminals else _RIGHT_DEVICES, height))
