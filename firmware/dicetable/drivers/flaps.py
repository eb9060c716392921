"""Servo flaps as the tiles."""

from typing import Protocol

from dicetable.config.model import Flap
from dicetable.drivers.parts import RETRY
from dicetable.views.base import TableView

AT_ONCE = 2  # more would need a stronger supply
TRAVEL = 0.4  # seconds of pulses for one move; a servo that is held hums and heats
LEAN = 0.4  # of the way to closed, for a flap that is on offer


class Pulses(Protocol):
    def send(self, output: int, microseconds: int | None) -> None: ...
    def was_reset(self) -> bool: ...
    def close(self) -> None: ...


class Flaps:
    """Moves each tile's servo to where the view wants it, at most `AT_ONCE` at a time."""

    def __init__(self, pulses: Pulses, flaps: list[Flap]) -> None:
        self._pulses, self._flaps = pulses, dict(enumerate(flaps, 1))
        self._sent: dict[int, int] = {}  # the last pulse for each tile whose place is known
        self._moving: dict[int, float] = {}  # and until when
        # A servo at rest is limp, and cannot say that it has been pushed. These get their pulse
        # once more, whenever no flap has a real move to make.
        self._to_resend: set[int] = set()
        self._resending: set[int] = set()  # those of the moving that are only getting it once more
        self._next_check = self._resend_at = float("-inf")

    def show(self, view: TableView, now: float) -> None:
        if now >= self._next_check:
            self._next_check = now + RETRY
            if self._pulses.was_reset():
                self._sent.clear()
                self._moving.clear()
                self._resending.clear()
        if view.resend_at > self._resend_at:
            self._resend_at, self._to_resend = view.resend_at, self._flaps.keys() - self._moving
        wanted = {tile: _pulse(tile, flap, view) for tile, flap in self._flaps.items()}
        moves = [tile for tile, pulse in wanted.items() if pulse != self._sent.get(tile)]
        for tile, until in list(self._moving.items()):
            if now >= until:
                self._release(tile)
            elif moves and tile in self._resending:
                self._release(tile)
                self._to_resend.add(tile)
        for tile in moves or sorted(self._to_resend):
            if tile in self._moving or len(self._moving) < AT_ONCE:
                self._pulses.send(self._flaps[tile].output, wanted[tile])
                self._sent[tile], self._moving[tile] = wanted[tile], now + TRAVEL
                self._to_resend.discard(tile)
                if not moves:
                    self._resending.add(tile)

    def close(self) -> None:
        self._pulses.close()

    def _release(self, tile: int) -> None:
        self._pulses.send(self._flaps[tile].output, None)
        del self._moving[tile]
        self._resending.discard(tile)


def _pulse(tile: int, flap: Flap, view: TableView) -> int:
    if tile in view.offered:
        return round(flap.open + (flap.closed - flap.open) * LEAN)
    return flap.open if tile in view.tiles else flap.closed
