"""The sound of a phrase: from clips that were made beforehand, or else from espeak-ng."""

import hashlib
import wave
from pathlib import Path

import numpy as np

from dicetable.core.phrase import Phrase
from dicetable.voice.espeak import espeak
from dicetable.voice.sound import Sound, read_wav, silence
from dicetable.words import say

_NAME_GAPS = ("player", "players")
_NAME_LENGTH = 20  # of a clip's file
_CUT = "\0"  # no name can hold it
_AFTER_A_PIECE, _AFTER_A_SENTENCE = 0.03, 0.12  # seconds


def pieces(phrase: Phrase, language: str) -> list[str]:
    """Split the sentence at each player's name, so that the same clips serve every player."""

    def cut_out(name: Phrase | str | list[Phrase | str]) -> str | list[object]:
        if isinstance(name, list):
            return [cut_out(each) for each in name]
        return f"{_CUT}{say(name, language) if isinstance(name, Phrase) else name}{_CUT}"

    names = {gap: cut_out(phrase.values[gap]) for gap in _NAME_GAPS if gap in phrase.values}
    text = say(Phrase(phrase.code, **{**phrase.values, **names}), language)
    return list(filter(None, (piece.lstrip(",.!? ").rstrip() for piece in text.split(_CUT))))


class Clips:
    """One language's clips in a data folder. There need be none."""

    def __init__(self, data: Path, language: str) -> None:
        self.folder, self.language = data / "voice" / language, language
        self.label = self.folder / "voice.txt"

    def path_of(self, text: str) -> Path:
        return self.folder / f"{hashlib.sha256(text.encode()).hexdigest()[:_NAME_LENGTH]}.wav"

    def voice(self) -> str | None:
        """The name of the Piper voice that the clips were made with."""
        return self.label.read_text(encoding="utf-8") if self.label.exists() else None

    def paths(self) -> list[Path]:
        """The paths of the clips, leaving out any other file in the folder."""
        return list(self.folder.glob(f"{'[0-9a-f]' * _NAME_LENGTH}.wav"))

    def count(self) -> int:
        return len(self.paths())

    def sound_of(self, phrase: Phrase) -> Sound:
        """The sentence, and the pause after it."""
        clips = [(text, self._clip(text)) for text in pieces(phrase, self.language)]
        if all(clip is None for _, clip in clips):
            clips = [(say(phrase, self.language), None)]
        sounds = []
        for text, clip in clips:
            sounds += [espeak(text, self.language) if clip is None else clip]
            sounds += [silence(_AFTER_A_PIECE)]
        return np.concatenate([*sounds[:-1], silence(_AFTER_A_SENTENCE)])

    def _clip(self, text: str) -> Sound | None:
        try:
            with self.path_of(text).open("rb") as file:
                sound = read_wav(file)
        except (OSError, EOFError, ValueError, wave.Error):
            return None
        return sound if sound.size else None
