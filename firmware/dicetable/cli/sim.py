"""Play on a simulated table: rendered dice, the real reader, and emulated parts."""

import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from dicerules import GAMES, RundtKlokka
from dicetable.cli.options import add_house_rules, add_tray, new_game, tray_of
from dicetable.cli.terminal import open_keyboard, terminal, watching
from dicetable.config.file import BUILDS, load_config
from dicetable.errors import TableError
from dicetable.events import Button, Event, Origin, Pressed, Stop
from dicetable.hardware.build import built
from dicetable.loop import Loop
from dicetable.sim.camera import SimulatedCamera
from dicetable.sim.wires import Emulation
from dicetable.sources import open_source
from dicetable.state import State
from dicetable.table import Table
from dicetable.typed import Keyboard, parse
from dicevision.live import LiveCamera

_HINT = "Enter throws, or says ok. Or type: one (die), next, undo, fix 3 6, quit."
_WEBCAM_HINT = "Throw the dice under the camera. Or type: ok, next, undo, fix 3 6, quit."
_PACE = 1.8  # seconds that the table shows a move before it plays on by itself


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=str.lower, choices=GAMES, default=RundtKlokka.name)
    parser.add_argument("--players", default="Ada,Bo", metavar="NAMES", help="default Ada,Bo")
    parser.add_argument("--source", metavar="N", help="read real dice from this webcam")
    parser.add_argument(
        "--config",
        default="breadboard",
        metavar="FILE",
        help=f"the parts: a TOML file, or {', '.join(BUILDS)}",
    )
    parser.add_argument("--auto", action="store_true", help="play a whole game by itself")
    parser.add_argument("--seed", type=int, help="for the same throws every time")
    add_tray(parser)
    add_house_rules(parser)


def run(options: Namespace) -> int:
    game, tray, config = new_game(options), tray_of(options), load_config(options.config)
    try:
        config.check_fits(game)
    except ValueError as error:
        raise TableError(str(error)) from None
    if options.seed is not None and options.seed < 0:
        raise TableError("--seed must be 0 or more.")
    simulated = None if options.source else SimulatedCamera(options.seed)
    camera = LiveCamera(lambda: simulated) if simulated else open_source(options.source)
    if not isinstance(camera, LiveCamera):
        raise TableError("sim takes a webcam's number as its source: for files, use play.")
    keyboard, hint = open_keyboard(), _HINT if simulated else _WEBCAM_HINT
    emulation = Emulation(config)
    with ExitStack() as stack:
        parts = stack.enter_context(built(config, emulation.wires))
        screen = stack.enter_context(
            terminal(emulation.shown, keyboard, as_json=options.json, hint=hint)
        )
        loop = Loop(Table(game, time.monotonic(), hands_over=True), parts, screen)
        origin = Origin.SIMULATED if simulated else Origin.CAMERA
        stack.enter_context(watching(camera, loop, tray, origin))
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
