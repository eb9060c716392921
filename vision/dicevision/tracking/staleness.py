"""Notices frames that the camera has sent before."""

import zlib
from collections import deque

import numpy as np

from dicevision.arrays import Array, Image

_PROOF = 12  # frames in a row that show sensor noise
_NOISY = 0.18  # the share of the pixels that noise makes brighter, and the same share darker
_BLACK = 10  # grey levels, below which a frame is dark, and a camera may flatten its noise


class Staleness:
    """A sensor never gives the same frame twice, but a clean or compressed clip does.

    So a repeat counts as stale only if the frames just before it were noisy all over. A fade or a
    flicker changes every pixel the same way, and tells nothing.
    """

    def __init__(self) -> None:
        self._seen: deque[int] = deque(maxlen=1200)
        self._last: Array | None = None
        self._noisy_frames = 0

    def is_stale(self, picture: Image) -> bool:
        sample = np.ascontiguousarray(picture[4::16, 4::16, 1])
        mark = zlib.crc32(sample.tobytes())
        if self._noisy_frames >= _PROOF and mark in self._seen and sample.max() > _BLACK:
            return True
        if self._last is not None:
            ways = sample > self._last, sample < self._last
            fewer, more = sorted(np.count_nonzero(way) / sample.size for way in ways)
            if fewer > _NOISY:
                self._noisy_frames += 1
            elif fewer + more < 2 * _NOISY:
                self._noisy_frames = 0
        self._last = sample
        self._seen.append(mark)
        return False
