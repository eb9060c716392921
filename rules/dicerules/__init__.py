"""The rules of Rundt klokka and Shut the Box. Every state is immutable."""

from dicerules.game import Dice, Game, RuleError
from dicerules.match import Match
from dicerules.rundt_klokka import RundtKlokka
from dicerules.shut_the_box import OneDie, Scoring, ShutTheBox

GAMES: dict[str, type[RundtKlokka] | type[ShutTheBox]] = {
    game.name: game for game in (RundtKlokka, ShutTheBox)
}

__all__ = [
    "GAMES",
    "Dice",
    "Game",
    "Match",
    "OneDie",
    "RuleError",
    "RundtKlokka",
    "Scoring",
    "ShutTheBox",
]
