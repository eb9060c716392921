"""What the model allows at each place of a config, for a file that may not fit the model."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from dicetable.config.model import Config

Place = Sequence[int | str]  # the keys and list indices that lead to a value
LEFT_OUT = '"***"'


def known_keys(place: Place) -> list[str]:
    """The settings of the section at that place."""
    return list(_schema_at(place).get("properties", ()))


def may_be_quoted(place: Place, value: object) -> bool:
    """Whether the value cannot be a secret: a number where no text is due, or a fixed choice."""
    schema = _schema_at(place)
    if isinstance(value, int | float):
        return schema.get("type") in ("integer", "number", "boolean")
    return value in schema.get("enum", [schema.get("const")])


def key_text(key: str) -> str:
    """The key if it is a bare name. One in quotes could be anything, such as an address."""
    return key if re.fullmatch(r"[\w-]+", key) else LEFT_OUT


def _schema_at(place: Place) -> dict[str, Any]:
    """The JSON schema of that place, which is empty if the model has no such setting."""
    node = schema = _whole_schema()
    for key in place:
        is_index = isinstance(key, int)
        node = node.get("items", {}) if is_index else node.get("properties", {}).get(key, {})
        node = (node.get("anyOf") or node.get("allOf") or [node])[0]
        node = schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    return node


@cache
def _whole_schema() -> dict[str, Any]:
    return Config.model_json_schema()
