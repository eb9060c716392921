"""People at a table, who have only dice, buttons and their ears."""

from dataclasses import replace
from unittest.mock import patch

from dicetable.core.events import Button
from dicetable.games import script_of
from dicetable.voice.clips import pieces
from dicetable.words import say_all
from dicevision import ThrowTracker
from tests.benchmarks.throws import make_table


class Family:
    """Keeps a transcript of what is done, and of each line that falls due."""

    def __init__(self, table):
        self._table = table
        self._player = make_table(1, (640, 480), varied=False)
        self._script, self._said, self._transcript = None, 0, ["Power on"]
        table.loop.listeners.append(self)
        table.step()

    def on_state(self, state, event):
        if not self._script or self._script.id != state.moment:
            self._script, self._said = script_of(state), 0
        due = [line for line in self._script.lines if line.at <= self._table.now]
        self._transcript += due[self._said :]
        self._said = len(due)

    def transcript(self, language):
        rows = (
            f"{each}\n" if isinstance(each, str) else f"    {say_all(each.phrases, language)}\n"
            for each in self._transcript
        )
        return "".join(rows)

    def clips(self, language):
        lines = [each for each in self._transcript if not isinstance(each, str)]
        return {text for line in lines for each in line.phrases for text in pieces(each, language)}

    def wait(self, seconds):
        self._transcript.append(f"Wait {seconds} s")
        self._pass(seconds)

    def press(self, *buttons):
        for button in buttons:
            name = button.name if isinstance(button, Button) else f"tile {button}"
            self._transcript.append(f"Press {name}")
            self._table.press(button)

    def hold(self, button):
        self._transcript.append(f"Hold {button.name}")
        self._table.press(button, seconds=1)

    def pick(self, item):
        if not self._table.state.menu:
            self.hold(Button.OK)
        for _ in self._table.state.menu.entries:
            if self._table.state.menu.entry is item:
                return self.press(Button.OK)
            self.press(Button.NEXT)
        raise AssertionError(f"The menu has no {item}.")

    def throws(self, *throws):
        for dice in throws:
            self.throw(*dice)

    def throw(self, *dice, misread_as=None, other=()):
        """The real tracker counts the throw. Only a misreading is put in its mouth."""
        real, faces = ThrowTracker.update, " ".join(map(str, dice))

        def update(*arguments):
            throw = real(*arguments)
            return throw and replace(throw, values=misread_as or throw.values, other=other)

        self._transcript.append(f"Throw {faces}, misread" if misread_as else f"Throw {faces}")
        with patch.object(ThrowTracker, "update", update):
            self._roll(dice)

    def _roll(self, dice):
        """Returns as soon as the table has answered."""
        table, player = self._table, self._player
        start, moment = table.now, table.state.moment
        player.now = start + 0.3
        player.clear()
        end = player.throw(dict(enumerate(dice))) + 3
        for time, picture in player.stage.frames(start, end, 10):
            self._pass(time - table.now)
            table.see(time, picture)
            if table.state.moment != moment:
                return
        raise AssertionError(f"The table did not answer {dice}.")

    def _pass(self, seconds):
        self._table.now += seconds
        self._table.step()
