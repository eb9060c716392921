import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from dicevision import DiceReader, Reading


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path):
    pytest.importorskip("torch", reason="the training tools are not installed: make .venv/train")

    def train():
        subprocess.run(
            [sys.executable, "-m", "training", "--folder", tmp_path, "--rounds=2", "--share=0.002"],
            env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2] / "vision")},
            check=True,
        )
        return [path.read_bytes() for path in sorted((tmp_path / "polished").glob("*.onnx"))]

    weights = train()
    finished = (tmp_path / "round-01" / "faces.pickle").stat().st_mtime_ns
    for folder in ("round-02", "polished"):
        shutil.rmtree(tmp_path / folder)
    assert len(weights) == 2
    assert train() == weights
    assert (tmp_path / "round-01" / "faces.pickle").stat().st_mtime_ns == finished
    reader = DiceReader(model=tmp_path / "polished")
    assert isinstance(reader.read(np.zeros((64, 64, 3), np.uint8)), Reading)
