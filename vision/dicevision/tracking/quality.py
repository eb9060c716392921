"""Whether the picture is too dark, blurred or shaky to be trusted."""

import math

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.tracking.reports import Doubt

_DARK_MEAN, _DARK_BRIGHTEST = 12, 60  # grey levels
_DIMMED = 0.25  # of the brightness that was usual just now
_MEMORY = 4.0  # seconds in which other light becomes the usual
_CHECK_EVERY = 0.15  # seconds, for focus and shaking
_CLEAR_EDGE = 30  # grey levels; with no stronger edge in the picture, blur cannot be told
_BLURRED_CELLS, _BLURRED_SIDES = 2.05, 0.24  # the sharpest edge is wider than both
_SHAKE = 0.12  # sides that the whole picture jumps between two checks
_CLEAR_SHIFT = 0.3  # the share of the picture's detail that must have jumped alike
_RESPITE = 0.7  # seconds without a fault that end it
_REPORT_AFTER = 5.0  # seconds for which a fault must last


def _largest_step(grey: Array, cells: int) -> float:
    """The most grey levels by which the picture changes within so many cells."""
    square = np.ones((cells, cells), np.uint8)
    return cv2.minMaxLoc(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square))[1]


class Quality:
    def __init__(self) -> None:
        self.dark = False  # nothing can be made of this frame
        self._usual_brightness = 0.0
        self._updated_at = self._checked_at = -math.inf
        self._last_checked: Array | None = None
        self._faults: dict[Doubt, tuple[float, float]] = {}  # when each began and was last seen

    def update(self, cells: Image, die_cells: float, now: float) -> None:
        """Take in a frame's cells. `die_cells` is the side of a die, in cells."""
        grey = cv2.cvtColor(cells, cv2.COLOR_BGR2GRAY)
        self._check_light(grey, now)
        if not self.dark and now - self._checked_at > _CHECK_EVERY:
            self._checked_at = now
            self._check_focus(grey, die_cells, now)
            self._check_shaking(grey, die_cells, now)

    def trouble(self, now: float) -> Doubt | None:
        """What has been wrong with the picture for so long that it should be said."""
        for doubt, (began, last) in self._faults.items():
            if now - last < _RESPITE and now - began >= _REPORT_AFTER:
                return doubt
        return None

    def _check_light(self, grey: Array, now: float) -> None:
        forgetting, self._updated_at = min(1, (now - self._updated_at) / _MEMORY), now
        brightness = cv2.mean(grey)[0]
        self._usual_brightness += forgetting * (brightness - self._usual_brightness)
        self.dark = brightness < _DIMMED * self._usual_brightness or (
            brightness < _DARK_MEAN and cv2.minMaxLoc(grey)[1] < _DARK_BRIGHTEST
        )
        if self.dark:
            self._note(Doubt.DARK, now)

    def _check_focus(self, grey: Array, die_cells: float, now: float) -> None:
        sharpest_step, whole_step = _largest_step(grey, 2), _largest_step(grey, 7)
        widest = max(_BLURRED_CELLS, _BLURRED_SIDES * die_cells)
        if whole_step >= _CLEAR_EDGE and whole_step / sharpest_step > widest:
            self._note(Doubt.BLURRED, now)

    def _check_shaking(self, grey: Array, die_cells: float, now: float) -> None:
        half = cv2.resize(grey, None, None, 0.5, 0.5, cv2.INTER_AREA).astype(np.float32)
        last, self._last_checked = self._last_checked, half
        if last is not None:
            shift, share = cv2.phaseCorrelate(last, half)
            if share > _CLEAR_SHIFT and 2 * math.hypot(*shift) > _SHAKE * die_cells:
                self._note(Doubt.SHAKY, now)

    def _note(self, fault: Doubt, now: float) -> None:
        began, last = self._faults.get(fault, (now, now))
        self._faults[fault] = (began if now - last < _RESPITE else now, now)
