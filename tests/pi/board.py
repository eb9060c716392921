"""A Pi made of files, for a program that preloads the C code in `kernel`."""

import json
import os
import subprocess
import time
from pathlib import Path

import cv2
import numpy as np

HERE = Path(__file__).parent
MODULE_2, MODULE_3 = "/base/soc/i2c0mux/i2c@1/imx219@10", "/base/soc/i2c0mux/i2c@1/imx708@1a"
_PI_4, _PI_4_REVISION = "Raspberry Pi 4 Model B Rev 1.4", 0xC03114
_READS_IN_A_PRESS = 6


def compile_kernel(library):
    sources = sorted(HERE.glob("kernel/*.c"))
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-o", library, *sources], check=True)
    return library


def eventually(condition, patience=120, pause=0.01):
    """Wait for the condition, and return its value. The patience only ends a test that fails."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "This never came about."
        time.sleep(pause)
    return value


class Board:
    """A Pi 4 with a Camera Module 3, and a servo board as it is at power-on."""

    def __init__(self, root):
        self.root, self._read, self._heard = root, 0, []
        (root / "lines").mkdir(parents=True)
        for device in ("i2c-1", "spidev0.0", "dma_heap/linux,cma"):
            self.write(f"dev/{device}", "")
        self.write("dev/gpiochip0", "pinctrl-bcm2711")
        self.write("dev/gpiochip1", "raspberrypi-exp-gpio")
        self.write("dev/gpiomem", bytes(4096))
        self.write("proc/device-tree/model", f"{_PI_4}\0")
        self.write("proc/device-tree/system/linux,revision", _PI_4_REVISION.to_bytes(4))
        self.write("i2c/40", b"\x11\x04" + bytes(252) + b"\x1e\x00")
        self.write("presses", bytes(54))
        self.write("wires", "")
        self.write("camera/ids", MODULE_3)
        self.write("camera/rate", "30")
        self.show(np.full((9, 16, 3), 100, np.uint8))

    def write(self, name, content):
        """Replace the file, so that nobody reads half of it."""
        path, draft = self.root / name, self.root / "draft"
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)

    def environment(self, kernel):
        """For a program that is to run on this board."""
        paths = filter(None, [str(HERE / "libraries"), os.environ.get("PYTHONPATH")])
        ours = {"LD_PRELOAD": kernel, "FAKE_PI": self.root, "PYTHONPATH": os.pathsep.join(paths)}
        return os.environ | {name: str(value) for name, value in ours.items()}

    def show(self, picture):
        """Put this before the camera module."""
        np.save(self.root / "draft.npy", picture)
        (self.root / "draft.npy").replace(self.root / "camera/picture.npy")

    def plug_in_webcam(self, number, name):
        self.write(f"dev/video{number}", "")
        self.write(f"sys/class/video4linux/video{number}/name", name)

    def show_webcam(self, picture):
        self.write("webcam/picture.jpg", cv2.imencode(".jpg", picture)[1].tobytes())

    def press(self, pin):
        """Hold the pin low for a few reads, and wait until they are over."""
        with (self.root / "presses").open("r+b", buffering=0) as presses:
            os.pwrite(presses.fileno(), bytes([_READS_IN_A_PRESS]), pin)
            eventually(lambda: os.pread(presses.fileno(), 1, pin) == b"\0")

    def heard(self, kind):
        """The words of each line of that kind in the wires' record."""
        with (self.root / "wires").open("rb") as wires:
            wires.seek(self._read)
            for line in wires:
                if not line.endswith(b"\n"):
                    break
                self._read += len(line)
                self._heard.append(line.decode().split())
        return [words[1:] for words in self._heard if words[0] == kind]

    @property
    def uses(self):
        """How each pin was last claimed."""
        return {int(pin): use for pin, use in self.heard("claim")}

    @property
    def high_pins(self):
        return {int(pin) for pin, level in dict(self.heard("level")).items() if level == "1"}

    def rises(self, pin):
        return self.heard("level").count([str(pin), "1"])

    @property
    def i2c_writes(self):
        """Each one's address, register and bytes."""
        return [(int(to), int(at), bytes.fromhex(data)) for to, at, data in self.heard("i2c")]

    @property
    def spi_writes(self):
        """Each one's mode, hertz and bytes."""
        return [(int(mode), int(hz), bytes.fromhex(data)) for mode, hz, data in self.heard("spi")]

    @property
    def camera_starts(self):
        return [json.loads(text) for (text,) in self.heard("camera")]

    @property
    def camera_controls(self):
        """The last value of each."""
        settings = [json.loads(text) for (text,) in self.heard("controls")]
        return {name: value for each in settings for name, value in each.items()}
