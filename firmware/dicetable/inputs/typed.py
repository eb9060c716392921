"""Typed lines."""

import codecs
import queue
import re
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO

from dicetable.core.events import (
    Button,
    Close,
    Event,
    Fix,
    Hint,
    Join,
    Leave,
    Origin,
    Played,
    Pressed,
    Skip,
    Stop,
    ThrowDice,
    Undo,
    Unusable,
)
from dicetable.core.phrase import Phrase
from dicetable.core.threads import in_thread, raise_if_crashed
from dicetable.games import AIMS

LONGEST_LINE = 200
_MOVE = re.compile(r"(close|fix)?\s*(\d+(?:\s*[\s,+]\s*\d+)*)?", re.ASCII)
_WORDS: dict[str, Event] = {
    "undo": Played(Undo(), Origin.TYPED),
    "skip": Played(Skip(), Origin.TYPED),
    "hint": Hint(),
    **{f"hint {aim}": Hint(aim) for aim in AIMS},
    "next": Pressed(Button.NEXT),
    "ok": Pressed(Button.OK),
    "cancel": Pressed(Button.UNDO),
    "quit": Stop(),
}


def parse(line: str) -> Event | None:
    """The event that a line stands for, or None if it is blank."""
    if len(line) > LONGEST_LINE:
        return Unusable(Phrase("input.too_long", most=LONGEST_LINE))
    # Invisible characters, such as a byte-order mark, come along when text is pasted.
    visible = "".join(each for each in line if unicodedata.category(each) != "Cf")
    text = " ".join(unicodedata.normalize("NFKC", visible).lower().split())
    if not text:
        return None
    if text in _WORDS:
        return _WORDS[text]
    if (word := text.split()[0]) in ("join", "leave"):
        return _coming_or_going(word, line)
    move = _MOVE.fullmatch(text)
    if not move:
        return Unusable(Phrase("input.not_a_move", text=repr(text)))
    word, numbers = move[1], tuple(map(int, re.findall(r"\d+", text)))
    if not numbers:
        return Unusable(Phrase("input.no_numbers", word=word))
    kind = Close if word == "close" else Fix if word == "fix" else ThrowDice
    return Played(kind(numbers), Origin.TYPED)


def _coming_or_going(word: str, line: str) -> Event:
    """The name is taken from the line as it was typed, with its capitals and its joined emoji."""
    words = line.split()
    first = next(at for at, each in enumerate(words) if any(map(str.isalpha, each)))
    if not (name := " ".join(words[first + 1 :])):
        return Unusable(Phrase("input.no_name", word=word))
    return Played(Join(name) if word == "join" else Leave(name), Origin.TYPED)


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it is whole, from UTF-8 or from the UTF-16 that PowerShell saves."""
    chunk = stream.read(4096)
    wide = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8")("replace")
    rest = ""
    while chunk:
        *whole, rest = re.split(r"\r\n|\r|\n", rest + decoder.decode(chunk))
        yield from whole
        rest = rest[: LONGEST_LINE + 1]
        chunk = stream.read(4096)
    if rest:
        yield rest


class Keyboard:
    """Reads in a thread, so that the lights go on blinking. `stream` must be unbuffered."""

    def __init__(self, stream: BinaryIO) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=1000)
        self.ended = False
        self.lines_taken = 0
        self._reading = in_thread("keyboard", lambda: self._read(stream))

    def _line(self) -> str | None:
        """The next line, if one is waiting."""
        raise_if_crashed(self._reading)
        if self.ended or self._lines.empty():
            return None
        line = self._lines.get()
        self.ended = line is None
        self.lines_taken += 1
        return line

    def event(self) -> Event | None:
        """What the next line that is not blank says, if one is waiting."""
        while (line := self._line()) is not None:
            if event := parse(line):
                return event
        return None

    def _read(self, stream: BinaryIO) -> None:
        try:
            for line in lines_of(stream):
                self._lines.put(line)
        except OSError:
            pass  # an input that cannot be read, as under nohup, is one that has ended
        self._lines.put(None)
