"""The one loop that owns the game."""

import queue
import time
from collections.abc import Callable
from typing import Protocol

from dicetable.core.events import Event, Stop
from dicetable.core.keeper import Keeper
from dicetable.core.state import State
from dicetable.core.table import Table

TICK = 0.01
# A table that nobody has touched for a while dozes. Every blink is a whole number of its steps,
# and two polls are enough for a press.
_DOZES_AFTER, _DOZING_STEP, _DOZING_POLL = 6.0, 0.1, 0.1 / 3  # seconds
Feed = Callable[[State], Event | None]


class Screen(Protocol):
    """Anything that follows the game: the table's own parts, a terminal, the page, the log."""

    def show(self, state: State, event: Event | None) -> None:
        """Called after each event, and with None as time passes. It must not wait."""


class Loop:
    """Hands each event to the table, and the new state to the screens. Other threads only `put`.

    While a move is on its way to the disk, events stay in the queue, and all else carries on.
    """

    def __init__(
        self,
        table: Table,
        keeper: Keeper,
        poll_buttons: Callable[[float], list[Event]],
        clock: Callable[[], float],
    ) -> None:
        self.screens: list[Screen] = []
        self.chores: list[Callable[[], None]] = []  # done at every step
        self._table, self._keeper = table, keeper
        self._poll_buttons, self._clock = poll_buttons, clock
        # Not a SimpleQueue: in Python 3.11, its `get` waits for ever if held up past the timeout.
        self._queue: queue.Queue[Event] = queue.Queue()
        self._handled: Event | None = None  # the last event, for the screens
        self.put: Callable[[Event], None] = self._queue.put
        self.stay_awake()

    @property
    def is_busy(self) -> bool:
        """Whether any event has yet to be handled, or to be shown."""
        return self._keeper.holds or not self._queue.empty()

    def stay_awake(self) -> None:
        """Keep stepping at every tick for a while, as after an event."""
        self._dozes_at = self._clock() + _DOZES_AFTER

    def step(self, patience: float = 0.0) -> bool:
        """Handle one event, if one comes in time, and show the present. False at the end."""
        keeper = self._keeper
        self._listen()
        if not keeper.holds:
            self._handled = event = self._next_event(patience)
            if isinstance(event, Stop):
                return False
            if event:
                self.stay_awake()
                self._table.handle(event, now := self._clock())
                keeper.keep(now)
        if keeper.holds:
            keeper.wait(self._clock(), patience)
        keeper.update(self._clock())
        self._show(None if keeper.holds else self._handled)
        return not keeper.shown.switched_off

    def run(self, feed: Feed | None = None) -> None:
        """Step until a `Stop` or the switch-off. `feed` is asked whenever the loop is not busy."""
        self._show(None)
        while True:
            if feed and not self.is_busy and (event := feed(self._keeper.shown)):
                self.put(event)
            if not self.step(0 if self._doze() else TICK):
                return

    def _listen(self) -> None:
        for chore in self.chores:
            chore()
        for press in self._poll_buttons(self._clock()):
            self.put(press)

    def _doze(self) -> bool:
        """With nothing to do, only listen until the next dozing step. Says whether it did."""
        now, table = self._clock(), self._table
        if now < self._dozes_at or self.is_busy or not table.adviser.prepare(table.state.game, 0):
            return False
        # Waiting goes by real time, whatever the game's clock does.
        next_step = (time.monotonic() // _DOZING_STEP + 1) * _DOZING_STEP
        while True:
            time.sleep(_DOZING_POLL - time.monotonic() % _DOZING_POLL)
            if self.is_busy or time.monotonic() >= next_step - _DOZING_POLL / 2:
                return True
            self._listen()

    def _next_event(self, patience: float) -> Event | None:
        try:
            return self._queue.get(timeout=patience)
        except queue.Empty:
            return self._table.idle(self._clock())

    def _show(self, event: Event | None) -> None:
        for screen in self.screens:
            screen.show(self._keeper.shown, event)
