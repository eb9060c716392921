"""Play one game in the terminal."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from dicerules import GAMES
from dicetable.cli.options import add_house_rules, add_tray, new_game, tray_of
from dicetable.cli.terminal import open_keyboard, terminal, watching
from dicetable.config.file import load_config
from dicetable.events import Event, Origin, Stop
from dicetable.hardware.build import built
from dicetable.hardware.wires import pi_model, real_wires
from dicetable.loop import Loop
from dicetable.shown import Shown, lit_pins
from dicetable.sim.wires import Emulation
from dicetable.sources import Clip, Photos, clip_events, open_source, photo_events
from dicetable.state import State
from dicetable.table import Table
from dicetable.typed import Keyboard
from dicevision.live import LiveCamera

_HINT = "Type a throw such as 3 5, or close 1 7, undo, fix 3 6, ok, next, quit."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=GAMES)
    parser.add_argument("--players", required=True, metavar="NAMES", help="such as Ada,Bo")
    parser.add_argument(
        "--source", help="a camera's number, a clip or a folder of photos (default: typed throws)"
    )
    add_tray(parser)
    add_house_rules(parser)


def run(options: Namespace) -> int:
    game, tray, config = new_game(options), tray_of(options), load_config("breadboard")
    source = None if options.source is None else open_source(options.source)
    wires = real_wires(config) if pi_model() else Emulation(config).wires
    table = Table(game, time.monotonic(), hands_over=isinstance(source, LiveCamera))
    keyboard, hint = open_keyboard(), "" if isinstance(source, Photos | Clip) else _HINT

    def shown() -> Shown:
        lit = lit_pins(config, wires.pins)
        return Shown(lit, lit)

    with (
        built(config, wires) as parts,
        terminal(shown, keyboard, as_json=options.json, hint=hint) as screen,
    ):
        loop = Loop(table, parts, screen)

        def due() -> tuple[int, ...]:
            return loop.table.state.dice_due

        if source is None:
            loop.run(lambda _: keyboard.event() or (Stop() if keyboard.ended else None))
        elif isinstance(source, Photos):
            _play_file(loop, photo_events(source, tray, due), keyboard)
        elif isinstance(source, Clip):
            _play_file(loop, clip_events(source, tray_of(options, source.tray), due), keyboard)
        else:
            with watching(source, loop, tray, Origin.CAMERA):
                loop.run(lambda _: keyboard.event())
    return 0


def _play_file(loop: Loop, events: Iterator[Event], keyboard: Keyboard) -> None:
    """Typed lines are taken only at a choice, so a script gives the same game every time."""

    def feed(state: State) -> Event | None:
        if not state.game.choices:
            return next(events, Stop())
        event = keyboard.event()
        if event is None and keyboard.ended:
            print("The input ended while tiles were still to be chosen.", file=sys.stderr)
            return Stop()
        return event

    loop.run(feed)
