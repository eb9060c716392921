"""Sound as an array of samples from -1 to 1, at the speaker's rate."""

import wave
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from dicetable.drivers.speaker import RATE
from dicetable.views.sounds import Tune

Sound = NDArray[np.float32]

_FULL = 32767
_GAINS = {1: 0.06, 2: 0.12, 3: 0.25, 4: 0.5, 5: 1.0}  # 6 dB a step
_SILENT = 0.01  # of the loudest sample
_HOP, _SLACK = 300, 130  # samples; the slack spans one wave of the lowest voice


def read_wav(file: BinaryIO) -> Sound:
    """A mono WAV of 16 bits, as loud as can be and without the silence at its ends."""
    with wave.open(file) as wav:
        rate, frames = wav.getframerate(), wav.readframes(wav.getnframes())
    sound = np.frombuffer(frames, "<i2").astype(np.float32)
    if not sound.any():
        return silence(0)
    sound /= np.abs(sound).max()
    heard = np.flatnonzero(np.abs(sound) > _SILENT)
    sound = sound[heard[0] : heard[-1] + 1]
    if rate == RATE:
        return sound
    places = np.arange(0, len(sound), rate / RATE)
    return np.interp(places, np.arange(len(sound)), sound).astype(np.float32)


def silence(seconds: float) -> Sound:
    return np.zeros(round(seconds * RATE), np.float32)


def sped_up(sound: Sound, factor: float) -> Sound:
    """The sound so many times faster, at the same pitch.

    Overlapping slices are laid closer together. Each is taken from where it best carries on the
    wave of the one before, which keeps the joins from being heard.
    """
    length, padded = int(len(sound) / factor), np.pad(sound, (_SLACK, 4 * _HOP + 2 * _SLACK))
    window = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)
    result, taken = np.zeros(length + 2 * _HOP, np.float32), _SLACK - _HOP
    for at in range(0, length, _HOP):
        nearby = int(at * factor)
        natural = padded[taken + _HOP :][:_HOP]
        likeness = np.correlate(padded[nearby:][: _HOP + 2 * _SLACK], natural)
        taken = nearby + int(likeness.argmax())
        result[at : at + 2 * _HOP] += window * padded[taken:][: 2 * _HOP]
    return result[:length]


def chimes(tune: Tune) -> Sound:
    """The buzzer's tune as bells, two octaves down."""
    notes = []
    for hertz, seconds in tune:
        time = np.arange(round(seconds * RATE)) / RATE
        notes.append(0.5 * np.sin(2 * np.pi * (hertz or 0) / 4 * time) * (1 - time / seconds))
    return np.concatenate(notes).astype(np.float32)


def as_samples(sound: Sound, volume: int) -> bytes:
    return (sound * (_FULL * _GAINS[volume])).astype("<i2").tobytes()
