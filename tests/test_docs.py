import re
from pathlib import Path

import pytest

import dicerules
import dicevision

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs/library.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_of_the_library_prints_what_it_says(example, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(example, {})
    said = re.findall(r"# prints (.*)", example)
    assert said
    assert capsys.readouterr().out.splitlines() == said


def test_every_public_name_and_doubt_is_in_the_manual():
    names = [*dicerules.__all__, *dicevision.__all__]
    names += [each.name for each in (*dicevision.Doubt, *dicevision.Status)]
    assert [name for name in names if not re.search(rf"`{name}\b", MANUAL)] == []
