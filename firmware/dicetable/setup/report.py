"""What goes into a bug report, and what is kept out of it."""

import json
import os
import platform
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata

from dicetable.config.file import read_toml
from dicetable.config.schema import LEFT_OUT, Place, key_text, known_keys, may_be_quoted
from dicetable.core.errors import TableError
from dicetable.drivers.backend import pi_model
from dicetable.setup.service import UNIT, output_of
from dicetable.words import ENGLISH, say
from dicevision.stream import without_passwords

_LOG_LINES = 2000


def versions() -> str:
    system = platform.platform()
    with suppress(OSError):
        system += f", {platform.freedesktop_os_release()['PRETTY_NAME']}"
    packages = {f"{each.name} {each.version}" for each in metadata.distributions()}
    lines = [
        f"dicetable {metadata.version('dicetable')}",
        f"{pi_model() or 'Not a Pi'}, {os.cpu_count()} cores",
        system,
        f"Python {platform.python_version()}",
        "",
        *sorted(packages, key=str.casefold),
    ]
    return "\n".join(lines)


def config_text(name: str) -> str:
    """The config as TOML, even if it is wrong, with only the values that cannot be secrets."""
    try:
        return "\n".join(_lines_of(read_toml(name), ()))
    except TableError as error:
        return f"# {say(error.phrase, ENGLISH)}"


def _lines_of(section: dict[str, object], place: tuple[str, ...]) -> Iterator[str]:
    """A line for each setting, with its section before its name."""
    for key, value in section.items():
        if isinstance(value, dict) and value and known_keys((*place, key)):
            yield from _lines_of(value, (*place, key))
        else:
            yield f"{'.'.join(map(key_text, (*place, key)))} = {_value_text(value, (*place, key))}"


def _value_text(value: object, place: Place) -> str:
    match value:
        case list():
            items = (_value_text(item, (*place, index)) for index, item in enumerate(value))
            return f"[{', '.join(items)}]"
        case dict() if known_keys(place):
            pairs = (f"{key_text(key)} = {_value_text(value[key], (*place, key))}" for key in value)
            return f"{{{', '.join(pairs)}}}"
    return json.dumps(value) if may_be_quoted(place, value) else LEFT_OUT


def family_names(name: str) -> set[str]:
    """The players that the config names, since a refusal of it may name them too."""
    names: set[str] = set()
    with suppress(TableError, LookupError, TypeError, AttributeError):  # it may have any shape
        family = read_toml(name)["family"]
        players = family.get("players", [])
        names.update(map(str, players) if isinstance(players, list) else ())
        names.update(*family.get("head_start", {}).values())
    return names


def recent_log() -> str:
    command = ("journalctl", "--unit", UNIT, "--lines", str(_LOG_LINES), "--no-hostname")
    return output_of(*command) or "There is no service's log that this user may read."


def without(secrets: set[str], text: str) -> str:
    """The text with those words, in any case, and anything like a password blotted out."""
    words = sorted((each for each in secrets if re.search(r"[^\W\d]", each)), key=len, reverse=True)
    for word in words:
        text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", "***", text, flags=re.IGNORECASE)
    return "".join(f"{without_passwords(line)}\n" for line in text.splitlines())
