"""Phrases on their way to a screen, which words them in its own language."""

import json
from typing import Any

from aiohttp import web

from dicetable.core.phrase import Phrase
from dicetable.words import ENGLISH, say


def to_json(data: Any) -> str:
    """A phrase becomes its `code` and `values`. Other values, such as a path, become text."""
    return json.dumps(
        data, default=lambda value: vars(value) if isinstance(value, Phrase) else str(value)
    )


def http_refusal(
    kind: type[web.HTTPError], phrase: Phrase, language: str = ENGLISH
) -> web.HTTPError:
    """Build an HTTP error, with the sentence as its body and the phrase in a header."""
    return kind(text=say(phrase, language), headers={"Dicetable-Refusal": to_json(phrase)})
