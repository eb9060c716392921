from dicerules import GAMES, RundtKlokka
from dicetable.core.events import Button, Origin, ThrowDetected
from dicetable.core.menu import MenuItem
from dicetable.views import sounds
from tests.builds import build

NEXT, OK, UNDO = Button.NEXT, Button.OK, Button.UNDO


def test_the_table_chimes_into_the_menu_and_starts_a_game_with_the_house_rules(table_for):
    table = table_for(None, build("breadboard", rules={"shut-the-box": {"tiles": 10}}))
    assert table.tones(1) == [tone for tone, _ in sounds.CHIME]
    assert table.lights(1.6) == (set(), set(range(1, 13)))
    table.press(UNDO, NEXT, NEXT)
    assert table.lights() == (set(range(1, 11)), set())
    table.press(OK, NEXT)
    assert table.lights() == ({1, 2, 3}, set())
    table.press(OK)
    assert (table.game.name, table.game.tiles, len(table.game.players)) == ("shut-the-box", 10, 3)
    assert table.state.menu is None


def test_holding_ok_opens_the_menu_and_undo_returns_to_the_game(table_for):
    table = table_for(RundtKlokka.start(["Ada", "Bo"]))
    table.throw(1, 4)
    table.press(OK, seconds=1)
    table.send(ThrowDetected((1, 1), 1, None, Origin.CAMERA))
    table.pick(MenuItem.GAME)
    table.press(UNDO, UNDO)
    assert (table.state.menu, table.game.done, table.game.turn) == (None, (1, 0), "Bo")


def test_switching_off_takes_a_second_ok(table_for):
    table = table_for(None)
    table.press(*[NEXT] * (len(GAMES) + 1), OK)
    assert table.loop.step()
    table.press(OK)
    assert not table.loop.step()


def test_the_menu_offers_no_more_players_than_there_are_rings(table_for):
    table = table_for(None, build("ring", strip={"ring": 12, "rings": 3}))
    table.press(OK, NEXT, NEXT, NEXT, OK)
    assert (len(table.game.players), table.state.position.start.skills) == (2, ())


def test_holding_ok_and_pressing_it_again_and_again_leaves_the_game_as_it_was(table_for):
    table = table_for(RundtKlokka.start(["Ada", "Bo"]))
    table.throw(1, 4)
    for seconds in (1, 0.1, 0.1, 1, 1):
        table.press(OK, seconds=seconds)
    assert (table.state.menu, table.game.done) == (None, (1, 0))
