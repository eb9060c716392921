import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    manual = Path("docs/commands.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    names = {}
    exec(example, names)
    assert names["match"].game.open == (2, 3, 4, 5, 6, 8, 9)
