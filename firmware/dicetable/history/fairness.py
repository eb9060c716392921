"""A chi-squared test of whether the dice are fair."""

import math
from collections.abc import Sequence
from typing import Any

ENOUGH_FACES = 120  # with fewer, even a loaded die would usually pass


def chance_of_straying(chi_squared: float) -> float:
    """The tail of the chi-squared distribution, which for 5 degrees of freedom is elementary."""
    x = chi_squared
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def fairness(faces: Sequence[int]) -> dict[str, Any]:
    """Test the counts in `faces`, which says how often each of 1 to 6 came up."""
    if sum(faces) < ENOUGH_FACES:
        return {"faces": faces, "verdict": "too-few", "chi_squared": None, "p": None}
    even = sum(faces) / 6
    chi_squared = sum((count - even) ** 2 / even for count in faces)
    p = chance_of_straying(chi_squared)
    verdict = "fair" if p >= 0.05 else "doubtful" if p >= 0.01 else "uneven"
    return {"faces": faces, "verdict": verdict, "chi_squared": chi_squared, "p": p}
