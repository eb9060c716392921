import pytest

from dicetable.drivers.speaker import Speaker
from tests.audio import SoundCards


@pytest.fixture
def cards(tmp_path, mocker):
    cards = SoundCards(tmp_path / "root")
    mocker.patch("dicetable.drivers.backend.ROOT", cards.root)
    mocker.patch.dict("os.environ", cards.environment)
    mocker.patch("dicetable.voice.playback.RETRY", 0.02)
    return cards


@pytest.fixture
def speaking(table_for, cards, data):
    """Makes a table with a voice. Its first words are cut short, if it is given something to do."""

    def make(*arguments, speaker="auto"):
        table = table_for(*arguments)
        table.app.speak(Speaker(speaker), data)
        return table

    return make


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script on the PATH, under a program's name."""
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    def install(name, script):
        (path := tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    return install
