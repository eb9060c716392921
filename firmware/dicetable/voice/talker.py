"""Plays lines on the speaker, in a thread, and watches over the speaker."""

import queue
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import wait
from dataclasses import dataclass

import numpy as np

from dicetable.core.errors import TableError
from dicetable.core.events import VOLUMES
from dicetable.core.phrase import Phrase
from dicetable.core.threads import in_thread
from dicetable.drivers.parts import RETRY
from dicetable.drivers.speaker import RATE, Playback, Speaker
from dicetable.views.script import Line
from dicetable.views.sounds import VICTORY
from dicetable.voice.clips import Clips
from dicetable.voice.repertoire import openings
from dicetable.voice.sound import Sound, as_samples, chimes, hastened, silence
from dicetable.words import say

ORDINARY_CALL = 2.5  # seconds, since a throw comes every three
_MOST_HASTE = 1.6
_LAST_WORDS = 3.0  # seconds that they may take at the end


def sounds_of(line: Line, clips: Clips) -> Iterator[Sound]:
    """The line, a stretch at a time, so that the first can be played while the rest is made."""
    if line.is_ordinary:
        yield from _fitted(line.phrases, clips)
    else:
        yield from map(clips.sound_of, line.phrases)
    if line.fanfare:
        yield chimes(VICTORY)


def _fitted(phrases: tuple[Phrase, ...], clips: Clips) -> Iterator[Sound]:
    """The first sentence gets its share of the time, by its letters. The others get the rest."""
    letters = [len(say(phrase, clips.language)) for phrase in phrases]
    first = _hurried(clips.sound_of(phrases[0]), ORDINARY_CALL * letters[0] / sum(letters))
    yield first
    if others := [clips.sound_of(phrase) for phrase in phrases[1:]]:
        yield _hurried(np.concatenate(others), ORDINARY_CALL - len(first) / RATE)


def _hurried(sound: Sound, seconds: float) -> Sound:
    """The sound in that time, or as near to it as can still be understood."""
    length = len(sound) / RATE
    seconds = max(seconds, length / _MOST_HASTE)
    return hastened(sound, length / seconds) if length > seconds else sound


def play(playback: Playback, sounds: Iterable[Sound], volume: int) -> None:
    """Each sound is on its way while the next is made. Raises `TableError`."""
    try:
        for sound in sounds:
            playback.write(as_samples(sound, volume))
    finally:
        playback.finish()


def try_silently(speaker: Speaker, clips: Clips) -> None:
    """Raises `TableError` unless a sentence can be made, and the speaker takes sound."""
    speaker.require()
    clips.sound_of(Phrase("voice.goodbye"))
    play(Playback(speaker), [silence(0.01)], VOLUMES[0])


@dataclass(frozen=True)
class _Job:
    line: Line
    volume: int
    hushes: int  # how many there had been; after one more, it is stale


class Talker:
    """No method but `close` waits. `report` gets each new trouble, and None when it is over."""

    def __init__(
        self, speaker: Speaker, clips: Clips, report: Callable[[Phrase | None], None]
    ) -> None:
        self._speaker, self._clips, self._report = speaker, clips, report
        self.is_up = speaker.device() is not None
        self._is_expected = self.is_up or not speaker.is_optional
        self._trouble: Phrase | None = None
        self._jobs: queue.Queue[_Job | None] = queue.Queue()  # None is the end
        self._hushes = 0
        self._playback: Playback | None = None
        self.work = in_thread("voice", self._work)

    def say(self, line: Line, volume: int) -> None:
        """Say it after whatever is being said."""
        self._jobs.put(_Job(line, volume, self._hushes))

    def hush(self) -> None:
        self._hushes += 1
        if playback := self._playback:
            playback.stop()

    def close(self) -> None:
        """Let it finish what it has been given, if that is short."""
        self._jobs.put(None)
        wait([self.work], _LAST_WORDS)
        self.hush()

    def _work(self) -> None:
        # espeak-ng's sentences are remembered, so with these made early no throw waits for it.
        early = openings()
        while True:
            try:
                if self.is_up and self._jobs.empty() and (phrase := next(early, None)):
                    self._clips.sound_of(phrase)
                elif not self._take_job():
                    return
            except TableError as error:
                self.is_up = False
                self._set_trouble(error.phrase)

    def _take_job(self) -> bool:
        """Say the next line or, if none comes, look at the speaker. False at the end."""
        try:
            job = self._jobs.get(timeout=RETRY)
        except queue.Empty:
            self._check()
            return True
        if job and job.hushes == self._hushes and self.is_up:
            self._playback = playback = Playback(self._speaker)
            play(playback, self._sounds(job, playback), job.volume)
        return job is not None

    def _sounds(self, job: _Job, playback: Playback) -> Iterator[Sound]:
        for sound in sounds_of(job.line, self._clips):
            # A hush that came before there was a playback to stop is caught here.
            if job.hushes != self._hushes:
                playback.stop()
                return
            yield sound

    def _check(self) -> None:
        """Notice a speaker that has been unplugged, or that is there again."""
        self._is_expected |= self._speaker.device() is not None
        if self.is_up:
            self._speaker.require()
        elif self._is_expected:
            try_silently(self._speaker, self._clips)
            self.is_up = True
            self._set_trouble(None)

    def _set_trouble(self, trouble: Phrase | None) -> None:
        if bool(trouble) != bool(self._trouble):
            self._trouble = trouble
            self._report(trouble)
