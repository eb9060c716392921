"""The output of `--json`. Programs read it, so all but `say` is in English."""

import json
from collections.abc import Mapping

from dicetable.core.events import Origin, ThrowDice
from dicetable.core.state import State
from dicetable.games import announcement_of
from dicetable.views import captions
from dicetable.words import ENGLISH, say, say_all


def print_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data), flush=True)


def write_json(state: State) -> None:
    print_json(state_as_data(state))


def write_json_and_words(language: str, state: State) -> None:
    print_json({**state_as_data(state), "say": say_all(announcement_of(state), language)})


def state_as_data(state: State) -> dict[str, object]:
    if state.refusal:
        return {"error": say(state.refusal, ENGLISH)}
    data, last = state.game.summary(), state.position.last
    if state.position.just_thrown:
        data |= {
            "dice": state.position.match.dice,
            "sure": not isinstance(last, ThrowDice) or last.sure,
        }
    if state.position.origin is Origin.TABLE:
        data["by_table"] = True
    if state.advice:
        data["hint"] = state.advice.data
    if state.reviews:
        data["review"] = [{"player": review.player, **review.data} for review in state.reviews]
    if state.waits_for_ok:
        data["waits_for_ok"] = True
    if state.editor:
        data["asks"] = state.editor.dice
    if state.menu:
        data["menu"] = say(captions.menu_caption(state.menu, lambda game: game.title), ENGLISH)
    if troubles := captions.troubles(state):
        data["trouble"] = say_all(troubles, ENGLISH)
    return data
