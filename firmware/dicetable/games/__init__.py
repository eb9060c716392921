"""The games that the table can play. The rest of the program reaches them only through here."""

from collections.abc import Mapping
from typing import Any

from dicerules import Game, Match
from dicetable.config.model import Config
from dicetable.core.house import House
from dicetable.core.journal import Position
from dicetable.core.phrase import Phrase
from dicetable.core.state import State
from dicetable.games import femti, rundt_klokka, shut_the_box
from dicetable.games.house import house_for
from dicetable.games.kit import GameKit
from dicetable.views.game import GameView
from dicetable.views.script import Script, call, script

_KITS: list[GameKit[Any]] = [rundt_klokka.KIT, shut_the_box.KIT, femti.KIT]

KITS = {kit.rules.name: kit for kit in _KITS}
ADVISERS = {name: kit.adviser for name, kit in KITS.items()}
AIMS = [aim for adviser in ADVISERS.values() for aim in adviser.aims]


def house_of(config: Config, *, menu: bool, hands_over: bool) -> House:
    return house_for(_KITS, config, menu=menu, hands_over=hands_over)


def view_of(state: State) -> GameView[Any]:
    return KITS[state.game.name].view(state)


def script_of(state: State) -> Script:
    return script(KITS[state.game.name].voice(state))


def call_of(state: State) -> list[Phrase]:
    """The words for the state, however little the table is set to say."""
    return call(KITS[state.game.name].voice(state))


def menu_lights(game: Game, age: float) -> set[int]:
    return KITS[game.name].view.menu_lights(game, age)


def last_news(position: Position) -> Phrase | None:
    """What the last move did. A choice is told together with its throw."""
    match, thrown = position.match, position.match.last_throw
    if change := change_as_data(match):
        return change_news(change)
    if not match.before:
        return None
    before, dice = match.before.game, thrown.dice if thrown else ()
    throw = {"player": before.turn, "dice": dice, **match.game.outcome(before)}
    return KITS[before.name].story.news(throw)


def change_as_data(match: Match) -> dict[str, Any] | None:
    """The last move, if it was a skip, a join or a leave."""
    if not (change := match.change):
        return None
    outcome = match.game.skip_outcome() if change.kind == "skip" else {}
    return {"move": change.kind, "player": match.game.players[change.seat], **outcome}


def change_news(change: Mapping[str, Any]) -> Phrase:
    player = change["player"]
    match change:
        case {"move": "join"}:
            return Phrase("call.joins", player=player)
        case {"move": "leave"}:
            return Phrase("call.leaves", player=player)
        case {"score": score}:
            return Phrase("call.skips_and_scores", player=player, score=score)
    return Phrase("call.skips", player=player)
