import pytest

from dicerules import GAMES
from tests.toddler import BUILDS, let_loose


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("build", BUILDS)
def test_no_input_at_any_moment_crashes_the_table_or_is_lost_in_a_restart(build, game):
    assert let_loose(build, game, lives=2, steps=25, seed_value=f"{build} {game}")["steps"] > 20
