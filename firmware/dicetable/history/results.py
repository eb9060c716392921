"""Scores a finished game, for the wins and best scores."""

from dicetable.core.journal import Position
from dicetable.games import PLUGINS
from dicetable.store.rows import Result


def results_of(position: Position) -> list[Result]:
    game = position.match.game
    history = PLUGINS[game.name].history
    return [
        Result(
            player=name,
            by_table=position.start.skill_of(seat) is not None,
            won=seat in game.winning_seats,
            board={"game": game.name, **history.record_rules(game)},
            best=history.best_score(position.match, seat),
        )
        for seat, name in enumerate(game.players)
    ]
