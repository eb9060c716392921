import pytest


@pytest.fixture(autouse=True)
def board(board, monkeypatch):
    """The board that this very process runs on."""
    monkeypatch.setenv("FAKE_PI", str(board.root))
    return board
