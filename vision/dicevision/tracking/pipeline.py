"""Passes frames through the four stages, from the camera's start or recovery to its next fault."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from dicevision.arrays import Image
from dicevision.reader import DiceReader
from dicevision.tracking import limits
from dicevision.tracking.grid import Grid
from dicevision.tracking.lean import Lean
from dicevision.tracking.motion import NEVER
from dicevision.tracking.overview import Overview
from dicevision.tracking.own_dice import OwnDice
from dicevision.tracking.quality import Quality
from dicevision.tracking.referee import Activity, Referee
from dicevision.tracking.reports import Throw
from dicevision.tracking.scout import Scout
from dicevision.tracking.track import Whereabouts
from dicevision.tracking.tracks import Tracks

_QUICKEST, _UNHURRIED = 0.03, 0.06  # seconds between the frames that are used
_ABOUT_TO_REST = 0.25  # seconds since something rolled
_ROLL_ENDED = 0.09  # seconds since something rolled, after which missing dice are sought
_JUST_NOW = 0.05  # seconds since the last movement
_HAND_PAUSE = 0.15  # seconds for which a hand may keep still and the table stay busy
_LEARN_EVERY = 0.25  # seconds
_CLEARER = 1.25  # times the contrast at the last search of the whole tray


@dataclass
class Lasting:
    """What outlasts a camera's fault."""

    reader: DiceReader
    own_dice: OwnDice
    lean: Lean
    last_number: int


class Pipeline:
    """Dice that lie in its first frame, whose `cells` it is given, are no throw."""

    def __init__(self, lasting: Lasting, grid: Grid, cells: Image, now: float) -> None:
        self._lasting = lasting
        self.overview = Overview(grid, cells, now)
        self._scout = Scout(lasting.reader, self.overview)
        self.tracks = Tracks(self.overview, lasting.own_dice)
        self.referee = Referee(grid.picture_shape, lasting.lean, lasting.last_number)
        self._searched_at_contrast, self._updated_at = -1.0, now
        self._learnt_at = self._sought_roll_at = NEVER

    def wants_a_frame(self, now: float) -> bool:
        """Frames are passed over, down to about 15 a second, unless dice are about to rest."""
        rolling = self._updated_at - self.overview.last_rolled_at < _ABOUT_TO_REST
        eager = rolling or self.tracks.any_is(Whereabouts.MOVING)
        return now - self._updated_at >= (_QUICKEST if eager else _UNHURRIED)

    def update(
        self, picture: Image, cells: Image, due: Collection[int], quality: Quality, now: float
    ) -> Throw | None:
        overview, tracks, own_dice = self.overview, self.tracks, self._lasting.own_dice
        self._updated_at = now
        resting = [track.die for track in tracks.all if track.rests]
        overview.update(cells, resting, own_dice.likely_size, now)
        with self._scout.shown(picture):
            has_looked = self._follow_dice(quality, now)
        throw = self.referee.judge(tracks.all, due, self._activity(quality, now), now)
        self._lasting.last_number = self.referee.last_number
        tracks.forget(self.referee.ledger.take_replaced())
        # On a plain tray, a shaking camera shows only as dice that never stop.
        restless = tracks.any_is(Whereabouts.MOVING) and not overview.things.hands
        quality.note_shaking(overview.shaking or restless, now)
        # Reading dice and learning the tray each take long, so they seldom share a frame.
        if now - self._learnt_at >= _LEARN_EVERY * (2 if has_looked else 1):
            self._learnt_at = now
            overview.learn(tracks.all, now, dice_covered=tracks.covered)
        return throw

    def _follow_dice(self, quality: Quality, now: float) -> bool:
        """Bring the tracks up to date. Says whether any die was seen or sought."""
        tracks, own_dice = self.tracks, self._lasting.own_dice
        if quality.sharpest_step > _CLEARER * self._searched_at_contrast:
            self._searched_at_contrast, self.overview.unclear_at = quality.sharpest_step, now
            self._find_lying_dice(now)
        if quality.soft:
            self.overview.unclear_at = now
        everywhere = self._has_lost_a_die(now)
        sightings, sought = self._scout.look(tracks.all, own_dice.size, now, everywhere=everywhere)
        tracks.update(sightings, sought, now)
        self._check_for_leaning(now)
        return bool(sightings or sought)

    def _has_lost_a_die(self, now: float) -> bool:
        """True once after a roll that brought too few. A die on its own colour has no outline."""
        rolled_at = self.overview.last_rolled_at
        over = now - rolled_at > _ROLL_ENDED and not self.tracks.any_is(Whereabouts.MOVING)
        if lost := self.referee.lacks_dice and over and rolled_at > self._sought_roll_at:
            self._sought_roll_at = rolled_at
        return lost

    def _activity(self, quality: Quality, now: float) -> Activity:
        overview = self.overview
        covering = bool(overview.things.hands) and self.tracks.any_is(Whereabouts.HIDDEN)
        # On a new tray, the fingers of a slow hand can pass for things that roll.
        unclear = overview.tray_is_new and bool(overview.things.hands)
        return Activity(
            rolling=now - overview.last_rolled_at < _JUST_NOW and not unclear,
            slipped=now - self.tracks.slipped_at < limits.REST,
            hand=covering or now - overview.traces.hand_moved_at < _HAND_PAUSE,
            soft=quality.soft,
            shaking=quality.shakes(now),
        )

    def _find_lying_dice(self, now: float) -> None:
        """At the start, and when the picture has got clearer, it may show dice that never came."""
        found = self._scout.read_all()
        lying = [each for each in found if self.overview.was_there_all_along(each.die)]
        sure = [track.die for track in self.tracks.add_lying(lying, now) if track.die.sure]
        self._lasting.lean.learn(sure)
        self.overview.paint_over(sure)

    def _check_for_leaning(self, now: float) -> None:
        """A die that has just come to rest, and may lean, is measured more exactly."""
        new = [each for each in self.tracks.all if each.rests and self.referee.ledger.is_new(each)]
        dice = [track.die for track in new]
        for track in new:
            if track.since == now and self._lasting.lean.is_suspect(track.die, dice):
                die = replace(track.die, foot=self._scout.measure_foot(track.die))
                track.sighting = replace(track.sighting, die=die)
