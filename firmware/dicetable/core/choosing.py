"""Choosing tiles after a throw, and how the table helps with it.

With `HelpTiming.WAIT`, the table helps in two steps: it tells the sum, and later offers a set.
"""

from dataclasses import replace
from typing import Any

from dicerules.game import Choice
from dicetable.core.adviser import Adviser
from dicetable.core.errors import TableError
from dicetable.core.events import Close, HelpTiming
from dicetable.core.state import Cue, State

# Seconds in which nothing has happened, before each step.
SUM_AFTER, OFFER_AFTER = 10.0, 15.0


def with_first_offer(state: State) -> State:
    """Return the state as a person's choice begins or is resumed."""
    state = _with_fitting_offer(state)
    return replace(state, hides_sum=bool(state.game.choices and not state.offer))


def offering(state: State, offer: Choice, picked: frozenset[int] = frozenset()) -> State:
    return replace(state, offer=offer, picked=picked, hides_sum=False)


def with_next_offer(state: State) -> State:
    choices = state.game.choices
    following = choices.index(state.offer) + 1 if state.offer in choices else 0
    return offering(state, choices[following % len(choices)])


def tile_picked(state: State, tile: int, adviser: Adviser[Any], now: float) -> State | Close:
    """Pick the tile, or take it back. The tile that completes a set closes it."""
    if not (state.game.choices and state.is_human_turn) or state.editor:
        raise TableError("refused.tile", tile=tile)
    picked = state.picked ^ {tile}
    if not (fitting := _first_fit(state, picked)):
        reason = adviser.why_not_tile(state.game, state.picked, tile)
        raise TableError(reason.code, **reason.values)
    if len(picked) == len(fitting):
        return Close(fitting)
    return _with_fitting_offer(replace(state, picked=picked)).cued(Cue.STEP, now)


def is_nudge_due(state: State, now: float) -> bool:
    is_thinking = state.game.choices and state.is_human_turn and not state.offer
    timeout = SUM_AFTER if state.hides_sum else OFFER_AFTER
    return bool(is_thinking) and not state.editor and now - state.cued_at >= timeout


def nudged(state: State, now: float) -> State:
    """Return the state with the next step of help: the sum, or else a set on offer."""
    offer = () if state.hides_sum else _first_fit(state, state.picked)
    return offering(state, offer, state.picked).cued(Cue.NUDGE, now)


def _with_fitting_offer(state: State) -> State:
    """Keep the offer if it includes the picked tiles, and otherwise replace it."""
    if state.offer in state.game.choices and state.picked <= set(state.offer):
        return state
    offer = _first_fit(state, state.picked) if state.help is HelpTiming.AT_ONCE else ()
    return replace(state, offer=offer)


def _first_fit(state: State, picked: frozenset[int]) -> Choice:
    return next((tiles for tiles in state.game.choices if picked <= set(tiles)), ())
