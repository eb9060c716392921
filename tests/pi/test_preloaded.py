import subprocess
import sys
from pathlib import Path


def test_the_drivers_on_the_real_libraries(kernel, board):
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", Path(__file__).with_name("preloaded")],
        env=board.environment(kernel),
        cwd=board.root,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "skipped" not in result.stdout
