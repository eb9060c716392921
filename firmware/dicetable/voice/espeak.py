"""The voice that is always there: robotic, and quick enough to speak as it goes."""

import io
import re
import subprocess
from functools import lru_cache

from dicetable.core.errors import TableError
from dicetable.voice.sound import Sound, read_wav, silence

_WORDS_A_MINUTE = 185
_VOICES = {"en": "en-us"}  # the others have the language's own code
# Words that it would get wrong, spelt as they sound.
_RESPELT = {"nb": {"OK": "å kå", "poeng": "poéng", "Oransje": "Oransj"}}


def respelt(text: str, language: str) -> str:
    """The text as espeak-ng needs it. Piper pronounces by the same rules."""
    words = _RESPELT.get(language, {})
    text = text.replace("[", " ")  # [[ would begin phonemes
    return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text)


@lru_cache(256)  # about 25 MB
def espeak(text: str, language: str) -> Sound:
    command = ["espeak-ng", "-v", _VOICES.get(language, language), "-s", str(_WORDS_A_MINUTE)]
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
