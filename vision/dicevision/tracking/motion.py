"""What moves in the tray, and whether it is a hand, worked out on a small copy of each frame."""

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.reading import Die
from dicevision.tray import Box, Tray

_COLUMNS = 256
_DIMMEST = 0.25  # of the light as it was; in less, everything counts as hidden
_NEVER = -1e9
_SQUARE = np.ones((3, 3), np.uint8)


def _any_channel(picture: Array) -> Array:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


class Motion:
    """Each cell is compared with its surroundings, so that changes of light are not motion."""

    def __init__(self, picture: Image, tray: Tray, now: float) -> None:
        self._left, self._top, self._right, self._bottom = tray.pixels(picture.shape)
        self._cell = max(1, round(picture.shape[1] / _COLUMNS))
        self._small = self._shrunk(picture)
        self._noise = 1.0
        self._changed_cells: Array | None = None
        self._normalise()
        self._anchor = self._detail.copy()  # each cell as it was when it last moved
        self._surveyed = self._detail
        self._backdrop, self._backdrop_detail = self._small, self._detail
        shape = self._small.shape[:2]
        self._moved_at = np.full(shape, _NEVER)
        self._rolled_at = np.full(shape, _NEVER)  # moved with no hand near
        self._hand: Array = np.zeros(shape, np.uint8)
        self._at_edge: list[Array] = []  # the outlines of what is new there, hand or not
        self.last_move = self.last_roll = self.last_hand = _NEVER
        self.hand_in_view = self._trail = False

    def update(self, picture: Image, now: float, die_size: float) -> bool:
        """Take in a frame, and say whether anything in it moved."""
        small = self._shrunk(picture)
        # The last frame may have left a trail in the hand's mask, which this one must clear.
        if cv2.norm(small, self._small, cv2.NORM_INF) < 3 + 5 * self._noise and not self._trail:
            return False
        self._small, before = small, self._detail
        self._normalise()
        jitter = np.abs(self._detail[::7, ::7] - before[::7, ::7]) * self._level[::7, ::7]
        self._noise += 0.3 * (max(0.7, 1.7 * float(np.median(jitter))) - self._noise)

        moving = self._differs(self._anchor)
        self._trail = cv2.countNonZero(moving) > 2
        last_hand, had_hand = self._hand, self.hand_in_view
        self._find_hand(moving, die_size / self._cell)
        if self.hand_in_view and self._trail:
            self.last_hand = now
        if had_hand and not self.hand_in_view:
            # Its shadow has left faint marks, which noise would go on tipping into motion.
            self._anchor = self._detail.copy()
        if not self._trail:
            return False
        cv2.copyTo(self._detail, cv2.dilate(moving, _SQUARE, iterations=4), self._anchor)
        self._moved_at[moving > 0] = self.last_move = now
        rolling = (moving > 0) & (self._hand == 0) & (last_hand == 0)
        if np.count_nonzero(rolling) > 2:
            # A hand that is snatched away can leave stray motion in a frame, but not in two.
            if now - self.last_roll < 0.15 or now - self.last_hand > 0.3:
                self._rolled_at[rolling] = now
            # At the very edge it may as well be a fingertip on its way in or out.
            if not (rolling[[0, -1]].any() or rolling[:, [0, -1]].any()):
                self.last_roll = now
        return True

    def moved_at(self, die: Die) -> float:
        return float(self._moved_at[self._under(die)].max())

    def rolled_at(self, die: Die) -> float:
        return float(self._rolled_at[self._under(die)].max())

    def hand_over(self, die: Die) -> bool:
        return bool(self._hand[self._under(die)].any())

    def joins_edge(self, die: Die) -> bool:
        """Whether the change at the die runs to the edge, as where a fingertip has just been."""
        place = ((die.x - self._left) / self._cell, (die.y - self._top) / self._cell)
        return any(cv2.pointPolygonTest(hull, place, False) >= 0 for hull in self._at_edge)

    def changed_under(self, die: Die) -> bool:
        """Whether the die's place looks different from when the tray was last surveyed."""
        return bool(self._changed()[self._under(die)].any())

    def changes(self, still_since: float) -> list[Box]:
        """Where the tray has changed since it was last surveyed, and has come to rest."""
        changed = self._changed().copy()
        if self.last_move > still_since:
            # With a hand still about, only the places where something has just rolled.
            changed[(self._moved_at > still_since) | (self._rolled_at < still_since - 1)] = 0
        changed = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, _SQUARE, iterations=2)
        cell, left, top = self._cell, self._left, self._top
        return [
            (left + x * cell, top + y * cell, left + (x + w) * cell, top + (y + h) * cell)
            for x, y, w, h, area in cv2.connectedComponentsWithStats(changed)[2][1:].tolist()
            if area > 3
        ]

    def is_only_light(self, dice: list[Die], die_size: float) -> bool:
        """Whether what passes for a hand has no outline, as a soft shadow or a glow has none."""
        if self._small.mean() < _DIMMEST * self._backdrop.mean():
            return False  # too dark to tell
        outlines = self._differs(self._backdrop_detail)
        for die in dice:
            outlines[self._under(die, 1.5)] = 0
        return cv2.countNonZero(outlines) < 2.5 * (die_size / self._cell) ** 2

    def mark_surveyed(self) -> None:
        self._surveyed, self._changed_cells = self._detail, None

    def mark_no_hand(self) -> None:
        """From now on, a hand is what differs from the present frame."""
        self._backdrop, self._backdrop_detail = self._small, self._detail
        self._hand = np.zeros_like(self._hand)
        self.hand_in_view = False

    def _changed(self) -> Array:
        if self._changed_cells is None:
            self._changed_cells = self._differs(self._surveyed)
        return self._changed_cells

    def _shrunk(self, picture: Image) -> Image:
        tray = picture[self._top : self._bottom, self._left : self._right]
        size = [max(1, span // self._cell) for span in tray.shape[1::-1]]
        return cv2.blur(cv2.resize(tray, size), (3, 3))

    def _normalise(self) -> None:
        small = self._small.astype(np.float32) + 1
        self._level = cv2.blur(small, (11, 11))
        self._detail = small / self._level
        self._changed_cells = None

    def _differs(self, detail: Array) -> Array:
        excess = (cv2.absdiff(self._detail, detail) - 0.06) * self._level
        differs = np.asarray(_any_channel(excess) > 2 + 4 * self._noise).view(np.uint8)
        # Cells that stand alone are noise.
        return differs & (cv2.boxFilter(differs, -1, (3, 3), normalize=False) > 2)

    def _find_hand(self, moving: Array, die_cells: float) -> None:
        """A hand is whatever is new and reaches in from the edge, or is far larger than dice.

        Shadows and coloured light can pass for one. That only makes the tracker careful.
        """
        ratios = (self._small[::7, ::7] + 1.0) / (self._backdrop[::7, ::7] + 1.0)
        gain = float(np.clip(np.median(ratios), _DIMMEST, 1 / _DIMMEST))
        expected = cv2.convertScaleAbs(self._backdrop, alpha=gain)
        excess = cv2.scaleAdd(expected, -0.13, cv2.absdiff(self._small, expected))
        new = np.asarray(_any_channel(excess) > 3 + 4 * self._noise).view(np.uint8)
        # Skin can have the colour of wood. It still has an outline, and hides the grain.
        signs = new | moving | self._differs(self._backdrop_detail)
        signs = cv2.dilate(signs, _SQUARE, iterations=max(1, round(die_cells / 4)))
        self._hand, self._at_edge = np.zeros_like(signs), []
        rows, columns = signs.shape
        outlines = cv2.findContours(signs, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        for outline in outlines:
            x, y, width, height = cv2.boundingRect(outline)
            at_edge = x == 0 or y == 0 or x + width == columns or y + height == rows
            hull = cv2.convexHull(outline)
            if at_edge:
                self._at_edge.append(hull)
            if cv2.contourArea(hull) > (14 if at_edge else 90) * die_cells**2:
                cv2.fillConvexPoly(self._hand, hull, (1,))
        self.hand_in_view = bool(cv2.countNonZero(self._hand))

    def _under(self, die: Die, sides: float = 0.4) -> tuple[slice, slice]:
        reach = sides * die.size / self._cell

        def cells(middle: float, count: int) -> slice:
            low = min(max(round(middle / self._cell - reach), 0), count - 1)
            return slice(low, max(round(middle / self._cell + reach), low + 1))

        rows, columns = self._hand.shape
        return cells(die.y - self._top, rows), cells(die.x - self._left, columns)
