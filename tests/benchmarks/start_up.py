"""Times a table's start, and then weighs it and its idle loop. Linux only.

The loop is the main thread: the camera, the tracker and the page have threads of their own.
"""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from dicetable.config.file import BUILDS
from tests.pi.board import Board, compile_kernel
from tests.pi.pictures import tray_with

_COMMAND = [sys.executable, "-m", "dicetable"]
_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_UNIT = Path(__file__).parents[2] / "firmware/dicetable.service"
_AS_THE_SERVICE = dict(re.findall(r"^Environment=(\w+)=(.*)", _UNIT.read_text(), re.MULTILINE))
_SETTLING, _MEASURING = 10, 10  # seconds


@contextmanager
def running(folder, arguments, environment):
    """Start the command as systemd would. Gives the process and the socket that it reports to."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(60)
        with subprocess.Popen(
            [*_COMMAND, *arguments, "--data", folder, "--port", "0"],
            env={**environment, **_AS_THE_SERVICE, "NOTIFY_SOCKET": f"{folder}/notify"},
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            try:
                yield process, systemd
            finally:
                process.kill()


def loop_seconds(process):
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9


def measure(name, *arguments, game="shut-the-box", environment=os.environ):
    """With the game waiting for a throw, or with no game, in the menu."""
    with tempfile.TemporaryDirectory() as folder:
        if game:
            play = [*_COMMAND, "play", game, "--players", "Ada,Bo", "--data", folder]
            subprocess.run(play, input=b"1 1\n", check=True, **_QUIET)
        start = time.monotonic()
        with running(folder, arguments, environment) as (process, systemd):
            ready = ""
            if arguments[0] == "run":
                assert systemd.recv(100) == b"READY=1"
                ready = f"ready in {time.monotonic() - start:.1f} s, "
            else:
                process.stdout.readline()
            time.sleep(_SETTLING)
            before = loop_seconds(process)
            time.sleep(_MEASURING)
            share = (loop_seconds(process) - before) / _MEASURING
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    weight = f"{int(peak[1]) / 1000:.1f} MB at most"
    print(f"{name}: {ready}{weight}, idle loop {share:.2%} of a core", flush=True)


def main():
    for build in BUILDS:
        measure(f"run, {build}, emulated", "run", "--emulate", "--config", build)
    measure("run, full, emulated, in the menu", "run", "--emulate", "--config", "full", game=None)
    measure("sim, Shut the Box", "sim", "--no-browser")
    measure("sim, Rundt klokka", "sim", "--no-browser", game="rundt-klokka")
    measure_on_a_board()


def measure_on_a_board():
    with tempfile.TemporaryDirectory() as folder:
        board = Board(Path(folder))
        board.show(tray_with())
        on_board = board.environment(compile_kernel(Path(folder, "kernel.so")))
        measure("run, full, on the Pi's libraries", "run", "--config", "full", environment=on_board)


if __name__ == "__main__":
    main()
