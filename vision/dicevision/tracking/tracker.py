"""Decides when the dice in the tray are a throw."""

from collections.abc import Collection
from dataclasses import dataclass

from dicevision.arrays import Array, Image
from dicevision.reader import DiceReader, as_bgr
from dicevision.reading import Die
from dicevision.tracking.lean import SUSPECT, Lean
from dicevision.tracking.lying import Lying, apart
from dicevision.tracking.reports import Doubt, Status, Throw
from dicevision.tracking.scene import REST, Scene
from dicevision.tracking.staleness import Staleness
from dicevision.tray import Tray

JOIN_WAIT = 1.5  # for a second die, where one would do
TOO_FEW_WAIT = 3.0
_DOUBT_WAIT = 0.19  # for a doubt to clear; players reach for the dice after half a second
_RETRY = 0.09
_FROZEN = 1.0
_GAP = 1.0  # a longer wait for a frame is a fault


@dataclass
class _Wait:
    """Fresh dice that are not a throw yet."""

    dice: list[Lying]
    doubt: Doubt | None
    since: float


class ThrowTracker:
    """Give it every frame with its time, and it gives each throw once.

    `due` holds the numbers of dice that make a throw, and may be changed at any time.
    `status` says what is going on, and `doubt` what is wrong while that is `HELP`.
    """

    def __init__(
        self,
        due: Collection[int] = (2,),
        *,
        tray: Tray | None = None,
        reader: DiceReader | None = None,
    ) -> None:
        self.due = self._last_due = due
        self._tray, self._reader = tray or Tray(), reader or DiceReader()
        self._staleness = Staleness()
        self._shape: tuple[int, ...] = ()
        self._number = 0
        self._last_frame = self._last_new_frame = self._surveyed = 0.0
        self.restart()

    @property
    def tray(self) -> Tray:
        return self._tray

    @tray.setter
    def tray(self, tray: Tray) -> None:
        """Dice that already lie in the new area are no throw."""
        if tray != self._tray:
            self._tray = tray
            self.restart()

    def restart(self) -> None:
        """Call after a camera fault: the dice in the next frame are no throw."""
        self._scene: Scene | None = None
        self._wait: _Wait | None = None
        self._asked: Throw | None = None
        self._unsurveyed = self._double_check = False
        self._last_read: list[Lying] = []
        self.status = Status.READY
        self.doubt: Doubt | None = None

    def update(self, picture: Array, time: float) -> Throw | None:
        picture = as_bgr(picture)
        if picture.shape != self._shape:
            self._shape, self._lean = picture.shape, Lean(picture.shape)
            self._staleness = Staleness()
            self.restart()
        if self.due != self._last_due and self._scene and self._wait and self._wait.doubt:
            # A stray die from before the change must not turn into a throw by it.
            self._scene.count(self._wait.dice)
            self._wait = None
        self._last_due = self.due
        if not 0 <= time - self._last_frame < _GAP:
            self.restart()
        self._last_frame = time
        if self._staleness.is_stale(picture):
            if time - self._last_new_frame > _FROZEN:
                self.restart()
                self.status, self.doubt = Status.HELP, Doubt.FROZEN
            return None
        self._last_new_frame = time
        if self._scene is None:
            self.restart()
            self._scene = Scene(self._reader, self._tray, picture, time)
            self._lean.learn([each.die for each in self._scene.in_view if each.die.sure])
            return None
        throw = self._look(self._scene, picture, time) or self._after_wait(self._scene, time)
        self._set_status(self._scene, time)
        return throw

    def settle(self, number: int) -> None:
        """Call when the throw with this number needs no more answer. Its dice are then old."""
        if self._scene and self._asked and self._asked.number == number:
            self._scene.count([each for each in self._scene.fresh if each.asked])
            self._asked = self._wait = None

    def finish(self) -> Throw | None:
        """At a clip's end: the throw that was only waiting for another die to join it."""
        if self._scene is None or self._wait is None or self._wait.doubt:
            return None
        return self._report(self._scene, self._wait, self._last_frame)

    def _look(self, scene: Scene, picture: Image, now: float) -> Throw | None:
        self._unsurveyed |= scene.follow(picture, now)
        motion = scene.motion
        still = now - motion.last_move >= REST
        if still:
            worth_it = self._unsurveyed or (self._double_check and now - self._surveyed > _RETRY)
        else:
            # Dice that have just rolled are read even while the hand is on its way out.
            worth_it = REST <= now - motion.last_roll < 0.8 and now - self._surveyed > _RETRY
            worth_it &= not (self._last_read and self._last_read == scene.in_view)
        if not worth_it:
            return None
        self._surveyed = now
        thorough = still and self._double_check and not self._unsurveyed
        if not scene.survey(picture, now, thorough=thorough):
            return None
        self._unsurveyed &= not still
        fresh = [each.die for each in scene.fresh]
        for each in scene.fresh:
            if len(fresh) in self.due and self._lean.of(each.die, fresh) > SUSPECT:
                each.die = self._reader.look_again(picture, each.die)
        throw = self._judge(scene, now)
        self._double_check = not thorough and self._wait is not None
        return throw

    def _judge(self, scene: Scene, now: float) -> Throw | None:
        wait, fresh = self._wait, scene.fresh
        lost = wait and any(each.lost_at is not None for each in wait.dice)
        # Picked up during the wait, a die counts, unless it was only knocked by a second one.
        if wait and lost and not wait.doubt and not any(each.rolled for each in fresh):
            return self._report(scene, wait, now)
        if not fresh:
            self._wait = None
            return None
        doubt = self._doubt_about(scene, fresh)
        if not wait or (wait.dice, wait.doubt) != (fresh, doubt):
            self._wait = wait = _Wait(fresh, doubt, now)
        if doubt is None and len(fresh) == max(self.due):
            return self._report(scene, wait, now)
        return None

    def _doubt_about(self, scene: Scene, fresh: list[Lying]) -> Doubt | None:
        dice = [each.die for each in fresh]
        if len(dice) < min(self.due):
            # Hidden dice that turn up with only some changed are worth a question.
            whole = scene.hidden and len(scene.in_view) in self.due
            return Doubt.HIDDEN if whole and not fresh[0].rolled else Doubt.TOO_FEW
        if sum(each.fresh or each.die.sure for each in scene.in_view) > max(self.due):
            return Doubt.TOO_MANY
        if scene.hidden and not any(each.rolled for each in fresh):
            moved = all(apart(old, new) > 0.5 for old in scene.hidden for new in dice)
            faces = [old.value for old in scene.hidden]
            turned = any(faces.count(die.value) < _count(dice, die.value) for die in dice)
            if not (moved and turned and len(dice) >= len(scene.hidden)):
                return Doubt.HIDDEN
        if any(self._is_cut_off(die) for die in dice):
            return Doubt.CUT_OFF
        if not all(die.sure for die in dice) or (scene.maybes and len(dice) < max(self.due)):
            return Doubt.UNSURE
        return Doubt.LEANING if self._lean.any_leans(dice) else None

    def _is_cut_off(self, die: Die) -> bool:
        height, width = self._shape[:2]
        return min(die.x, die.y, width - die.x, height - die.y) < 0.45 * die.size

    def _after_wait(self, scene: Scene, now: float) -> Throw | None:
        wait = self._wait
        if wait is None or wait.doubt is Doubt.TOO_FEW or now - scene.motion.last_roll < REST * 2:
            return None
        if wait.doubt is None:
            return self._report(scene, wait, now) if now - wait.since >= JOIN_WAIT else None
        at_rest = all(
            (each.lost_at is None or each.rolled) and scene.motion.rolled_at(each.die) < wait.since
            for each in wait.dice
        )
        patience = JOIN_WAIT if len(wait.dice) < max(self.due) else _DOUBT_WAIT
        if at_rest and now - wait.since >= (_DOUBT_WAIT if scene.hidden else patience):
            return self._report(scene, wait, now)
        return None

    def _report(self, scene: Scene, wait: _Wait, now: float) -> Throw | None:
        dice, doubt = wait.dice, wait.doubt
        offered = dice if len(dice) >= min(self.due) else scene.in_view
        offered = sorted(offered, key=lambda each: -each.die.confidence)[: max(self.due)]
        values = tuple(sorted(each.die.value for each in offered))
        again = self._asked if any(each.asked for each in dice) else None
        self._wait, self._double_check = None, False
        if again and doubt and (again.values, again.doubt) == (values, doubt):
            return None
        self._number += again is None
        throw = Throw(now, values, self._number, doubt)
        self._asked = throw if doubt else None
        self._last_read = scene.in_view
        if doubt in (None, Doubt.LEANING):
            self._lean.note([each.die for each in dice])
        if doubt in (Doubt.UNSURE, Doubt.CUT_OFF, Doubt.LEANING):
            # These stay fresh, so that throwing the one bad die again completes the throw.
            for each in dice:
                each.asked = True
        else:
            if doubt is None:
                self._lean.learn([each.die for each in dice])
            scene.count(dice)
        return throw

    def _set_status(self, scene: Scene, now: float) -> None:
        wait, motion = self._wait, scene.motion
        undisturbed = bool(self._last_read) and self._last_read == scene.in_view
        self.doubt = None
        if wait and wait.doubt is None:
            self.status = Status.WAITING
        elif wait and wait.doubt is Doubt.TOO_FEW and now - wait.since >= TOO_FEW_WAIT:
            self.status, self.doubt = Status.HELP, Doubt.TOO_FEW
        elif undisturbed and self._asked:
            self.status, self.doubt = Status.HELP, self._asked.doubt
        elif now - motion.last_move < REST or (motion.hand_in_view and not scene.all_in_view):
            self.status = Status.BUSY
        else:
            self.status = Status.READ if undisturbed else Status.READY


def _count(dice: list[Die], value: int) -> int:
    return sum(die.value == value for die in dice)
