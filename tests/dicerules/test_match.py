import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules import Match, OneDie, RuleError, RundtKlokka, Scoring, ShutTheBox

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def players(fewest):
    return st.integers(fewest, 8).map(lambda count: list("ABCDEFGH"[:count]))


games = st.builds(
    RundtKlokka.start, players(2), extra_throw=st.booleans(), both_dice=st.booleans()
) | st.builds(
    ShutTheBox.start,
    players(1),
    tiles=st.sampled_from([9, 10, 12]),
    one_die=st.sampled_from(OneDie),
    scoring=st.sampled_from(Scoring),
    rounds=st.integers(1, 3),
    roll_off=st.booleans(),
)
randoms = st.randoms(use_true_random=True)


def play_out(game, rng):
    match = Match(game)
    for _ in range(5000):
        yield match
        if match.game.over:
            return
        if match.game.choices:
            match = match.close(rng.choice(match.game.choices))
        else:
            match = match.throw(rng.choices(range(1, 7), k=rng.choice(match.game.dice_due)))
    pytest.fail("The game did not end.")


@seeded
@given(games, randoms)
def test_every_game_ends_and_undo_restores_each_state(game, rng):
    *earlier, match = play_out(game, rng)
    assert match.game.turn is None
    for expected in reversed(earlier):
        match = match.undo()
        assert match.game == expected.game
    with pytest.raises(RuleError, match="nothing to undo"):
        match.undo()


def accepts(move, numbers):
    try:
        move(numbers)
    except RuleError:
        return False
    return True


@seeded
@given(games, randoms)
def test_only_legal_moves_are_accepted(game, rng):
    for match in play_out(game, rng):
        state = match.game.summary()
        left, waits = state.get("open", []), bool(state.get("choices"))
        low = {"high-closed": max(left, default=0) <= 6, "total-six": sum(left) <= 6}
        counts = (1, 2) if low.get(getattr(game, "one_die", None)) else (2,)
        dice = rng.choices(range(8), k=rng.randrange(4))
        legal = state["turn"] and not waits and len(dice) in counts and not {0, 7} & set(dice)
        assert accepts(match.throw, dice) == bool(legal)
        for _ in range(20 if waits else 1):
            tiles = rng.choices(range(13), k=rng.randrange(4))
            fits = sum(tiles) == sum(match.dice) and len(set(tiles) & set(left)) == len(tiles)
            assert accepts(match.close, tiles) == (waits and fits)


def test_fix_replaces_the_throw_and_drops_its_close():
    start = Match(ShutTheBox.start(["Ada"]))
    fixed = start.throw((3, 5)).close([8]).fix((3, 6))
    assert fixed.game == start.throw((3, 6)).game
    assert fixed.undo() is start


def test_fix_needs_a_throw():
    with pytest.raises(RuleError, match="no throw to fix"):
        Match(ShutTheBox.start(["Ada"])).fix((1, 2))
