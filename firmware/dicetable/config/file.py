"""Reads and updates the TOML file."""

import codecs
import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from dicetable.config.model import Config, Flap
from dicetable.config.schema import key_text, known_keys, may_be_quoted
from dicetable.core.errors import TableError, phrase_of
from dicetable.core.phrase import Phrase
from dicetable.files import replacing

BUILDS = {path.stem: path for path in sorted(Path(__file__).parents[1].glob("builds/*.toml"))}
_LARGEST = 100_000  # bytes
_MOST_DOTS = 1000  # on one line


def text_of(path: Path) -> str:
    """The file's text, from any of the encodings that Notepad saves."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise TableError(
            "config.unreadable", path=path, reason=error.strerror, builds=list(BUILDS)
        ) from None
    if len(data) > _LARGEST:
        raise TableError("config.too_large", path=path)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def read_toml(name: str | Path) -> dict[str, Any]:
    """Parse a file, or a ready build if `name` is that of one. The settings are not checked."""
    path = _path_of(name)
    text = text_of(path)
    try:
        # tomllib would take gigabytes for one key with tens of thousands of parts.
        if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
            raise TableError("config_file.out_of_bounds", path=path)
        data = tomllib.loads(text)
        repr(data)  # whatever cannot be printed fails here, and not in a later refusal
    except tomllib.TOMLDecodeError as error:
        reason = str(error).replace("end of document", f"line {len(text.splitlines())}, the last")
        raise TableError("config.not_toml", path=path, reason=reason) from None
    except (RecursionError, ValueError):
        raise TableError("config_file.out_of_bounds", path=path) from None
    return data


def _path_of(name: str | Path) -> Path:
    return BUILDS.get(str(name), Path(name))


def _complaint(error: Mapping[str, Any]) -> Phrase:
    """One of pydantic's errors, in our own words. It quotes no value that could be a password."""
    place, value = [key for key in error["loc"] if key != "[key]"], error["input"]
    keys = (f" number {key + 1}" if isinstance(key, int) else f".{key_text(key)}" for key in place)
    setting = "".join(keys).removeprefix(".")
    match error["type"]:
        case "extra_forbidden":
            known = known_keys(place[:-1])
            like = difflib.get_close_matches(place[-1].lower(), known, n=1)
            return Phrase("config.unknown", setting=setting, known=like or known)
        case "missing":
            return Phrase("config.missing", setting=setting)
        case "value_error":
            reason = phrase_of(error["ctx"]["error"])
            return (
                Phrase("config.in_section", section=setting, reason=reason) if setting else reason
            )
        case "model_type":
            return Phrase("config.not_a_section", setting=setting)
        case _:
            demand = error["msg"].partition(" should ")[2].replace(" after validation", "")
            demand = demand or "be changed"
            if may_be_quoted(place, value):
                return Phrase("config.bad_value", setting=setting, demand=demand, value=value)
            return Phrase("config.bad_setting", setting=setting, demand=demand)


def load_config(name: str | Path) -> Config:
    """Load and check a config from a file, or from the ready build of that name."""
    try:
        return Config.model_validate(read_toml(name))
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is the better news.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise TableError("config.wrong", path=_path_of(name), reason=_complaint(first)) from None


def save_flap(path: Path, tile: int, flap: Flap) -> None:
    """Change one flap's end points and keep the rest of the file, comments included."""
    import tomlkit  # slow to import, and only the self-test needs it

    document: Any = tomlkit.parse(text_of(path))
    entry = document["servos"]["flaps"][tile - 1]
    entry["open"], entry["closed"] = flap.open, flap.closed
    try:
        with replacing(path.resolve()) as draft:
            draft.write_text(tomlkit.dumps(document), encoding="utf-8")
    except OSError as error:
        raise TableError(
            "config.not_saved",
            path=path,
            reason=error.strerror,
            open=flap.open,
            closed=flap.closed,
            tile=tile,
        ) from None
