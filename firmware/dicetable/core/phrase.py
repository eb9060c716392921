"""Something to be said, in no language yet."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, init=False)
class Phrase:
    """The code of a sentence in the catalogues, and the values for its placeholders.

    A value is text, a number, another phrase, or a list of these.
    """

    code: str
    values: dict[str, Any]

    def __init__(self, code: str, /, **values: Any) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", values)
