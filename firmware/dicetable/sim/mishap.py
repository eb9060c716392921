"""What can go wrong with a simulated throw, so that the table has to ask about it."""

from enum import StrEnum


class Mishap(StrEnum):
    LEANING = "leaning"
    THIRD_DIE = "third-die"
