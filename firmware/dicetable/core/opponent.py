"""The table as a player."""

import random
from typing import Any

from dicerules.game import Choice
from dicetable.core.adviser import Adviser
from dicetable.core.events import Close, HandOver, Move, Origin, Skill, ThrowDice
from dicetable.core.state import State

# Seconds. It lets the last move sink in, rolls, and then shows its dice one after the other.
PAUSE, ROLL, REVEAL = 1.6, 1.0, 1.6
_CHOOSING, _HANDING_OVER = 1.8, 2.5


class Opponent:
    """Makes the table's own moves: at random if easy, and by the hints if perfect.

    If `real_time`, it pauses between moves, so that people can follow.
    """

    def __init__(self, seed: int | None = None, *, real_time: bool = True) -> None:
        self._rng, self.real_time = random.Random(seed), real_time

    def choice(self, state: State, adviser: Adviser[Any]) -> Choice:
        """Pick the tiles that it will close. The lights show them during its pause."""
        game = state.game
        if state.table_skill is Skill.PERFECT:
            return adviser.advise(game, None).choice
        return self._rng.choice(game.choices)

    def move(self, state: State, adviser: Adviser[Any], now: float) -> Move | None:
        """Its next move, if it is the table's turn and the pause before that move is over."""
        game, age = state.game, now - state.moved_at if self.real_time else float("inf")
        if state.menu or state.editor:
            return None
        if state.waits_for_ok and state.position.origin is Origin.TABLE:
            return HandOver() if age >= _HANDING_OVER else None
        if state.hands_over_by_itself(now) and state.position.start.skill_of(game.seat):
            return HandOver()
        if not state.table_skill:
            return None
        if game.choices:
            return Close(state.offer) if age >= _CHOOSING else None
        if age < PAUSE + ROLL:
            return None
        count = max(game.dice_due)
        if state.table_skill is Skill.PERFECT and len(game.dice_due) > 1:
            count = adviser.advise(game, None).dice
        return ThrowDice(tuple(self._rng.randint(1, 6) for _ in range(count)))
