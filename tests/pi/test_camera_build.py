"""The `camera` build on the Pi's own libraries, with a phone in place of buttons and lights."""

import asyncio
import json
import subprocess
import sys
import time

from dicetable.store.settings import Settings
from tests.audio import SoundCards, holds, needs_programs, spoken
from tests.pi.board import eventually
from tests.pi.phone import NEW_GAME, tap
from tests.pi.pictures import tray_with


@needs_programs
def test_a_game_is_started_on_a_phone_and_a_throw_is_counted_and_called(board, kernel, data):
    cards, output, log = SoundCards(board.root), board.root / "output", board.root / "log"
    cards.plug_in()
    board.show(tray_with())
    command, options = [sys.executable, "-m", "dicetable"], ["--config", "camera", "--data", data]
    on_the_board = {"env": board.environment(kernel) | cards.environment, "cwd": board.root}

    def state():
        assert table.poll() is None
        return json.loads(["{}", *output.read_text().split("\n")][-2])

    with output.open("w") as stdout, log.open("w") as stderr:
        run = [*command, "run", *options, "--port", "0", "--json", "--verbose"]
        table = subprocess.Popen(run, stdout=stdout, stderr=stderr, **on_the_board)
    try:
        eventually(lambda: state() and "ExposureTime" in board.camera_controls)
        pairing = json.loads(subprocess.check_output([*command, "pair", *options, "--json"]))
        link = f"http://127.0.0.1:{Settings(data).get('port')}/pair?key={pairing['key']}"
        asyncio.run(tap(link, NEW_GAME))
        eventually(lambda: state()["turn"] == "Åse")
        eventually(lambda: "the tracker starts" in log.read_text())
        time.sleep(0.3)  # dice in the tracker's very first frames are asked about
        board.show(tray_with(1, 2))
        eventually(lambda: [1, 2] in (state().get("dice"), state().get("asks")))
        if "asks" in state():
            # A computer that stalls for a second makes a gap, after which the table must ask.
            assert "after a gap" in log.read_text()
            asyncio.run(tap(link, {"do": "throw", "dice": [1, 2]}))
        call = spoken("One and two make three.")
        eventually(lambda: holds(cards.played()[-1], call), pause=0.3)
    finally:
        table.terminate()
    assert table.wait(120) == 143
    assert (board.uses, board.i2c_writes, board.spi_writes) == ({}, [], [])
