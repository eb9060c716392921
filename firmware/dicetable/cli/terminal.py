"""Sets up a game in the terminal, for `play` and `sim`."""

import io
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from gpiozero import Factory
from rich.console import Console

from dicerules import Game
from dicetable.events import Origin
from dicetable.hardware.breadboard import breadboard
from dicetable.loop import Loop, Screen
from dicetable.screens import LiveScreen, Printout, text_writer, write_json
from dicetable.sources import Watcher
from dicetable.table import Table
from dicetable.typed import Keyboard
from dicevision import Tray
from dicevision.live import LiveCamera


def open_keyboard() -> Keyboard:
    # A thread that waits in a buffered read would hold its lock while Python exits.
    stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
    return Keyboard(getattr(stream, "raw", stream))


@contextmanager
def terminal_table(
    game: Game, pins: Factory, keyboard: Keyboard, *, as_json: bool, hands_over: bool, hint: str
) -> Iterator[Loop]:
    """An empty `hint` prints picture after picture; otherwise a terminal shows one, live."""
    console = Console(highlight=False)
    can_redraw = console.is_terminal and not (console.is_dumb_terminal or console.legacy_windows)
    with pins, breadboard(pins) as parts:
        screen: Screen
        if as_json:
            screen = Printout(write_json)
        elif hint and can_redraw and console.height >= LiveScreen.ROWS + 2:
            screen = LiveScreen(console, parts.lights, hint, lambda: keyboard.lines_taken)
        else:
            screen = Printout(text_writer(console, parts.lights))
        try:
            yield Loop(Table(game, time.monotonic(), hands_over=hands_over), parts, screen)
        finally:
            if isinstance(screen, LiveScreen):
                console.line()


@contextmanager
def watching(camera: LiveCamera, loop: Loop, tray: Tray, origin: Origin) -> Iterator[None]:
    """Feed the loop from the camera, in a thread, so that reading never holds up the lights."""
    watcher = Watcher(tray, lambda: loop.table.state.dice_due, loop.put, origin)
    thread = threading.Thread(target=watcher.run, args=(camera,), name="watcher", daemon=True)
    thread.start()
    try:
        yield
    finally:
        watcher.stop()
        camera.close()
        thread.join(3)
