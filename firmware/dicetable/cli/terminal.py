"""Sets up a table with a terminal, for `play`, `sim` and `run`."""

import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console

from dicetable.events import Origin, Stop
from dicetable.loop import Loop, Screen
from dicetable.screens import LiveScreen, Printout, text_writer, write_json
from dicetable.shown import Shown
from dicetable.sources import Watcher
from dicetable.typed import Keyboard
from dicevision import Tray
from dicevision.live import LiveCamera


def open_keyboard() -> Keyboard:
    # A thread that waits in a buffered read would hold its lock while Python exits.
    stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
    return Keyboard(getattr(stream, "raw", stream))


@contextmanager
def terminal(
    shown: Callable[[], Shown], keyboard: Keyboard, *, as_json: bool, hint: str
) -> Iterator[Screen]:
    """An empty `hint` prints picture after picture; otherwise a terminal shows one, live."""
    console = Console(highlight=False)
    can_redraw = console.is_terminal and not (console.is_dumb_terminal or console.legacy_windows)
    if as_json:
        yield Printout(write_json)
    elif hint and can_redraw and console.height >= LiveScreen.ROWS + 2:
        try:
            yield LiveScreen(console, shown, hint, lambda: keyboard.lines_taken)
        finally:
            console.line()
    else:
        yield Printout(text_writer(console, shown))


@contextmanager
def watching(camera: LiveCamera, loop: Loop, tray: Tray, origin: Origin) -> Iterator[None]:
    """Feed the loop from the camera, in a thread, so that reading never holds up the lights."""
    watcher = Watcher(tray, lambda: loop.table.state.dice_due, loop.put, origin)
    crashes: list[Exception] = []

    def watch() -> None:
        try:
            watcher.run(camera)
        except Exception as error:
            # Better to stop, and be restarted, than to play on blind.
            crashes.append(error)
            loop.put(Stop())

    thread = threading.Thread(target=watch, name="watcher", daemon=True)
    thread.start()
    try:
        yield
    finally:
        watcher.stop()
        camera.close()
        thread.join(3)
    if crashes:
        raise crashes[0]
