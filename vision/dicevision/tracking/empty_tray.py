"""What this table's tray looks like with nothing in it, learnt as it is played on."""

import cv2
import numpy as np

from dicevision.arrays import Array
from dicevision.tracking.masks import above, below, grown, without
from dicevision.tracking.motion import NEVER
from dicevision.tracking.sketch import GRAIN_WINDOW, STEP, Sketch, any_channel

_EDGE_SHARE = 0.35  # of an edge's strength, by which focus, light and sway may change it
# Changes of level that a shadow does not make: of hue, upwards, and very far down.
_TINT, _BRIGHTER, _DARKER = 0.3 * STEP, 0.35 * STEP, 0.9 * STEP
_FAINTEST_GRAIN = 0.016 * STEP  # about twice the noise
_GRAIN_KEPT = 0.3  # the least share of it that counts as showing
_GRAINY = 0.15  # the share of the tray that must have a grain, for that to be of use
_SHADE, _FAINT_TINT = 0.15 * STEP, 0.09 * STEP  # skin on pale wood may differ by little more
_FEWEST_ALIKE = 0.1  # of the cells
_PLAIN = 0.15 * STEP  # the strongest edge near a cell that is in no pattern
_SKIN_REDNESS = np.array([[0.05], [0.6]]) * STEP  # the least and the most of red over green
_UNCHANGED = round(0.12 * STEP)


class EmptyTray:
    """Whatever stays becomes part of the tray. What it covered is kept, for when it goes again."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self._beneath = sketch.levels.copy()
        self._has_covered = False
        self._light: Array = np.full(3, 128, np.int16)  # the change of each colour, about 128
        self.changed_at: Array = np.full(sketch.levels.shape[:2], NEVER)

    def outlines(self, frame: Sketch, least_change: Array) -> Array:
        """A mask of the edges that the tray does not have, and of its own that are hidden."""
        limit = cv2.addWeighted(least_change, 1, self.sketch.contrast, _EDGE_SHARE, 0)
        return frame.differs(self.sketch.detail, limit)

    def other_colour(self, frame: Sketch) -> Array:
        """A mask of the cells that differ from the tray by more than a shadow can explain."""
        most, least = self._change(frame)
        tinted = above(cv2.subtract(most, least), _TINT)
        brighter = above(least, 128 + _BRIGHTER)
        return tinted | brighter | below(most, 128 - _DARKER)

    def other_shade(self, frame: Sketch) -> Array:
        """A mask of the cells that differ from the tray at all, the overall light aside."""
        most, least = self._change(frame)
        brighter = above(most, 128 + _SHADE)
        return brighter | below(least, 128 - _SHADE)

    def shows_in(self, frame: Sketch, part: tuple[slice, slice]) -> Array:
        """A mask, for a part of the cells, of those that have the tray's own colour and shade."""
        change = frame.levels[part].astype(np.int16) - self.sketch.levels[part] + 128 - self._light
        untinted = below(np.ptp(change, axis=2), _FAINT_TINT)
        return untinted & below(np.abs(change).max(axis=2), _SHADE)

    def _change(self, frame: Sketch) -> tuple[Array, Array]:
        """Each cell's largest and smallest change of a colour, about 128."""
        change = cv2.addWeighted(frame.levels, 1, self.sketch.levels, -1, 128)
        sample = change[::12, ::12].reshape(-1, 3)
        # Cells in much the same light as before tell it, even if a hand covers most of the rest.
        alike = sample[np.abs(sample - self._light).max(axis=1) < _SHADE]
        sample = np.sort(alike if len(alike) > _FEWEST_ALIKE * len(sample) else sample, axis=0)
        light = sample[len(sample) // 2].astype(np.int16)
        # A hand that fills the picture changes its hue by more than a lamp does.
        if np.ptp(light) < _TINT:
            self._light = light
        blue, green, red = (
            cv2.add(plane, 128 - level)
            for plane, level in zip(cv2.split(change), self._light.tolist(), strict=True)
        )
        return cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)

    def lost_grain(self, frame: Sketch) -> Array:
        """A mask of the cells in which the tray's grain does not show.

        A shadow leaves the grain, and a hand of the tray's own colour does not.
        """
        energy = self.sketch.grain_energy
        grainy = above(energy, _FAINTEST_GRAIN**2)
        if cv2.countNonZero(grainy) < _GRAINY * grainy.size:
            return np.zeros_like(grainy)
        shown = cv2.blur(frame.grain * self.sketch.grain, GRAIN_WINDOW)
        # Soft focus takes a share of the grain everywhere.
        sample = grainy[::8, ::8] > 0
        shares = np.sort(shown[::8, ::8][sample] / energy[::8, ::8][sample])
        usual = min(1.0, float(shares[len(shares) * 3 // 4])) if len(shares) else 0.0
        if usual < _GRAIN_KEPT:
            return np.zeros_like(grainy)
        return grainy & below(shown, energy * (usual * _GRAIN_KEPT))

    def follow_light(self) -> None:
        """Bring all of the tray into the light of the last frame, the covered parts too."""
        change = np.append(self._light - 128.0, 0)
        if change.any():
            self.sketch = Sketch(cv2.add(self.sketch.levels, change))
            self._beneath, self._light = cv2.add(self._beneath, change), np.full(3, 128, np.int16)

    def drift(self, frame: Sketch, bare: Array) -> None:
        """Follow slow changes in cells that show the tray: too slowly to learn a passing shadow."""
        levels = self.sketch.levels
        nearer = levels + (frame.levels > levels) - (frame.levels < levels)
        self.sketch = Sketch(cv2.copyTo(nearer, bare, levels.copy()))

    def refresh(self, frame: Sketch, bare: Array) -> None:
        """Learn these cells anew, since they are known to show the tray."""
        if cv2.countNonZero(bare):
            self.sketch = Sketch(cv2.copyTo(frame.levels, bare, self.sketch.levels.copy()))

    def paint_over(self, cells: Array) -> None:
        """Guess at the tray in cells where dice lay as it was learnt, from what is round them."""
        if cv2.countNonZero(cells):
            self.sketch = Sketch(cv2.inpaint(self.sketch.levels, cells, 2, cv2.INPAINT_TELEA))
            self._beneath = cv2.copyTo(self.sketch.levels, cells, self._beneath)

    def take_in(self, frame: Sketch, cells: Array, now: float) -> None:
        """Make what the frame shows in these cells a part of the tray."""
        if not cv2.countNonZero(cells):
            return
        changed = (cells > 0) & (self._distance(frame, self.sketch.levels) > _UNCHANGED)
        self._beneath[changed] = self.sketch.levels[changed]
        self._has_covered |= bool(changed.any())
        self.changed_at[changed] = now
        self.refresh(frame, cells)

    def uncovered(self, frame: Sketch) -> Array:
        """A mask of the cells that show again what the tray had before something covered it."""
        if not self._has_covered:
            return np.zeros(self.changed_at.shape, np.uint8)
        as_before = self._distance(frame, self._beneath)
        as_lately = self._distance(frame, self.sketch.levels)
        cells = (as_before < _UNCHANGED) & (as_lately > _UNCHANGED) & (as_before < as_lately // 2)
        return grown(cells.view(np.uint8) * 255, 1)

    def plain_floor(self) -> Array:
        """A mask of the cells that no edge parts from the middle of the picture.

        That leaves out a pattern and the table round the tray. A floor with the hue of skin, such
        as wood, is left out too: there, colour cannot tell a hand from the floor.
        """
        count, numbered = cv2.connectedComponents(below(self.sketch.contrast, _PLAIN))
        regions = np.asarray(numbered, np.int32)
        rows, columns = regions.shape
        middle = regions[rows // 3 : -rows // 3, columns // 3 : -columns // 3]
        floor = np.zeros(count, np.uint8)
        floor[middle[middle > 0]] = 255
        blue, green, red = cv2.split(self.sketch.levels)
        skin = above(green, blue) & cv2.inRange(cv2.subtract(red, green), *_SKIN_REDNESS)
        return without(floor[regions], skin)

    def new_edges(self, frame: Sketch, outlines: Array) -> Array:
        """Those outlines that are in the frame, and not only in the picture of the tray."""
        # Cell by cell, a coarse grain would make some of every outline seem new.
        seen, known = (cv2.blur(each.strength, (5, 5)) for each in (frame, self.sketch))
        return outlines & above(seen, known)

    @staticmethod
    def _distance(frame: Sketch, levels: Array) -> Array:
        return cv2.blur(any_channel(cv2.absdiff(frame.levels, levels)), (3, 3))
