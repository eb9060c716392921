"""`dicetable run` itself, through the Pi's own libraries down to the system calls."""

import json
import re
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest

from dicerules import ShutTheBox
from dicetable.app import open_store
from dicetable.config.file import load_config
from dicetable.core.events import Button, Start
from dicetable.core.journal import Journal
from dicetable.drivers.buttons import pins_of
from dicetable.sim.emulation import Emulation
from tests.pi.board import eventually
from tests.pi.pictures import tray_with
from tests.rig import Rig

BOX = ShutTheBox.start(["Ada"])
# Asleep with auto-increment, all outputs off, 50 Hz, push-pull, awake, and restarted.
PCA9685_START = [(0, 0x30), (0xFD, 0x10), (0xFE, 121), (1, 0x04), (0, 0x20), (0, 0xA0)]


def heed_ctrl_c():
    """A shell's background jobs ignore SIGINT, and so would a table that such a job starts."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Table(ExitStack):
    """The command on a board, started as systemd would, beside an emulated twin of it."""

    def __init__(self, build, board, kernel, data):
        super().__init__()
        self.config, self.board, self._output = load_config(build), board, board.root / "output"
        with closing(open_store(data)) as store:
            store.save(Journal(Start(BOX), time.time())).result()
        self._i2c_done = 0
        # Its time goes by with the writes, so that a servo has arrived before it is released.
        self.parts = Emulation(self.config, clock=lambda: self._i2c_done)
        self.twin = self.enter_context(Rig(BOX, self.config))
        self.systemd = self.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.systemd.bind("")  # Linux picks a name
        self.systemd.settimeout(120)
        self._command = [sys.executable, "-m", "dicetable"]
        self._options = {"env": board.environment(kernel), "cwd": board.root}
        self._options["env"]["NOTIFY_SOCKET"] = f"@{self.systemd.getsockname()[1:].decode()}"
        self._options["env"]["WATCHDOG_USEC"] = "3000000"
        board.show(tray_with())
        run = ["run", "--config", build, "--data", data, "--port", "0", "--json", "--verbose"]
        self._log = board.root / "log"
        with self._output.open("w") as output, self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self._command, *run],
                stdout=output,
                stderr=log,
                preexec_fn=heed_ctrl_c,
                **self._options,
            )
        self.enter_context(self.process)
        self.callback(self.process.kill)

    def command(self, *words):
        subprocess.run([*self._command, *words], check=True, **self._options)

    @property
    def state(self):
        assert self.process.poll() is None
        lines = self._output.read_text().split("\n")[:-1]
        return json.loads(lines[-1]) if lines else {}

    def _tracker_log(self):
        return [line for line in self._log.read_text().splitlines() if "dicevision" in line]

    def throw(self, *dice):
        """Empty the tray, wait until the tracker has seen that, and lay the dice in it."""
        self.twin.throw(*dice)
        self.board.show(tray_with())
        eventually(lambda: re.search("starts|left the tray", "".join(self._tracker_log()[-1:])))
        if "starts" in self._tracker_log()[-1]:
            time.sleep(0.3)  # dice in the tracker's very first frames are asked about
        self.board.show(tray_with(*dice))
        eventually(lambda: list(dice) in (self.state.get("dice"), self.state.get("asks")))
        if "asks" in self.state:
            # A computer that stalls for a second makes a gap, after which the table must ask.
            assert "after a gap" in "".join(self._tracker_log())
            self.board.press(pins_of(self.config.buttons)[Button.OK])
            eventually(lambda: self.state.get("dice") == list(dice))

    def press(self, *buttons):
        self.twin.press(*buttons)
        for button in buttons:
            before = self._output.stat().st_size
            self.board.press(pins_of(self.config.buttons)[button])
            eventually(lambda before=before: self._output.stat().st_size > before)

    def shown(self):
        """What parts on the board's wires would show."""
        for address, register, data in self.board.i2c_writes[self._i2c_done :]:
            self.parts.chip.write_i2c_block_data(address, register, data)
            self._i2c_done += 1
        if self.config.strip and self.board.spi_writes:
            strip = self.parts.strip
            strip.mode, strip.max_speed_hz, data = self.board.spi_writes[-1]
            strip.writebytes2(data)
        for pin in self.config.leds.pins if self.config.leds else ():
            self.parts.pins.pin(pin).output_with_state(pin in self.board.high_pins)
        return outline(self.parts.report())

    def shows_what_its_twin_does(self):
        frames = []
        for _ in range(50):
            self.twin.now += 0.15
            self.twin.step()
            frames.append(outline(self.twin.emulation.report()))
        return eventually(lambda: self.shown() in frames[25:])


def outline(report):
    """Which lights are on, and which flaps are down."""
    lights = [any(colour) for colour in report.ring + report.row]
    return lights, [flap > 0.5 for flap in report.flaps]


def check_pins(board, config):
    outputs = [config.buzzer.pin, *(config.leds.pins if config.leds else [])]
    inputs = pins_of(config.buttons).values()
    assert board.uses == dict.fromkeys(outputs, "output") | dict.fromkeys(inputs, "pulled-up")
    assert board.rises(config.buzzer.pin) > 0


def check_i2c(board, servos, closed_tiles):
    assert {address for address, _, _ in board.i2c_writes} == {servos.address}
    writes = [(register, data) for _, register, data in board.i2c_writes]
    assert [(register, *data) for register, data in writes[:6]] == PCA9685_START
    for tile, flap in enumerate(servos.flaps, 1):
        sent = {struct.unpack("<HH", data) for at, data in writes if at == 6 + 4 * flap.output}
        # On at tick 0, and off after the pulse's ticks of 4.88 microseconds, or off for good.
        assert {on for on, _ in sent} == {0}
        ticks = {off for _, off in sent} - {0x1000}
        up, down = round(flap.open / 4.88), round(flap.closed / 4.88)
        assert min(up, down) <= min(ticks) <= max(ticks) <= max(up, down)
        assert (up in ticks, down in ticks) == (True, tile in closed_tiles)


def check_spi(board, strip):
    for mode, hertz, data in board.spi_writes:
        assert (mode, hertz, len(data)) == (0, 6_400_000, 240 + 24 * strip.count + 240)
        assert not any(data[:240] + data[-240:])
        assert set(data[240:-240]) <= {0xC0, 0xF0}


@pytest.mark.parametrize(
    ("build", "ending"),
    [("breadboard", "SIGINT"), ("ring", "SIGHUP"), ("full", "SIGKILL"), ("wooden", "SIGTERM")],
)
def test_a_game_is_played_and_the_parts_are_left_at_rest(build, ending, board, kernel, data):
    with Table(build, board, kernel, data) as table:
        config = table.config
        assert [table.systemd.recv(100) for _ in range(3)] == [b"READY=1"] + [b"WATCHDOG=1"] * 2
        eventually(lambda: "ExposureTime" in board.camera_controls)
        table.shows_what_its_twin_does()
        table.throw(1, 2)
        table.press(*((1, 2) if config.buttons.tiles else (Button.NEXT, Button.OK)))
        assert table.twin.game.open == tuple(range(3, 10))
        table.shows_what_its_twin_does()
        table.throw(1, 1)
        assert table.twin.game.over
        assert json.loads(json.dumps(table.twin.game.summary())).items() <= table.state.items()

        check_pins(board, config)
        if config.servos:
            check_i2c(board, config.servos, closed_tiles={1, 2})
        if config.strip:
            check_spi(board, config.strip)
        assert (bool(board.i2c_writes), bool(board.spi_writes)) == (
            bool(config.servos),
            bool(config.strip),
        )

        table.process.send_signal(number := getattr(signal, ending))
        if table.process.wait(120) == -signal.SIGKILL:
            table.command("release", "--config", build)
        else:
            assert table.process.returncode == 128 + number
        assert not any(table.shown()[0])
        assert not board.high_pins
        if config.servos:
            assert board.i2c_writes[-1][1:] == (0xFD, b"\x10")  # every output off
