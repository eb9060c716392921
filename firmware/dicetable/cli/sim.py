"""Play on a simulated table: rendered dice, the real reader, and mock pins."""

import time
from argparse import ArgumentParser, Namespace

from dicerules import GAMES, RundtKlokka
from dicetable.cli.options import add_house_rules, add_tray, new_game, tray_of
from dicetable.cli.terminal import open_keyboard, terminal_table, watching
from dicetable.errors import TableError
from dicetable.events import Button, Event, Origin, Pressed, Stop
from dicetable.hardware.pins import mock_pins
from dicetable.sim.camera import SimulatedCamera
from dicetable.sources import open_source
from dicetable.state import State
from dicetable.typed import Keyboard, parse
from dicevision.live import LiveCamera

_HINT = "Enter throws, or says ok. Or type: one (a single die), next, undo, fix 3 6, quit."
_WEBCAM_HINT = "Throw the dice under the camera. Or type: ok, next, undo, fix 3 6, quit."
_PACE = 1.8  # seconds that the table shows a move before it plays on by itself


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=str.lower, choices=GAMES, default=RundtKlokka.name)
    parser.add_argument("--players", default="Ada,Bo", metavar="NAMES", help="default Ada,Bo")
    parser.add_argument("--source", metavar="N", help="read real dice from this webcam")
    parser.add_argument("--auto", action="store_true", help="play a whole game by itself")
    parser.add_argument("--seed", type=int, help="for the same throws every time")
    add_tray(parser)
    add_house_rules(parser)


def run(options: Namespace) -> int:
    game, tray = new_game(options), tray_of(options)
    if options.seed is not None and options.seed < 0:
        raise TableError("--seed must be 0 or more.")
    simulated = None if options.source else SimulatedCamera(options.seed)
    camera = LiveCamera(lambda: simulated) if simulated else open_source(options.source)
    if not isinstance(camera, LiveCamera):
        raise TableError("sim takes a webcam's number as its source: for files, use play.")
    keyboard, hint = open_keyboard(), _HINT if simulated else _WEBCAM_HINT
    with (
        terminal_table(
            game, mock_pins(), keyboard, as_json=options.json, hands_over=True, hint=hint
        ) as loop,
        watching(camera, loop, tray, Origin.SIMULATED if simulated else Origin.CAMERA),
    ):
        if simulated:
            loop.run(lambda state: _feed(state, keyboard, simulated, options.auto))
        else:
            loop.run(lambda _: keyboard.event())
    return 0


def _feed(state: State, keyboard: Keyboard, camera: SimulatedCamera, auto: bool) -> Event | None:
    """Once the input has ended nobody else can, so the table plays the game out."""
    now = time.monotonic()
    if state.watching is None or now < camera.busy_until:
        return None
    line = keyboard.line()
    if line is None:
        if not (auto or keyboard.ended) or now < state.cued_at + _PACE:
            return None
        if state.game.over:
            return Stop()
        line = ""
    if line.strip().lower() == "one":
        camera.throw(1)
    elif event := parse(line):
        return event
    elif state.dice_due and not state.editor:
        camera.throw(2)
    else:
        return Pressed(Button.OK)
    return None
