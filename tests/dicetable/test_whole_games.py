"""Each game to its winner, from rendered frames and button pins alone."""

from dataclasses import replace

from dicerules import RundtKlokka, ShutTheBox
from dicetable.core.events import Button, Fix, Origin, Played, ThrowDice
from dicetable.sim.player import on_table
from dicetable.views.table import DICE
from dicevision import Doubt
from dicevision.render.view import turn
from dicevision.spots import SpotReader
from tests.benchmarks.throws import make_table

NEXT, OK = Button.NEXT, Button.OK


class Family:
    def __init__(self, table, mocker):
        self._table, self._mocker = table, mocker
        self._player = make_table(1, (640, 480), varied=False)

    def throw(self, *dice):
        """Returns as soon as the table has answered."""
        table, player = self._table, self._player
        start = table.now
        player.now = start + 0.3
        player.clear()
        cued = table.state.cued_at
        for time, picture in player.stage.frames(
            start, player.throw(dict(enumerate(dice))) + 2, 10
        ):
            table.run(time - table.now)
            table.see(time, picture)
            if table.state.cued_at != cued:
                table.run(DICE)
                return
        raise AssertionError(f"The table did not answer {dice}.")

    def throw_misread(self, *dice, shown, seen):
        """The real reader, but for one face that it gets wrong."""
        real = SpotReader.read

        def misread(*arguments, **options):
            die, chance = real(*arguments, **options)
            return replace(die, value=seen if die.value == shown else die.value), chance

        patch = self._mocker.patch.object(SpotReader, "read", misread)
        self.throw(*dice)
        self._mocker.stop(patch)


def upto(hour):
    return set(range(1, hour + 1))


def test_rundt_klokka(table_for, mocker):
    table = table_for(RundtKlokka.start(["Ada", "Bo"]))
    family = Family(table, mocker)
    for hour in range(1, 13):
        if hour == 3:
            family.throw_misread(3, 6, shown=3, seen=2)
            assert table.lights(0.5) == (upto(2), set())
            table.hold_undo()
            assert table.lights() == (set(), {2})
            table.press(NEXT, OK, OK)
            table.run(DICE)
        else:
            family.throw(*((hour, 6) if hour <= 6 else (hour - 6, 6)))
        assert table.lights(1.1) == (upto(hour - 1), {hour})
        table.run(0.2)
        if hour < 12:
            assert table.lights() == (set(), {1})
            family.throw(4, 5)
            assert table.lights(1.1) == (set(), set())
            table.run(0.2)
            assert table.lights() == (upto(hour), {hour + 1})
    assert table.game.winners == ["Ada"]
    assert table.lights() == (set(), {1})
    assert [move for move in table.moves if isinstance(move, Fix)] == [Fix((3, 6))]


def test_shut_the_box(table_for, mocker):
    table = table_for(ShutTheBox.start(["Ada", "Bo"]))
    family = Family(table, mocker)
    family.throw(1, 1)
    assert table.lights() == (upto(9) - {2}, set())
    family.throw(1, 1)
    assert table.lights(3) == (upto(9) - {2}, set())
    table.press(OK)
    left = upto(9)
    assert table.lights() == (left, set())

    family.throw_misread(4, 5, shown=5, seen=4)
    assert table.lights() == (left - {8}, {8})
    table.hold_undo()
    table.press(OK, NEXT, OK)
    table.run(DICE)
    for dice, steps, tiles in [
        (None, 0, {9}),
        ((4, 4), 0, {8}),
        ((6, 6), 0, {5, 7}),
        ((4, 6), 0, {4, 6}),
        ((1, 2), 1, {1, 2}),
    ]:
        if dice:
            family.throw(*dice)
        table.press(*[NEXT] * steps)
        assert table.lights() == (left - tiles, tiles)
        table.press(OK)
        left -= tiles
        assert table.lights() == (left, set())
    family.throw(3)
    assert (table.game.winners, table.game.totals) == (["Bo"], (43, 0))
    assert table.lights() == (set(), {2})


def test_once_a_question_is_answered_its_dice_are_old_and_one_of_them_can_be_thrown_alone(
    table_for,
):
    table = table_for(replace(ShutTheBox.start(["Ada"]), open=(1, 3, 6)))
    player = make_table(2, (640, 480), varied=False)

    def watch():
        for time, picture in player.stage.frames(table.now, player.now, 15):
            table.run(time - table.now)
            table.see(time, picture)

    player.clear()
    cube = player.cube(0, player.free_place(), 2)
    leaning = on_table(cube, cube.centre[:2], turn((1, 0, 0), 0.55) @ cube.rotation)
    player.roll(0, leaning, player.free_place(cube.centre[:2], (4, 6)), 0.7)
    player.now = player.throw({1: 4}) + 1.5
    watch()
    assert table.state.editor.asked.doubt is Doubt.LEANING
    table.send(Played(ThrowDice((2, 4)), Origin.PAGE))
    player.wait(1)
    watch()
    assert (table.game.open, table.state.watching.doubt) == ((1, 3), None)
    player.pick_up(0)
    player.leave()
    player.wait(0.5)
    player.now = player.throw({0: 3}) + 2.5
    watch()
    assert table.game.open == (1,)
