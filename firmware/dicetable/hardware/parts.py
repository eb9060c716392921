"""All that the loop knows of the hardware."""

from dataclasses import dataclass
from typing import Protocol

from dicetable.events import Pressed


class Lights(Protocol):
    def show(self, lit: frozenset[int]) -> None:
        """Light these numbers, of 1 to 12, and no others."""

    def read(self) -> frozenset[int]:
        """The numbers that are lit, by the part's own account."""


class Buttons(Protocol):
    def poll(self, now: float) -> list[Pressed]: ...


class Buzzer(Protocol):
    def play(self, tone: float | None) -> None:
        """Sound this many hertz, or nothing, until told otherwise."""


@dataclass(frozen=True)
class Parts:
    lights: Lights
    buttons: Buttons
    buzzer: Buzzer
