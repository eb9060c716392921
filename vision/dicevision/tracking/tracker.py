"""Turns frames into throws, and minds the camera's faults."""

import logging
from collections.abc import Collection

from dicevision.arrays import Array, Image
from dicevision.reader import DiceReader, as_bgr
from dicevision.tracking import limits
from dicevision.tracking.drawing import drawn
from dicevision.tracking.grid import Grid
from dicevision.tracking.lean import Lean
from dicevision.tracking.own_dice import OwnDice
from dicevision.tracking.pipeline import Lasting, Pipeline
from dicevision.tracking.quality import Quality
from dicevision.tracking.reports import Doubt, Status, Throw
from dicevision.tracking.staleness import Staleness
from dicevision.tray import Tray

_log = logging.getLogger(__name__)
_NO_SHAPE = (0, 0, 3)  # until the first frame


class ThrowTracker:
    """Give it every frame with its time, and it gives each throw once.

    `due` holds the numbers of dice that make a throw, and may be changed at any time.
    `status` says what is going on, and `doubt` what is wrong while that is `HELP`.
    Each decision is logged with its reason, under `dicevision.tracking`.
    """

    def __init__(
        self,
        due: Collection[int] = (2,),
        *,
        tray: Tray | None = None,
        reader: DiceReader | None = None,
    ) -> None:
        self.due = due
        self._lasting = Lasting(reader or DiceReader(), OwnDice(_NO_SHAPE), Lean(_NO_SHAPE), 0)
        self._grid = Grid(_NO_SHAPE, tray or Tray())
        self._staleness, self._quality = Staleness(), Quality()
        self._last_frame = self._last_usable_frame = 0.0
        self.restart()

    @property
    def tray(self) -> Tray:
        return self._grid.tray

    @tray.setter
    def tray(self, tray: Tray) -> None:
        """Dice that already lie in the new area are no throw."""
        if tray != self.tray:
            self._grid = Grid(self._grid.picture_shape, tray)
            self.restart()

    @property
    def dice_seen(self) -> int:
        """How many dice lie in the tray, while the doubt is `TOO_MANY`."""
        return self._pipeline.referee.dice_seen if self._pipeline else 0

    def restart(self) -> None:
        """Call after a camera fault: the dice in the next frames are no throw."""
        self._pipeline: Pipeline | None = None
        self._warming_since: float | None = None
        self.status = Status.READY
        self.doubt: Doubt | None = None

    def update(self, picture: Array, time: float) -> Throw | None:
        picture = as_bgr(picture)
        if picture.shape != self._grid.picture_shape:
            self._set_up(picture.shape)
        if not 0 <= time - self._last_frame < limits.GAP:
            self.restart()
            self._quality, self._last_usable_frame = Quality(), time
        self._last_frame = time
        if self._staleness.is_stale(picture):
            self._pass_over(Doubt.FROZEN if self._unusable_for_long else self.doubt)
            return None
        if self._pipeline and not self._pipeline.wants_a_frame(time):
            return None
        cells = self._grid.shrink(picture)
        self._quality.judge(cells, self._lasting.own_dice.likely_size / self._grid.cell, time)
        if self._quality.dark:
            self._pass_over(self._quality.trouble(time))
            return None
        self._last_usable_frame = time
        return self._follow(picture, cells, time)

    def settle(self, number: int) -> None:
        """Call when the throw with this number needs no more answer. Its dice are then old."""
        if self._pipeline:
            self._pipeline.referee.settle(number)

    def finish(self) -> Throw | None:
        """At a clip's end: the throw that was only waiting for another die to join it."""
        return self._pipeline.referee.finish(self._last_frame) if self._pipeline else None

    def annotated(self, picture: Array) -> Image:
        """A copy of the frame that was last given, with the tracks and the last decision drawn."""
        heading = f"{self._last_frame:.2f} s: {self.doubt or self.status}"
        return drawn(as_bgr(picture), self._pipeline, heading)

    def _set_up(self, shape: tuple[int, ...]) -> None:
        """Start afresh for a camera whose pictures have this shape."""
        self._grid = Grid(shape, self.tray)
        self._staleness, self._quality = Staleness(), Quality()
        self._lasting.own_dice, self._lasting.lean = OwnDice(shape), Lean(shape)
        self.restart()

    @property
    def _unusable_for_long(self) -> bool:
        return self._last_frame - self._last_usable_frame > limits.GAP

    def _pass_over(self, trouble: Doubt | None) -> None:
        """Nothing can be made of this frame. After many such, what was known no longer holds."""
        if self._unusable_for_long:
            self._pipeline = self._warming_since = None
            self._show(Status.READY, None, trouble)

    def _follow(self, picture: Image, cells: Image, now: float) -> Throw | None:
        if self._pipeline is None:
            self._warming_since = now if self._warming_since is None else self._warming_since
            self._show(Status.READY, None, None)
            if now - self._warming_since < limits.WARM_UP:
                return None
            self._pipeline = Pipeline(self._lasting, self._grid, cells, now)
        throw = self._pipeline.update(picture, cells, self.due, self._quality, now)
        referee = self._pipeline.referee
        self._show(referee.status, referee.doubt, self._quality.trouble(now))
        return throw

    def _show(self, status: Status, doubt: Doubt | None, trouble: Doubt | None) -> None:
        if trouble and trouble is not self.doubt:
            _log.info("%.2f s: the picture is %s", self._last_frame, trouble)
        self.status, self.doubt = (Status.HELP, trouble) if trouble else (status, doubt)
