"""Run the real table."""

import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from dicetable import service
from dicetable.cli.options import add_config, wires_of
from dicetable.cli.terminal import watching
from dicetable.config.file import load_config
from dicetable.events import Origin
from dicetable.hardware.build import built
from dicetable.loop import Loop
from dicetable.screens import Printout, log_writer, write_json
from dicetable.table import Table
from dicevision.live import LiveCamera


def add_arguments(parser: ArgumentParser) -> None:
    add_config(parser)


def run(options: Namespace) -> int:
    config = load_config(options.config)
    wires, watchdog = wires_of(options, config), service.Watchdog()
    table = Table(None, time.monotonic(), hands_over=True, games=config.games())
    camera = LiveCamera(wires.open_camera)
    # The parts are put to rest first, since a camera that hangs can be slow to let go.
    with ExitStack() as afterwards, built(config, wires) as parts:
        loop = Loop(table, parts, Printout(write_json if options.json else log_writer()))
        afterwards.enter_context(watching(camera, loop, config.camera.area, Origin.CAMERA))
        print("The table is ready: choose a game with the buttons.", file=sys.stderr)
        loop.run(lambda _: watchdog.feed(time.monotonic()))
    if table.state.switched_off and not options.emulate:
        service.switch_off()
    return 0
