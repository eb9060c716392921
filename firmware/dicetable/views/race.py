"""The view of any race: each seat earns lights from 1 upwards, with one throw a turn."""

from abc import abstractmethod
from typing import Any

from dicetable.core.adviser import G
from dicetable.core.events import Undo
from dicetable.core.state import State
from dicetable.views import sounds
from dicetable.views.base import FAST, Effect, blinking
from dicetable.views.game import GameView


class RaceView(GameView[G]):
    """The lights that a seat has earned are steady, and the next one blinks."""

    is_clock_face = True
    beeps_seat = True

    def __init__(self, state: State) -> None:
        super().__init__(state)
        thrower = self.before.seat or 0
        self._had = set(range(1, self.earned(self.before)[thrower] + 1))
        self._has = set(range(1, self.earned(self.game)[thrower] + 1))

    @abstractmethod
    def earned(self, game: G) -> tuple[int, ...]:
        """How many lights each seat has."""

    @abstractmethod
    def centre(self) -> tuple[int, ...]:
        """For each seat, the number that the page writes large in the middle of the dial."""

    @property
    def result_seconds(self) -> float:
        return 1.2 if self.state.position.just_thrown else 0.0

    def after_throw(self, age: float) -> set[int]:
        return (self._had & self._has) | blinking(self._had ^ self._has, age, FAST)

    def lit(self, age: float) -> set[int]:
        following = self.progress()[self.game.seat or 0] + 1
        return set(range(1, following + 1)) - blinking({following}, age)

    def progress(self) -> tuple[int, ...]:
        return self.earned(self.game)

    def result(self) -> tuple[Effect | None, sounds.Tune]:
        position = self.state.position
        if not position.just_thrown:
            return None, sounds.TAKEN_BACK if isinstance(position.last, Undo) else ()
        if self._has > self._had:
            return Effect.HIT, sounds.HIT
        return Effect.MISS, sounds.TURN_OVER if self._has < self._had else sounds.MISS

    def board(self) -> dict[str, Any]:
        return {"labels": self.labels(), "progress": self.progress(), "centre": self.centre()}
