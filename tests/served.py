"""A table with its page on a port of this computer, running in threads."""

import json
import threading
import time
from contextlib import ExitStack, closing

from dicetable.app import App, first_game, open_store
from dicetable.config.file import load_config
from dicetable.core.events import Origin, Played, Start, Stop, ThrowDice
from dicetable.core.opponent import Opponent
from dicetable.page.pairing import Pairing
from dicetable.sim.emulation import Emulation
from dicetable.store.settings import TABLE_CAMERA, Settings
from dicevision import Tray


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.01)
    return result


async def next_of(socket, kind="state"):
    while (message := json.loads(await socket.receive_str(timeout=20)))["type"] != kind:
        pass
    return message


class Served(ExitStack):
    """As `dicetable run` sets it up, but the test is the camera."""

    clock = staticmethod(time.monotonic)
    simulation = None

    def __init__(self, folder, game=None, config=None, port=0, timeout=None):
        super().__init__()
        simulation = self.simulation
        config = simulation.config if simulation else config or load_config("ring")
        self.emulation = simulation.emulation if simulation else Emulation(config, clock=self.clock)
        self.pairing = Pairing(folder)
        origin = Origin.SIMULATED if simulation else Origin.CAMERA
        self.secrets = self.pairing.ensure()
        started = threading.Event()

        def run():
            start = game if isinstance(game, Start) else game and Start(game)
            settings = Settings(folder)
            with (
                closing(open_store(folder)) as store,
                App(
                    config,
                    self.emulation.backend,
                    store,
                    first_game(start, store, config, timeout),
                    opponent=Opponent(seed=1),
                    settings=settings,
                    on_page=bool(simulation),
                    clock=self.clock,
                ) as app,
            ):
                self.table, self.autosaver, self.loop = app.table, app.autosaver, app.loop
                self.camera_input = app.watch(None, Tray(), origin)
                self.port = app.serve(
                    (port,),
                    settings,
                    self.camera_input,
                    TABLE_CAMERA,
                    pairing=self.pairing,
                    simulation=simulation,
                )
                app.loop.step()
                started.set()
                app.loop.run()

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        assert started.wait(30)
        self.callback(thread.join)
        self.callback(self.loop.put, Stop())
        self.url = f"http://127.0.0.1:{self.port}"
        self.link = f"{self.url}/pair?key={self.secrets.key}"
        self.cookie = {"Cookie": f"dicetable={self.secrets.token}"}

    @property
    def state(self):
        return self.autosaver.shown

    @property
    def moves(self):
        return [entry.move for entry in self.table.journal.entries]

    def send(self, event):
        before = self.state
        self.loop.put(event)
        until(lambda: self.state is not before)

    def throw(self, *dice):
        self.send(Played(ThrowDice(dice), Origin.CAMERA))
