"""Paper templates, each for an A4 sheet that is printed sideways at 100%."""

from dicetable.config.file import load_config
from hardware.cad import bought
from hardware.cad.console import RING_RADIUS, button_sign
from hardware.cad.shapes import Pair
from hardware.tools.hookup import labelled_rows
from hardware.tools.sheet import Sheet

_MIDDLE = (148.5, 97)


def _a4(sheet: Sheet) -> str:
    sheet.line([(98.5, 192), (198.5, 192)], stroke_width=0.6, stroke_linecap="butt")
    sheet.text((148.5, 197), "This line is 100 mm long.")
    return sheet.svg((297, 210), "mm")


def _at(x: float, y: float) -> Pair:
    """A place that is counted from the middle, with y upwards."""
    return _MIDDLE[0] + x, _MIDDLE[1] - y


def _sign(sheet: Sheet, button: str, x: float, y: float, scale: float = 1) -> None:
    for line in button_sign(button):
        points = [_at(x + right * scale, y + up * scale) for right, up in line]
        sheet.line(points, stroke_width=3 * scale, stroke_linejoin="round")


def _drill_mark(sheet: Sheet, x: float, y: float, diameter: float) -> None:
    sheet.circle(_at(x, y), diameter)
    sheet.line([_at(x - 1.5, y), _at(x + 1.5, y)])
    sheet.line([_at(x, y - 1.5), _at(x, y + 1.5)])


def _lid() -> str:
    """Both the drilling template and the face that the lights shine through."""
    sheet = Sheet(line_width=0.3, font_size=4.5)
    x, y, cut = bought.FACE[0] / 2, bought.FACE[1] / 2, bought.FACE_CORNER
    half = [(-x + cut, y), (x - cut, y), (x, y - cut), (x, -y + cut)]
    sheet.line([_at(*point) for point in (*half, *((-u, -v) for u, v in half), half[0])])
    for number in range(1, 13):
        for place, size in (
            ((bought.tile_x(number), bought.TILE_NUMBERS_Y), 12.5),
            (bought.on_dial(number, RING_RADIUS - 12), 10),
        ):
            sheet.text(_at(*place), str(number), font_size=size, font_weight="bold")
    for _, place in bought.LIGHTS:
        sheet.circle(_at(*place), 7.5, stroke_width=0.5)
    for button, x in bought.BUTTONS_X.items():
        _sign(sheet, button, x, bought.SIGNS_Y)
        _drill_mark(sheet, x, bought.BUTTONS_Y, bought.BUTTON_SIZE)
        sheet.text(_at(x, bought.BUTTONS_Y - 7), f"{bought.BUTTON_SIZE} mm")
    return _a4(sheet)


def _walls() -> str:
    sheet = Sheet(line_width=0.3, font_size=4.5)
    for middle, wall in ((-92, "Left wall"), (0, "Front wall, at the right"), (92, "Right wall")):
        sheet.rectangle(_at(middle - 44, 2 * bought.GRILLE_Z), (88, 2 * bought.GRILLE_Z))
        sheet.text(_at(middle, 2 * bought.GRILLE_Z + 6), wall, font_weight="bold")
        sheet.text(_at(middle, 4), "Level with the box's underside")
        for x, y in bought.GRILLE:
            _drill_mark(sheet, middle + x, bought.GRILLE_Z + y, bought.GRILLE_HOLE)
    sheet.text(_at(0, -10), f"Drill {bought.GRILLE_HOLE} mm and no larger, to keep fingers out.")
    width, depth = bought.NOTCH
    sheet.rectangle(_at(-width / 2, -40), (width, depth))
    sheet.text(_at(0, -52), f"The notch in the back wall's top edge: {width} x {depth} mm")
    return _a4(sheet)


def _numbers() -> str:
    sheet, left = Sheet(line_width=0.3, font_size=4.5), -bought.BREADBOARD[0] / 2
    sheet.rectangle(_at(left, bought.NUMBERS_HEIGHT), (bought.BREADBOARD[0], bought.NUMBERS_HEIGHT))
    for label, row in labelled_rows(load_config("breadboard")).items():
        x = left + row * bought.HOLE_PITCH
        if label.isdecimal():
            sheet.text(_at(x, bought.NUMBERS_Z), label, font_size=5.2, font_weight="bold")
        else:
            _sign(sheet, label, x, bought.NUMBERS_Z, bought.SMALL_SIGN)
    sheet.text(_at(0, -8), "Tape this upright to the breadboard's far edge, with 1 behind LED 1.")
    return _a4(sheet)


def template_files() -> dict[str, str]:
    return {"box-lid.svg": _lid(), "box-walls.svg": _walls(), "numbers.svg": _numbers()}
