"""Whether the picture is too dark, blurred or shaky to be trusted."""

import math

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.tracking import limits
from dicevision.tracking.reports import Doubt

_DARK_MEAN, _DARK_BRIGHTEST = 12, 60  # grey levels
_DIMMED = 0.25  # of the brightness that was usual just now
_MEMORY = 4.0  # seconds in which other light or focus becomes the usual
_FOCUS_EVERY = 0.15  # seconds
_CLEAR_EDGE = 30  # grey levels; with no stronger edge in the picture, blur cannot be told
_BLURRED_CELLS, _BLURRED_SIDES = 2.05, 0.24  # the sharpest edge is wider than both
_SOFT = 1.3  # times as wide as is usual
_SAME_STEP = 0.05  # the share by which noise changes the sharpest step
_RESPITE = 0.7  # seconds without a fault that end it


def _largest_step(grey: Array, cells: int) -> float:
    """The most grey levels by which the picture changes within so many cells."""
    square = np.ones((cells, cells), np.uint8)
    return cv2.minMaxLoc(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square))[1]


class Quality:
    def __init__(self) -> None:
        self.dark = False  # nothing can be made of this frame
        self.soft = False  # it is less sharp than it lately was
        self.sharpest_step = 0.0  # grey levels between two neighbouring cells
        self._usual_brightness, self._usual_width = 0.0, math.inf
        self._step_in_focus = 0.0
        self._judged_at = self._focus_judged_at = -math.inf
        self._faults: dict[Doubt, tuple[float, float]] = {}  # when each began and was last seen

    def judge(self, cells: Image, die_cells: float, now: float) -> None:
        grey = cv2.cvtColor(cells, cv2.COLOR_BGR2GRAY)
        forgetting = min(1, (now - self._judged_at) / _MEMORY)
        self._judged_at = now
        brightness = cv2.mean(grey)[0]
        self._usual_brightness += forgetting * (brightness - self._usual_brightness)
        self.dark = brightness < _DIMMED * self._usual_brightness or (
            brightness < _DARK_MEAN and cv2.minMaxLoc(grey)[1] < _DARK_BRIGHTEST
        )
        self._note(Doubt.DARK, self.dark, now)
        if not self.dark and now - self._focus_judged_at > _FOCUS_EVERY:
            self._focus_judged_at = now
            self._judge_focus(grey, die_cells, now)

    def _judge_focus(self, grey: Array, die_cells: float, now: float) -> None:
        self.sharpest_step, whole_step = _largest_step(grey, 2), _largest_step(grey, 7)
        if whole_step < _CLEAR_EDGE:
            self.soft = False
            return
        width = whole_step / self.sharpest_step  # of the sharpest edge, in cells
        self._usual_width = min(width, self._usual_width * (1 + _FOCUS_EVERY / _MEMORY / 4))
        if width <= _SOFT * self._usual_width:
            self._step_in_focus = self.sharpest_step
        # A die that is blurred by its speed is a wide edge, but leaves the others as they were.
        self.soft = not math.isclose(self.sharpest_step, self._step_in_focus, rel_tol=_SAME_STEP)
        self._note(Doubt.BLURRED, width > max(_BLURRED_CELLS, _BLURRED_SIDES * die_cells), now)

    def note_shaking(self, shaking: bool, now: float) -> None:
        self._note(Doubt.SHAKY, shaking, now)

    def shakes(self, now: float) -> bool:
        """Whether it has shaken for longer than dice take to roll."""
        began, last = self._faults.get(Doubt.SHAKY, (now, now))
        return now - last < _RESPITE and last - began > limits.JOSTLE

    def trouble(self, now: float) -> Doubt | None:
        """What has been wrong with the picture for so long that it should be said."""
        for doubt, (began, last) in self._faults.items():
            if now - last < _RESPITE and now - began >= limits.POOR_PICTURE:
                return doubt
        return None

    def _note(self, doubt: Doubt, present: bool, now: float) -> None:
        if present:
            began, last = self._faults.get(doubt, (now, now))
            self._faults[doubt] = (began if now - last < _RESPITE else now, now)
