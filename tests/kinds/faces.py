"""Paints one face of a die, flat, as a square picture."""

import cv2
import numpy as np

from tests.kinds.catalogue import GOLD, RED

SIDE = 64  # pixels
_V, _U = (np.mgrid[:SIDE, :SIDE].astype(np.float32) + 0.5) * 2 / SIDE - 1


def mottle(rng, rows, columns, size=(SIDE, SIDE)):
    """Smooth noise with so many bumps down and across."""
    bumps = rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(bumps, size, interpolation=cv2.INTER_CUBIC)[..., None]


def mix(picture, colour, share):
    return picture + (np.float32(colour) - picture) * np.float32(share)


def _disc(u, v, radius):
    return np.clip((radius - np.hypot(_U - u, _V - v)) * SIDE / 2 + 0.5, 0, 1)[..., None]


class FacePainter:
    """One set of dice of a kind: the colours and measures that its dice have in common."""

    def __init__(self, rng, kind):
        self._rng, self.kind = rng, kind
        self.body, self._ink = rng.choice(kind.bodies), rng.choice(kind.pip_colours)
        self.opacity, self.corners = rng.uniform(*kind.opacity), rng.uniform(*kind.corners)
        self._spacing, self._radius = rng.uniform(*kind.pip_spacing), rng.uniform(*kind.pip_radius)
        self._one_radius = rng.uniform(*kind.one_radius) if kind.one_radius else self._radius
        self._six_width = rng.uniform(*kind.six_width)
        self._slant = rng.choice((-1, 1))  # which diagonal the two and the three lie on
        self._straight_reach = rng.uniform(0.6, 1)  # of the spacing, for a straight two
        self._glint = rng.uniform(-0.4, 0.4, 2), rng.uniform(0.25, 0.5)

    def paint(self, value, far_shift):
        """The face, and its opacity. The opposite face shows through, moved by `far_shift`."""
        face = self._material()
        if self.opacity < 1:
            far = self._pip_mask(7 - value, scale=0.88, shift=far_shift)
            face = mix(face, self._ink, far * (1 - self.opacity))
        if self.kind.printed and value <= 2:
            face = mix(face, GOLD, self._print(value))
        pips = self._picture() if value == self.kind.picture else self._pip_mask(value)
        face = mix(face, RED if value in self.kind.red else self._ink, pips)
        if self.kind.glints:
            offset, size = self._glint
            glints = self._pip_mask(value, shift=offset * self._radius, pip_scale=size)
            face = mix(face, (255, 255, 255), glints)
        return face, np.maximum(pips, self.opacity)

    def _centres(self, value):
        if value in self.kind.straight:
            reach = max(self._spacing * self._straight_reach, self._radius * 1.35)
            return [(0, -reach), (0, reach)] if value == 2 else self._column(0)
        if value == 6:
            across = self._spacing * self._six_width
            return self._column(-across) + self._column(across)
        u, v = self._spacing * self._slant, self._spacing
        corners = [(u, v), (-u, -v), (u, -v), (-u, v)]
        return corners[: value // 2 * 2] + [(0, 0)] * (value % 2)

    def _column(self, u):
        pitch = max(self._spacing, self._radius * 2.2)
        return [(u, -pitch), (u, 0), (u, pitch)]

    def _pip_mask(self, value, scale=1, shift=(0, 0), pip_scale=1):
        radius = (self._one_radius if value == 1 else self._radius) * scale * pip_scale
        mask = 0
        for u, v in np.array(self._centres(value)) * scale + shift:
            mask = mask + _disc(u, v, radius)
            if self.kind.ringed_pips:
                mask = mask - _disc(u, v, radius * 0.65) + _disc(u, v, radius * 0.4)
        return np.float32(np.clip(mask, 0, 1))

    def _material(self):
        rng, face = self._rng, np.full((SIDE, SIDE, 3), self.body, np.float32)
        match self.kind.material:
            case "marbled":
                swirls = np.sin(mottle(rng, 3, 4) * 3 + _U[..., None] * 2)
                return mix(face * 0.75, (235, 235, 235), 0.45 * np.clip(swirls, 0, 1))
            case "speckled":
                flecks = mottle(rng, 26, 26)
                return mix(face * (1 - 0.6 * (flecks < -0.8)), (220, 220, 220), 0.6 * (flecks > 1))
            case "wood":
                return face * (1 + 0.07 * mottle(rng, 22, 2))
            case "metal":
                return face * (1 + 0.17 * mottle(rng, 2, 2) + 0.03 * mottle(rng, 1, SIDE))
        return face

    def _print(self, value):
        """A serial number across the two, and a name above and below the one."""
        stamp = np.zeros((SIDE, SIDE), np.uint8)
        lines = {17: "GRAND", 55: "CASINO"} if value == 1 else {36: str(self._rng.integers(9999))}
        for baseline, text in lines.items():
            (width, _), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.4, 1)
            corner = ((SIDE - width) // 2, baseline)
            cv2.putText(stamp, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.4, 255, 1, cv2.LINE_AA)
        return stamp[..., None] / 255

    def _picture(self):
        """A star or a flower, of three to seven points."""
        points, depth = self._rng.integers(3, 8), self._rng.uniform(0.12, 0.25)
        return _disc(0, 0, 0.5 + depth * np.cos(points * np.arctan2(_V, _U)))
