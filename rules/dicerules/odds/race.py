"""The odds of a race: a game with no choices, in which no player can hinder another."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import fsum, prod

from dicerules.game import Game

THROWS = tuple(product(range(1, 7), repeat=2))  # all 36, equally likely
NEGLIGIBLE = 1e-17  # below what a float can add to a chance


# For each number of further turns, from 0: the chance that one player has still not finished.
Unfinished = Sequence[float]


def race_chances(game: Game, unfinished: Sequence[Unfinished]) -> list[float]:
    """Each seat's chance to win, given how long each seat would take alone."""
    seats = range(len(game.players))
    if game.seat is None:
        return [float(seat in game.winning_seats) for seat in seats]
    order = [seat for seat in (*seats[game.seat :], *seats[: game.seat]) if seat not in game.gone]
    rounds = list(zip(*(unfinished[seat] for seat in order), strict=False))

    def chance(place: int) -> float:
        """A player wins in the turn in which they finish, if nobody else has yet."""
        return fsum(
            (before[place] - after[place]) * prod(after[:place]) * prod(before[place + 1 :])
            for before, after in pairwise(rounds)
        )

    return [chance(order.index(seat)) if seat in order else 0.0 for seat in seats]


def race_turns(unfinished: Sequence[Unfinished]) -> float:
    """The mean number of turns in a whole race, given each player's in the order of play."""
    return fsum(
        prod(after[:place]) * prod(before[place:])
        for before, after in pairwise(zip(*unfinished, strict=False))
        for place in range(len(unfinished))
    )
