from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from dicerules import RuleError, RundtKlokka


def needing(number, **options):
    return replace(RundtKlokka.start(["Ada", "Bo"], **options), done=(number - 1, 0))


@pytest.mark.parametrize(
    ("needed", "dice", "plain", "with_both_dice"),
    [
        (1, (1, 5), 2, 2),
        (1, (2, 5), 1, 1),
        (1, (1, 1), 2, 2),
        (1, (1, 2), 2, 3),
        (3, (1, 2), 4, 4),
        (3, (3, 4), 4, 5),
        (3, (4, 3), 4, 5),
        (6, (6, 1), 7, 7),
        (7, (6, 1), 8, 8),
        (7, (6, 2), 7, 7),
    ],
)
def test_what_is_needed_after_a_throw(needed, dice, plain, with_both_dice):
    assert needing(needed).throw(dice).done[0] + 1 == plain
    assert needing(needed, both_dice=True).throw(dice).done[0] + 1 == with_both_dice


@pytest.mark.parametrize(
    ("extra_throw", "dice", "turn"),
    [(False, (1, 5), "Bo"), (False, (2, 5), "Bo"), (True, (1, 5), "Ada"), (True, (2, 5), "Bo")],
)
def test_whose_turn_follows(extra_throw, dice, turn):
    assert needing(1, extra_throw=extra_throw).throw(dice).turn == turn


def test_twelve_wins_at_once():
    game = needing(12).throw((6, 6))
    assert game.summary() == {
        "game": "rundt-klokka",
        "turn": None,
        "done": {"Ada": 12, "Bo": 0},
        "winners": ["Ada"],
    }
    with pytest.raises(RuleError, match="game is over"):
        game.throw((1, 1))


@pytest.mark.parametrize(
    ("extra_throw", "both_dice", "turns"),
    [
        (False, False, 104.463387),
        (False, True, 102.638511),
        (True, False, 93.463387),
        (True, True, 92.330253),
    ],
)
def test_the_engine_gives_the_known_expected_turns(extra_throw, both_dice, turns):
    expected = {12: 0}
    for done in range(11, -1, -1):
        game = needing(done + 1, extra_throw=extra_throw, both_dice=both_dice)
        outcomes = [game.throw(dice) for dice in product(range(1, 7), repeat=2)]
        hits = [after.done[0] for after in outcomes if after.done[0] > done]
        turns_ended = sum(after.turn != "Ada" for after in outcomes)
        expected[done] = Fraction(turns_ended + sum(expected[hit] for hit in hits), len(hits))
    assert float(expected[0]) == pytest.approx(turns, abs=1e-6)


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["Ada"], "2 to 8 players, not 1"),
        (list("ABCDEFGHI"), "2 to 8 players, not 9"),
        (["Ada", " ada"], "Two players are called Ada"),
        (["Åse", "A\u030ase"], "Two players are called Åse"),
        (["Ada", " "], "name is empty"),
        (["Ada", "\u200b"], "name is empty"),
        (["Ada", "B" * 25], "over 24 letters"),
        (["Ada", "\x1b[2J"], "cannot be shown"),
        ("Ada", "list of names"),
    ],
)
def test_bad_players_are_refused(players, cause):
    with pytest.raises(RuleError, match=cause):
        RundtKlokka.start(players)
