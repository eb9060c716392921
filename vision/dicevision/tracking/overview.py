"""All that the cells of a frame tell: what moves, what is a hand, and where the tray shows."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from dicevision.arrays import Array, Image, quantile
from dicevision.reading import Die, Point
from dicevision.tracking.empty_tray import EmptyTray
from dicevision.tracking.gaps import gaps_among
from dicevision.tracking.grid import Grid
from dicevision.tracking.masks import above, below, grown, without
from dicevision.tracking.motion import NEVER, Motion
from dicevision.tracking.sketch import is_alike, is_softened
from dicevision.tracking.things import Things
from dicevision.tracking.traces import Traces
from dicevision.tracking.track import Track

# From a die's centre, in sides: its own pattern, its outline and near shadow, its surroundings.
_PATTERN_REACH, _OWN_REACH, _RING_REACH = 0.65, 1.15, 1.65
_ROLL_REACH = 5.0  # sides within which a die is likely to have rolled before it rested
_WORTH_A_LOOK, _SMALLEST_GAP = 0.2, 2.0  # squares of a die's side
_SHAKE = 0.12  # sides that the whole picture jumps between two frames
_LANDMARKS_EVERY = 2.0  # seconds
_STAYS, _STAYS_OVER_DICE = 1.5, 8.0  # seconds of stillness that make a thing part of the tray
_NEW = 2.0  # seconds for which the first picture of the tray is not trusted
_STILL = 0.3  # seconds after which a bare cell may follow slow changes


class Overview:
    """Places are in the tray's own pixels: a picture's, less `shift`."""

    def __init__(self, grid: Grid, cells: Image, now: float) -> None:
        self.grid, self.motion, self.traces = grid, Motion(cells), Traces(grid.shape)
        self._tray = EmptyTray(self.motion.frame)
        # When each cell last showed the tray.
        self._plain_at: Array = np.full(grid.shape, now, float)
        self._outlines: Array = np.zeros(grid.shape, np.uint8)
        self._other_surface = self._unsearched = self._under_resting = self._outlines
        self._first_gaps = self._outlines  # the cells that were mended while the tray is new
        self._resting: list[Die] = []
        self.die_cells = 1.0  # the width of a die
        self.things = Things(self._outlines, self.die_cells)
        self._began, self._landmarks_at = now, NEVER
        self._outdated = False
        self.unclear_at = now  # when the picture was last soft, or got clearer
        self.tray_is_new = True  # a hand in its first picture may not have been unlearnt yet

    @property
    def shift(self) -> Point:
        x, y = self.motion.alignment.shift.tolist()
        return x * self.grid.cell, y * self.grid.cell

    @property
    def shaking(self) -> bool:
        return self.motion.all_moving or self.motion.jump > _SHAKE * self.die_cells

    @property
    def last_rolled_at(self) -> float:
        return self.traces.last_rolled_at

    @property
    def last_stirred_at(self) -> float:
        """When something last moved, or a hand was last in view."""
        return max(self.traces.stirred_at, self.traces.hand_seen_at)

    def update(self, cells: Image, resting: list[Die], die_size: float, now: float) -> None:
        """Take in a frame's cells. `resting` are the dice that are known to lie in it."""
        motion, self.die_cells = self.motion, die_size / self.grid.cell
        if resting != self._resting:
            arrived = [die for die in resting if die.sure and die not in self._resting]
            self.traces.forgive(self.grid.discs(arrived, _ROLL_REACH))
            left = [die for die in self._resting if not die.confidence and die not in resting]
            self.traces.distrust(self.grid.discs(left, _OWN_REACH))
            self._resting, self._outdated = resting, True
            self._under_resting = self.grid.discs(resting, _OWN_REACH)
        if motion.update(cells, now) or self._outdated:
            self._outdated = False
            self._sort_out_things()
        movers = self.things
        if self.tray_is_new and movers.hands:
            # A hand in the first picture of the tray leaves a gap of its own shape, which is still.
            movers = Things(grown(motion.moving, self.die_cells / 4), self.die_cells)
        self.traces.update(movers, motion.moving, self.die_cells, now)
        if motion.any_moving:
            self._unsearched = self._unsearched | grown(motion.moving, 1)

    def _sort_out_things(self) -> None:
        outlines = self._tray.outlines(self.motion.frame, self.motion.least_change)
        self._outlines = without(outlines, self._under_resting)
        lost_grain = without(self._tray.lost_grain(self.motion.frame), self._under_resting)
        self._other_surface = self._tray.other_colour(self.motion.frame) | lost_grain
        signs = self._outlines | self.motion.moving | lost_grain
        # Colour fills in a hand on a patterned cloth. Far from any outline, it is only a glow.
        filling = self._other_surface & grown(signs, self.die_cells / 2)
        self.things = Things(signs | without(filling, self._under_resting), self.die_cells)

    def learn(self, tracks: list[Track], now: float, *, dice_covered: bool) -> None:
        """Bring the empty tray up to date, except where dice lie or may lie."""
        self.tray_is_new = now - self._began < _NEW
        dice = [track.die for track in tracks if not track.is_gone]
        motion, kept = self.motion, self.grid.discs(dice, _OWN_REACH)
        reach = 2 * self.die_cells  # the inside of a moving hand seems to keep still
        changed = self._tray.other_shade(motion.frame)
        shade = without(changed, kept)
        self._tray.follow_light()
        foreign = grown(self.things.mask | self.things.hand_mask | shade, 2)
        bare = without(motion.still_for(_STILL, reach, now), foreign)
        self._plain_at[foreign == 0] = now
        if cv2.countNonZero(foreign):
            self._outdated = True
            self._unsearched = self._unsearched | self.things.loose_mask  # it gets another search
            stays = _STAYS_OVER_DICE if dice_covered else _STAYS
            # A soft shadow, or an arm that slides along itself, comes with no motion to be seen.
            lasting = below(self._plain_at, now - stays)
            stayed = without(lasting & motion.still_for(stays, reach, now), kept)
            self._tray.take_in(motion.frame, stayed, now)
            self._tray.refresh(motion.frame, without(self._tray.uncovered(motion.frame), kept))
            self._mend_gaps(changed, [track.die for track in tracks if not track.missing], now)
        self._tray.drift(motion.frame, without(bare, kept))
        if now - self._landmarks_at > _LANDMARKS_EVERY:
            self._landmarks_at = now
            avoid = self.grid.discs(dice, _RING_REACH)
            motion.alignment.choose_landmarks(self._tray.sketch.grey_detail, avoid)

    def _mend_gaps(self, changed: Array, in_sight: list[Die], now: float) -> None:
        """A shadow or an arm that was taken for the tray leaves a gap, which passes for a hand."""
        frame, dice = self.motion.frame, self.grid.discs(in_sight, _OWN_REACH)
        still = without(self.motion.still_for(_STILL / 2, self.die_cells, now), dice)
        square = self.die_cells**2
        if cv2.countNonZero(still & (self.things.mask | changed)) <= _WORTH_A_LOOK * square:
            return
        gaps = gaps_among(changed, self._tray.sketch.levels, frame.levels, _SMALLEST_GAP * square)
        coloured = grown(still & self.things.mask, 2) & self._tray_coloured()
        edges = self._tray.new_edges(frame, without(self._outlines, dice))
        occupied = grown(edges, self.die_cells) | dice
        mended = without((grown(gaps, 2) & still) | coloured, occupied)
        self._tray.refresh(frame, mended)
        if self.tray_is_new:
            self._first_gaps = self._first_gaps | mended

    def _tray_coloured(self) -> Array:
        """A mask of all that has the colours of the tray's floor, where that is in view."""
        covered = self.things.mask | self.things.hand_mask | self._under_resting
        floor = without(self._tray.plain_floor(), covered)
        return self.motion.frame.coloured_like(self._tray.sketch, floor)

    def paint_over(self, dice: list[Die]) -> None:
        """Call with dice that are in the picture of the tray, so that they leave less of a gap."""
        self._tray.paint_over(self.grid.discs(dice, _OWN_REACH))
        self._outdated = True

    def relearn_under(self, die: Die) -> None:
        """Call when a die has gone that was in the picture of the tray."""
        cells = self.grid.discs([die], _RING_REACH)
        bare = without(cells, self.things.hand_mask | self._under_resting)
        self._tray.refresh(self.motion.frame, bare)
        self._outdated = True

    def settled_things(self, known: list[Die]) -> Array | None:
        """A mask of the new edges that have stopped moving and have not been searched, if any."""
        motion, things = self.motion, self._unsearched & self._outlines
        if cv2.countNonZero(things) < _WORTH_A_LOOK * self.die_cells**2:
            return None
        things &= above(motion.frame.strength, motion.least_change)
        # Parts of a moving hand keep still for a frame, but seldom a whole die's width of it.
        busy = grown(motion.moving, _PATTERN_REACH * self.die_cells) & self.things.hand_mask
        return without(things, grown(motion.moving, 1) | busy | self.grid.discs(known, 0.9))

    def mark_searched(self, cells: Array) -> None:
        """What still moved in these cells is searched again when it has stopped."""
        self._unsearched = without(self._unsearched, without(cells, grown(self.motion.moving, 1)))

    def snapshot(self) -> Image:
        """The frame's cells, for `still_shows`."""
        return self.motion.frame.levels

    def still_shows(self, track: Track, *, if_blurred: bool = False) -> bool:
        """Whether the die's place looks as it did when it came to rest, in whatever light."""
        part = self.grid.under(track.die, _PATTERN_REACH)
        compare = is_softened if if_blurred else is_alike
        return track.snapshot is not None and compare(track.snapshot, self.snapshot(), part)

    def was_there_all_along(self, die: Die) -> bool:
        """Whether the die is in the picture of the tray, even if it could not be read there."""
        part = self.grid.under(die, _PATTERN_REACH)
        return is_softened(self.snapshot(), self._tray.sketch.levels, part)

    def moved_at(self, die: Die) -> float:
        return float(self.motion.moved_at[self.grid.under(die, 0.5)].max())

    def rolled_at(self, die: Die) -> float:
        """When something last moved at the die's place with no hand on it."""
        return float(self.traces.rolled_at[self.grid.under(die, _PATTERN_REACH)].max())

    def hand_at(self, die: Die) -> float:
        return float(self.traces.hand_at[self.grid.under(die, _PATTERN_REACH)].max())

    def is_restless(self, die: Die) -> bool:
        """Whether something keeps moving at the die's place, as a fidgeting finger does."""
        return cv2.countNonZero(self.traces.restless[self.grid.under(die)]) > 0

    def under_hand(self, die: Die) -> bool:
        return cv2.countNonZero(self.things.hand_mask[self.grid.under(die)]) > 0

    def is_in_the_open(self, die: Die) -> bool:
        """Whether nothing reaches the die's place from the edge, not even a fingertip."""
        reached = self.things.reaches_from_edge(self.grid.place(die), self.die_cells)
        return not (reached or self.under_hand(die))

    def tray_at(self, die: Die) -> float:
        """The share of the die's own place in which the tray shows."""
        part = self.grid.under(die)
        return 1 - cv2.mean(self._outlines[part] | self._other_surface[part])[0] / 255

    def tray_round(self, die: Die) -> float:
        """The share of the die's surroundings in which the tray shows, if only in shadow."""
        part, ring = self._ring(die)
        return 1 - cv2.mean(self.things.mask[part] | self._other_surface[part], ring)[0] / 255

    def plain_tray_round(self, die: Die, beside: Iterable[Die]) -> float:
        """The same, but not even shaded or tinted, and leaving out these dice's places."""
        part, ring = self._ring(die, beside)
        return cv2.mean(self._tray.shows_in(self.motion.frame, part), ring)[0] / 255

    def tray_colour_round(self, die: Die) -> float:
        """The share of the die's surroundings that is coloured as the tray is elsewhere."""
        part, ring = self._ring(die)
        return cv2.mean(self._tray_coloured()[part], ring)[0] / 255

    def first_gap_round(self, die: Die) -> float:
        """While the tray is new: the share of the die's surroundings that a hand hid at first."""
        part, ring = self._ring(die)
        return cv2.mean(self._first_gaps[part], ring)[0] / 255 if self.tray_is_new else 0.0

    def is_a_gap(self, die: Die) -> bool:
        """Whether something has gone from the die's place, and not come: it stood out more."""
        (part, ring), place = self._ring(die), self.grid.under(die)

        def stands_out(levels: Image) -> float:
            return math.dist(cv2.mean(levels[place]), cv2.mean(levels[part], ring))

        return stands_out(self._tray.sketch.levels) > 1.5 * stands_out(self.snapshot())

    def relearnt_at(self, die: Die) -> float:
        """When most of the die's surroundings were last taken into the tray."""
        part, ring = self._ring(die)
        return quantile(self._tray.changed_at[part][ring > 0], 0.5) if ring.any() else NEVER

    def _ring(self, die: Die, beside: Iterable[Die] = ()) -> tuple[tuple[slice, slice], Array]:
        part = self.grid.under(die, _RING_REACH)
        dice = self.grid.discs([die, *beside], _OWN_REACH)[part] | self._under_resting[part]
        return part, without(self.grid.discs([die], _RING_REACH)[part], dice)
