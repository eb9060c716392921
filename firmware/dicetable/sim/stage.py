"""Renders the tray at any moment of a script."""

import bisect
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

import cv2
import numpy as np

from dicetable.sim.looks import TrayLook
from dicevision.arrays import Array, Image
from dicevision.frames import Frame
from dicevision.render.die import Cube
from dicevision.render.hand import draw_hand
from dicevision.render.paint import draw_patch
from dicevision.render.shading import draw_die, draw_shadow

_SHUTTER = 0.01
_T = TypeVar("_T")


class Timeline(Generic[_T]):
    """A value that changes over time. It is written in time order, and read in time order."""

    def __init__(self) -> None:
        self._steps: list[tuple[float, Callable[[float], _T | None]]] = []

    def set(self, start: float, value: _T | None) -> None:
        self._steps.append((start, lambda _: value))

    def move(
        self, start: float, seconds: float, path: Callable[[float], _T], end: _T | None
    ) -> None:
        """Follow `path` for `seconds`, and then stay at `end`. `path` takes a share from 0 to 1."""
        self._steps.append((start, lambda now: path((now - start) / seconds)))
        self.set(start + seconds, end)

    def at(self, now: float) -> _T | None:
        index = bisect.bisect_right(self._steps, now, key=lambda step: step[0])
        return self._steps[index - 1][1](now) if index else None


@dataclass(frozen=True)
class Hand:
    palm: Array  # on the table, x and y
    heading: float
    size: float
    skin: Array
    fingers: Array


class Fault(Enum):
    FREEZE = auto()
    DROP = auto()
    REPEAT = auto()  # sends frames from a few seconds ago


class Stage:
    """Holds a timeline for each die, the hand, the light and the camera, and renders frames."""

    def __init__(self, look: TrayLook, rng: np.random.Generator, dice: int) -> None:
        self.look, self._rng = look, rng
        self.dice = [Timeline[Cube]() for _ in range(dice)]
        self.hand = Timeline[Hand]()
        self.gain = Timeline[float]()
        self.overlay = Timeline[Callable[[Image], None]]()  # a passing shadow or a glow
        self.shake = Timeline[Array]()  # of the whole picture, in pixels
        self.fault = Timeline[Fault]()
        grain = rng.standard_normal(look.backdrop.size + 1_000_000, np.float32)
        self._grain = (grain * look.noise + 64.5).clip(0, 128).astype(np.uint8)
        self._resting: list[Cube] = []
        self._resting_picture = look.backdrop
        self._sent: deque[Image] = deque(maxlen=60)

    def frames(self, start: float, end: float, rate: float) -> Iterator[Frame]:
        """The frames that the camera sends in that time, faults and all."""
        for tick in range(int(np.ceil(start * rate)), int(np.ceil(end * rate))):
            now = tick / rate
            fault = self.fault.at(now) if self._sent else None
            if fault is None:
                self._sent.append(self.picture(now))
            if fault is not Fault.DROP:
                yield Frame(now, self._sent[0 if fault is Fault.REPEAT else -1])

    def picture(self, now: float) -> Image:
        canvas = self._with_dice(now)
        hand, overlay, shake = self.hand.at(now), self.overlay.at(now), self.shake.at(now)
        if hand or overlay:
            canvas = canvas.copy()
        if hand:
            self._draw_hand(canvas, hand)
        if overlay:
            overlay(canvas)
        if shake is not None:
            shift = np.column_stack([np.eye(2), shake])
            canvas = cv2.warpAffine(
                canvas, shift, canvas.shape[1::-1], borderMode=cv2.BORDER_REFLECT
            )
        grain = self._grain[self._rng.integers(1_000_000) :][: canvas.size].reshape(canvas.shape)
        return cv2.addWeighted(canvas, self.gain.at(now) or 1.0, grain, 1, -64)

    def _with_dice(self, now: float) -> Image:
        view, light = self.look.view, self.look.light
        resting, moving = [], []
        for timeline in self.dice:
            if cube := timeline.at(now):
                earlier = timeline.at(now - _SHUTTER) or cube
                if earlier is cube:
                    resting.append(cube)
                else:
                    moving.append((cube, view.project(cube.centre) - view.project(earlier.centre)))
        if list(map(id, resting)) != list(map(id, self._resting)):
            self._resting, self._resting_picture = resting, self.look.backdrop.copy()
            for cube in resting:
                draw_shadow(self._resting_picture, view, cube, light)
            for cube in sorted(resting, key=lambda cube: -np.linalg.norm(cube.centre - view.eye)):
                draw_die(self._resting_picture, view, cube, light)
        canvas = self._resting_picture.copy() if moving else self._resting_picture
        for cube, smear in moving:
            draw_shadow(canvas, view, cube, light)
            draw_die(canvas, view, cube, light, smear)
        return canvas

    def _draw_hand(self, canvas: Image, hand: Hand) -> None:
        palm = self.look.view.project(np.array([*hand.palm, 1.0]))
        scale = hand.size * self.look.die_pixels
        cast = palm - np.array(self.look.light.lamps[0].toward[:2]) * (1, -1) * scale * 2
        corners = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * scale * 2.2
        draw_patch(canvas, cast + corners, np.zeros(3), 0.25, scale * 0.3)
        draw_hand(canvas, palm, -hand.heading, scale, hand.skin, hand.fingers)
