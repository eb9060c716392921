"""Checks that the table can speak, without a sound."""

from dicetable.core.errors import TableError
from dicetable.core.phrase import Phrase
from dicetable.drivers.speaker import AudioStream, Speaker
from dicetable.setup.doctor.finding import Finding, Level
from dicetable.voice.clips import Clips
from dicetable.voice.espeak import espeak


def check_speaker(speaker: Speaker, clips: Clips) -> Finding:
    if speaker.is_optional and not speaker.device():
        return Finding("speaker", Level.WARN, Phrase("speaker.none"))
    try:
        AudioStream(speaker).close()
        espeak("1", clips.language)  # it is needed even with clips, for new names
    except TableError as error:
        return Finding("speaker", Level.FAIL, error.phrase)
    works = Phrase("speaker.works", device=speaker.device(), count=clips.count())
    return Finding("speaker", Level.OK, works)
