"""The hints and odds that all races share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from dicerules import Game
from dicetable.core.adviser import Advice, GameOdds
from dicetable.core.phrase import Phrase


def race_advice(game: Game, hit: Fraction, about_hit: Phrase, wins: Sequence[float]) -> Advice:
    """Return a race's hint. With nothing to choose, it gives the chances to score and to win."""
    win = {game.players[seat]: wins[seat] for seat in game.present}
    chances = [Phrase("race.chance", player=name, chance=chance) for name, chance in win.items()]
    return Advice(
        {"hit": float(hit), "win": win}, [about_hit, Phrase("race.to_win", chances=chances)]
    )


def race_odds(
    game: Game, turns: Fraction, about_turns: Phrase, wins: Sequence[float] | None
) -> GameOdds:
    """How long one player takes and, if `wins` are given, how often each seat wins."""
    data: dict[str, Any] = {"expected_turns": float(turns), "expected_turns_exactly": str(turns)}
    phrases = [about_turns]
    if wins is not None:
        data["win"] = win = dict(zip(game.players, wins, strict=True))
        phrases += [Phrase("race.wins", player=name, share=share) for name, share in win.items()]
    return GameOdds(data, phrases)
