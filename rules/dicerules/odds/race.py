"""The odds of a race: a game with no choices, in which no player can hinder another."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import fsum, prod

from dicerules.game import Game

THROWS = tuple(product(range(1, 7), repeat=2))  # all 36, equally likely
NEGLIGIBLE = 1e-17  # below what a float can add to a chance


def race_chances(game: Game, places: Sequence[int], unfinished: list[list[float]]) -> list[float]:
    """Each seat's chance to win, from the `places` that the seats have reached.

    `unfinished[turns][place]` is the chance that a player at that place has not finished after so
    many more turns. A player wins in the turn in which they finish, if nobody else has yet.
    """
    seats = range(len(game.players))
    if game.seat is None:
        return [float(seat in game.winning_seats) for seat in seats]
    order = [seat for seat in (*seats[game.seat :], *seats[: game.seat]) if seat not in game.gone]

    def chance(seat: int) -> float:
        position, own = order.index(seat), places[seat]
        earlier = [places[other] for other in order[:position]]
        later = [places[other] for other in order[position + 1 :]]
        return fsum(
            (before[own] - after[own])
            * prod(map(after.__getitem__, earlier))
            * prod(map(before.__getitem__, later))
            for before, after in pairwise(unfinished)
        )

    return [chance(seat) if seat in order else 0.0 for seat in seats]
