"""A whole table of emulated parts, with a clock that the test moves."""

from contextlib import ExitStack

from dicetable.app import App
from dicetable.config.file import load_config
from dicetable.core.events import Button, Origin, Played, Start, ThrowDice
from dicetable.core.journal import Journal
from dicetable.core.loop import TICK
from dicetable.core.opponent import Opponent
from dicetable.drivers.buttons import pins_of
from dicetable.sim.emulation import Emulation
from dicevision import Tray
from dicevision.frames import Frame

BREADBOARD = load_config("breadboard")


def lit_on(pins):
    return {number for number, pin in enumerate(BREADBOARD.leds.pins, 1) if pins.pin(pin).state}


class Rig(ExitStack):
    def __init__(self, game, config=BREADBOARD, store=None, journal=None, settings=None):
        super().__init__()
        self.now = 0.0
        self.config, self.emulation = config, Emulation(config, clock=lambda: self.now)
        self.pins = self.emulation.pins
        journal = journal or (game and Journal(game if isinstance(game, Start) else Start(game), 0))
        self.app = self.enter_context(
            App(
                config,
                self.emulation.backend,
                store,
                journal,
                opponent=Opponent(seed=1),
                settings=settings,
                clock=lambda: self.now,
            )
        )
        self.table, self.loop = self.app.table, self.app.loop
        self.camera_input = self.app.watch(None, Tray(), Origin.CAMERA)
        self.stops_clock = True
        self.step()

    def step(self):
        """One step of the loop. With `stops_clock`, no time passes while a move is held back."""
        self.loop.step(timeout=0)
        while self.stops_clock and self.app.autosaver.is_holding:
            self.loop.step(timeout=1)

    @property
    def state(self):
        return self.app.autosaver.shown

    @property
    def game(self):
        return self.state.game

    @property
    def moves(self):
        return [entry.move for entry in self.table.journal.entries]

    @property
    def lit(self):
        return lit_on(self.pins) if self.config.leds else set(self.hours)

    @property
    def hours(self):
        """The colour of each hour that is lit."""
        ring = self.emulation.report().ring
        step = len(ring) // 12
        return {hour: led for hour, led in enumerate(ring[step - 1 :: step], 1) if any(led)}

    @property
    def tiles(self):
        """Those whose flap is up, or else whose LED is on."""
        report = self.emulation.report()
        up = [flap < 0.5 for flap in report.flaps] or map(any, report.row)
        return {tile for tile, is_up in enumerate(up, 1) if is_up}

    def send(self, event):
        self.loop.put(event)
        self.step()

    def throw(self, *dice):
        self.send(Played(ThrowDice(dice), Origin.CAMERA))

    def see(self, time, picture):
        self.camera_input.process_frame(Frame(time, picture))
        self.hear_camera()

    def hear_camera(self):
        while self.loop.is_busy:
            self.step()

    def run(self, seconds):
        """Let time pass. Returns the lights and the tone at each tick."""
        seen = []
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            self.step()
            seen.append((self.lit, self.emulation.tone))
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
            pin = self.pins.pin(pins_of(self.config.buttons)[button])
            pin.drive_low()
            self.run(seconds)
            pin.drive_high()
            self.run(0.04)

    def pick(self, item):
        """Open the menu if need be, step to that entry, and press OK."""
        if not self.state.menu:
            self.press(Button.OK, seconds=1.0)
        for _ in self.state.menu.entries:
            if self.state.menu.entry is item:
                return self.press(Button.OK)
            self.press(Button.NEXT)
        raise AssertionError(f"The menu has no {item}.")

    def hold_undo(self):
        self.press(Button.UNDO, seconds=1.0)
