"""A pinhole camera above the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from dicevision.arrays import Array


def turn(axis: tuple[float, float, float] | Array, angle: float) -> Array:
    """The matrix of a rotation by `angle` radians about `axis`."""
    return cv2.Rodrigues(unit(np.asarray(axis, np.float64)) * angle)[0]


def unit(vector: Array) -> Array:
    return np.asarray(vector / np.linalg.norm(vector))


@dataclass(frozen=True)
class View:
    eye: Array
    matrix: Array  # turns a direction from the eye into homogeneous pixel coordinates

    @classmethod
    def of(
        cls,
        width: int,
        height: int,
        *,
        die_pixels: float,
        distance: float,
        tilt: float = 0.0,
        aim: float = 1.0,
        roll: float = 0.0,
    ) -> "View":
        """A camera that shows the table's origin in the middle of its picture.

        It stands `tilt` radians off the vertical. With `aim` 1 it points at the origin; with 0
        it points straight down, and the picture is an off-centre part of a wider one.
        """
        eye = distance * np.array([0.0, -np.sin(tilt), np.cos(tilt)])
        axes = turn((0, 0, 1), roll) @ np.diag([1.0, -1.0, -1.0]) @ turn((1, 0, 0), -tilt * aim)
        x, y, depth = axes @ (np.array([0.0, 0.0, 1.0]) - eye)
        focal = die_pixels * depth
        lens = np.array(
            [
                [focal, 0, width / 2 - focal * x / depth],
                [0, focal, height / 2 - focal * y / depth],
                [0, 0, 1],
            ]
        )
        return cls(eye, lens @ axes)

    def project(self, points: Array) -> Array:
        """Pixel x, y of world points; the last axis holds the coordinates."""
        pixels = (points - self.eye) @ self.matrix.T
        return np.asarray(pixels[..., :2] / pixels[..., 2:])

    def point_at(self, x: float, y: float, z: float) -> Array:
        """The point at height `z` that the pixel shows."""
        ray = np.linalg.solve(self.matrix, [x, y, 1.0])
        return np.asarray(self.eye + ray * (z - self.eye[2]) / ray[2])
