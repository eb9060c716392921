"""Rows and columns."""

import sys
from collections.abc import Iterable, Sequence

from rich.console import Console, JustifyMethod, RenderableType
from rich.table import Table
from rich.text import Text

_UNWRAPPED = 10_000  # columns; what is piped to another program is not folded


def table(
    rows: Iterable[Sequence[object]], headings: Sequence[str] = (), justify: JustifyMethod = "left"
) -> Table:
    """Lay out rows as plain text, so that a name is never taken for markup."""
    made = Table(box=None, pad_edge=False, show_header=bool(headings))
    for row in rows:
        made.add_row(*(Text(str(cell), justify=justify) for cell in row))
    for column, heading in zip(made.columns, headings, strict=False):
        column.header = Text(heading)
    return made


def plain_console() -> Console:
    return Console(
        highlight=False,
        markup=False,
        emoji=False,
        width=None if sys.stdout.isatty() else _UNWRAPPED,
    )


def print_all(parts: Iterable[RenderableType]) -> None:
    console = plain_console()
    for part in parts:
        console.print(part)
