"""Times `dicetable run` to its READY message, on emulated parts, and weighs it. Linux only."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def running(*arguments):
    """Starts Python as systemd would. Gives the process and the socket that it reports to."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(30)
        environment = {**os.environ, "NOTIFY_SOCKET": f"{folder}/notify", "WATCHDOG_USEC": "300000"}
        with subprocess.Popen(
            [sys.executable, *arguments, "--data", folder, "--port", "0"],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            try:
                yield process, systemd
            finally:
                process.kill()


def main():
    for build in ("breadboard", "ring", "full"):
        start = time.monotonic()
        with running("-m", "dicetable", "run", "--emulate", "--config", build) as (
            process,
            systemd,
        ):
            assert systemd.recv(100) == b"READY=1"
            ready = time.monotonic() - start
            time.sleep(5)
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        print(
            f"run, {build}, emulated: ready in {ready:.2f} s, {int(peak[1]) / 1000:.0f} MB at most"
        )


if __name__ == "__main__":
    main()
