import os
from pathlib import Path

import cv2
import pytest

from dicevision import DiceReader

cv2.setNumThreads(1)
# FFmpeg reads this once, and tests write clips before the product can set it.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"


@pytest.fixture(autouse=True)
def data(tmp_path, mocker):
    """The folder that commands use when given no --data."""
    mocker.patch("dicetable.cli.options.default_folder", return_value=tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture(scope="session")
def reader():
    return DiceReader()


@pytest.fixture(scope="session")
def recordings():
    return Path(__file__).parent / "recordings"


@pytest.fixture(scope="session")
def real_photos():
    folder = Path(__file__).parents[2] / "shared" / "photos"
    if not folder.is_dir():
        pytest.skip("the real dice photos are not part of the repository")
    return folder
