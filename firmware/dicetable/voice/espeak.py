"""The voice that is always there: robotic, and quick enough to speak as it goes."""

import io
import subprocess
from functools import lru_cache

from dicetable.core.errors import TableError
from dicetable.voice.respelling import respelt
from dicetable.voice.sound import Sound, read_wav, silence

# The voice, its words a minute, and the gap between words, without which Norwegian runs together.
_OPTIONS = {"en": ("-v", "en-us", "-s", "185"), "nb": ("-v", "nb", "-s", "210", "-g", "3")}


@lru_cache(256)  # about 25 MB
def espeak(text: str, language: str) -> Sound:
    command = ["espeak-ng", *_OPTIONS.get(language, ("-v", language))]
    try:
        made = subprocess.run(
            [*command, "-b", "1", "--stdin", "--stdout"],
            input=respelt(text, language).encode(),
            capture_output=True,
            timeout=10,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise TableError("speaker.no_program", name="espeak-ng", reason=reason) from None
    return read_wav(io.BytesIO(made.stdout)) if made.stdout else silence(0)
