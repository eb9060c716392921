"""Speech from espeak-ng, the default voice: robotic, but fast enough to synthesise on demand."""

import io
import subprocess
import wave
from functools import lru_cache

from dicetable.core.errors import TableError
from dicetable.voice.respelling import respelt
from dicetable.voice.sound import Sound, read_wav

# The voice, its words a minute, and the gap between words, without which Norwegian runs together.
_OPTIONS = {"en": ("-v", "en-us", "-s", "185"), "nb": ("-v", "nb", "-s", "210", "-g", "3")}


@lru_cache(256)  # about 25 MB
def espeak(text: str, language: str) -> Sound:
    command = ["espeak-ng", *_OPTIONS.get(language, ("-v", language))]
    try:
        made = subprocess.run(
            [*command, "-b", "1", "--stdin", "--stdout"],
            # Some builds drop the last byte of their input.
            input=f"{respelt(text, language)}\n".encode(),
            capture_output=True,
            timeout=10,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise TableError("speaker.no_program", name="espeak-ng", reason=reason) from None
    try:
        return read_wav(io.BytesIO(made.stdout))
    except (EOFError, ValueError, wave.Error):
        raise TableError("parts.no_speech") from None
