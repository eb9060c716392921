"""Play one game in the terminal."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from dicerules import GAMES
from dicetable.cli.options import add_house_rules, add_tray, new_game, tray_of
from dicetable.cli.terminal import open_keyboard, terminal_table, watching
from dicetable.events import Event, Origin, Stop
from dicetable.hardware.pins import pins_here
from dicetable.loop import Loop
from dicetable.sources import Clip, Photos, clip_events, open_source, photo_events
from dicetable.state import State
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
    game, tray, pins = new_game(options), tray_of(options), pins_here()
    source = None if options.source is None else open_source(options.source)
    keyboard = open_keyboard()
    with terminal_table(
        game,
        pins,
        keyboard,
        as_json=options.json,
        hands_over=isinstance(source, LiveCamera),
        hint="" if isinstance(source, Photos | Clip) else _HINT,
    ) as loop:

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
