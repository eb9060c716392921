"""The short key that admits a device, and the long token that the device then carries."""

import json
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from dicetable.files import replacing

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike
ADMITS_FOR = 60  # seconds


@dataclass(frozen=True)
class Secrets:
    key: str
    token: str

    @classmethod
    def new(cls) -> "Secrets":
        return cls("".join(secrets.choice(_LETTERS) for _ in range(8)), secrets.token_hex(32))


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Pairing:
    """Checks keys and tokens. Its file is read at each use, so `pair --renew` needs no restart."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock = folder / "pairing.json", clock
        self._unsaved = Secrets.new()
        # Until when one device may join with no key, and the token that it may have.
        self._admission: tuple[float, str] | None = None

    def ensure(self) -> Secrets:
        try:
            return self._read()
        except (FileNotFoundError, ValueError):
            return self.renew()

    def renew(self) -> Secrets:
        new = Secrets.new()
        with replacing(self._path) as draft:
            draft.write_text(json.dumps(asdict(new)), encoding="utf-8")
        return new

    def knows(self, token: str) -> bool:
        return _same(token, self._current().token)

    def admit_one(self) -> None:
        """Let one device join with no key, for a minute or until the key is renewed."""
        self._admission = self._clock() + ADMITS_FOR, self._current().token

    def token_for(self, key: str) -> str | None:
        """Return the token for the right key, or for an empty one after `admit_one`. Else None."""
        current, key = self._current(), re.sub(r"[\W_]", "", key.upper())
        if not key and self._admission:
            (until, token), self._admission = self._admission, None
            return token if self._clock() < until and token == current.token else None
        return current.token if _same(key, current.key) else None

    def _current(self) -> Secrets:
        with suppress(OSError, ValueError):
            return self._read()
        return self._unsaved

    def _read(self) -> Secrets:
        match json.loads(self._path.read_bytes()):
            case {"key": str(key), "token": str(token)} if len(key) >= 8 and len(token) >= 32:
                return Secrets(key, token)
        raise ValueError("the file holds no key")
