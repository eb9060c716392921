"""Notices frames that the camera has sent before."""

import zlib
from collections import deque

import numpy as np

from dicevision.arrays import Array, Image

_PROOF = 12  # frames in a row that show sensor noise


class Staleness:
    """A sensor never gives the same frame twice, but a clean or compressed clip does.

    So a repeat counts as stale only once the source has shown that it is noisy.
    """

    def __init__(self) -> None:
        self._seen: deque[int] = deque(maxlen=1200)
        self._last: Array | None = None
        self._noisy_frames = 0

    def is_stale(self, picture: Image) -> bool:
        sample = np.ascontiguousarray(picture[4::16, 4::16, 1])
        mark = zlib.crc32(sample.tobytes())
        if self._noisy_frames >= _PROOF:
            if mark in self._seen:
                return True
        elif self._last is not None and np.mean(sample != self._last) > 0.4:
            self._noisy_frames += 1
        else:
            self._noisy_frames = 0
        self._last = sample
        self._seen.append(mark)
        return False
