"""The outcome of one check."""

from dataclasses import dataclass
from enum import StrEnum

from dicetable.core.phrase import Phrase


class Level(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "fail"


@dataclass(frozen=True)
class Finding:
    check: str
    level: Level
    phrase: Phrase


def pass_or_fail(
    check: str, passed: object, good: Phrase, cure: Phrase, level: Level = Level.FAIL
) -> Finding:
    return Finding(check, Level.OK, good) if passed else Finding(check, level, cure)
