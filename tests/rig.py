"""A whole table on mock pins, with a clock that the test moves."""

from contextlib import ExitStack

from dicetable.events import Button, Origin, Played, Throw
from dicetable.hardware.breadboard import BUTTON_PINS, BUZZER_PIN, LED_PINS, breadboard
from dicetable.hardware.pins import mock_pins
from dicetable.loop import TICK, Loop
from dicetable.sources import Watcher
from dicetable.table import Table
from dicevision import Tray
from dicevision.frames import Frame


def lit_on(pins):
    return {number for number, pin in enumerate(LED_PINS, 1) if pins.pin(pin).state}


class Rig(ExitStack):
    def __init__(self, game):
        super().__init__()
        self.now = 0.0
        self.pins = self.enter_context(mock_pins())
        self.table = Table(game, self.now, hands_over=True)
        self.loop = Loop(
            self.table, self.enter_context(breadboard(self.pins)), clock=lambda: self.now
        )
        self._events = []
        self._watcher = Watcher(
            Tray(), lambda: self.state.dice_due, self._events.append, Origin.CAMERA
        )
        self.loop.step()

    @property
    def state(self):
        return self.table.state

    @property
    def game(self):
        return self.state.game

    @property
    def moves(self):
        return [entry.move for entry in self.table.journal.entries]

    @property
    def lit(self):
        return lit_on(self.pins)

    def send(self, event):
        self.loop.put(event)
        self.loop.step()

    def throw(self, *dice):
        self.send(Played(Throw(dice), Origin.CAMERA))

    def see(self, time, picture):
        self._watcher.see(Frame(time, picture))
        while self._events:
            self.send(self._events.pop(0))

    def run(self, seconds):
        """Let time pass. Returns the lights and the tone at each tick."""
        seen = []
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            self.loop.step()
            seen.append((self.lit, self.pins.pin(BUZZER_PIN).frequency))
        return seen

    def lights(self, seconds=0.6):
        """Let time pass. Returns the lights that stayed on, and those that blinked."""
        seen = [lit for lit, _ in self.run(seconds)]
        steady = set.intersection(*seen)
        return steady, set.union(*seen) - steady

    def tones(self, seconds):
        """Let time pass. Returns each note that sounded."""
        tones = [tone for _, tone in self.run(seconds)]
        return [
            tone for tone, last in zip(tones, [None, *tones], strict=False) if tone and tone != last
        ]

    def press(self, *buttons, seconds=0.08):
        for button in buttons:
            pin = self.pins.pin(BUTTON_PINS[button])
            pin.drive_low()
            self.run(seconds)
            pin.drive_high()
            self.run(0.04)

    def hold_undo(self):
        self.press(Button.UNDO, seconds=1.0)
