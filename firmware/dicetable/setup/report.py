"""What goes into a bug report, and what is kept out of it."""

import codecs
import os
import platform
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from dicetable.config.file import BUILDS
from dicetable.drivers.wires import pi_model
from dicetable.setup.service import UNIT, output_of
from dicevision.stream import without_passwords

_LOG_LINES, _LARGEST_CONFIG = 2000, 100_000
_ADDRESS = re.compile(r"""(?m)^(\W*address["']?\s*=\s*)["'].*""")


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
    """The file as it is, even if it is wrong, but for a stream's address."""
    try:
        with BUILDS.get(name, Path(name)).open("rb") as file:
            data = file.read(_LARGEST_CONFIG)
    except OSError as error:
        return f"# {name} cannot be read: {error.strerror}"
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    return _ADDRESS.sub(r'\1"***"', text)


def recent_log() -> str:
    command = ("journalctl", "--unit", UNIT, "--lines", str(_LOG_LINES), "--no-hostname")
    return output_of(*command) or "There is no service's log that this user may read."


def without(secrets: set[str], text: str) -> str:
    """The text with those words, in any case, and anything like a password blotted out."""
    words = sorted((each for each in secrets if re.search(r"[^\W\d]", each)), key=len, reverse=True)
    for word in words:
        text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", "***", text, flags=re.IGNORECASE)
    return "".join(f"{without_passwords(line)}\n" for line in text.splitlines())
