import os
import shutil
import sys
from importlib.util import find_spec

import pytest

from tests.pi.board import Board, compile_kernel

# Only a process that has preloaded the kernel can run these. test_preloaded.py starts one.
collect_ignore = [] if "FAKE_PI" in os.environ else ["preloaded"]


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    if sys.platform != "linux" or not shutil.which("cc"):
        pytest.skip("the Pi's own libraries need Linux and a C compiler")
    for library in ("lgpio", "picamera2", "RPi", "smbus2", "spidev"):
        if not find_spec(library):
            pytest.skip(f"{library} is missing: see the pi-libraries extra in pyproject.toml")
    return compile_kernel(tmp_path_factory.mktemp("kernel") / "kernel.so")


@pytest.fixture
def board(tmp_path):
    return Board(tmp_path / "pi")
