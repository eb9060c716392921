"""Compares JSON with what an earlier version gave."""

import pytest


def assert_holds(now, then):
    """Objects may have gained keys. All else must be as it was."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for new, old in zip(now, then, strict=True):
            assert_holds(new, old)
    else:
        assert now == (pytest.approx(then, rel=1e-12) if isinstance(then, float) else then)
