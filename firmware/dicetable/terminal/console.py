"""Sets up the keyboard and the screen for `play`."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console

from dicetable.core.loop import Listener
from dicetable.inputs.typed import Keyboard
from dicetable.terminal.json_lines import write_json_and_words
from dicetable.terminal.screens import LiveScreen, Printout, Shown, text_writer


def open_keyboard() -> Keyboard:
    # A thread that waits in a buffered read would hold its lock while Python exits.
    stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
    return Keyboard(getattr(stream, "raw", stream))


@contextmanager
def terminal(
    shown: Shown, keyboard: Keyboard, language: str, *, as_json: bool, interactive: bool
) -> Iterator[Listener]:
    """Yield a listener that prints the game, redrawing in place if `interactive` and possible."""
    console = Console(highlight=False)
    can_redraw = console.is_terminal and not (console.is_dumb_terminal or console.legacy_windows)
    if as_json:
        yield Printout(partial(write_json_and_words, language))
    elif interactive and can_redraw and console.height >= LiveScreen.ROWS + 2:
        try:
            yield LiveScreen(console, shown, lambda: keyboard.lines_taken, language)
        finally:
            console.line()
    else:
        yield Printout(text_writer(shown, language))
