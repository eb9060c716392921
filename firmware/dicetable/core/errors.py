"""Refusals: errors that are raised when something cannot be done, and that change nothing."""

from typing import Any

from dicerules import RuleError
from dicetable.core.phrase import Phrase
from dicevision import VisionError


class TableError(ValueError):
    """Something that the table cannot do. Its phrase says why, and what to do."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.phrase = Phrase(code, **values)


class CameraError(TableError, VisionError):
    """A failure of the table's camera. It is a `VisionError`, so the camera gets reopened."""


REFUSALS = (TableError, RuleError, VisionError)


def phrase_of(error: Exception) -> Phrase:
    """Return the error's message as a phrase. One that has no code is passed on word for word."""
    match error:
        case TableError():
            return error.phrase
        case RuleError(code=str(code)):
            return Phrase(f"rules.{code}", **error.values)
        case VisionError(code=str(code)):
            return Phrase(f"vision.{code}", **error.values)
        case _:
            return Phrase("format.verbatim", text=str(error))
