"""Traces a die's rounded shape and lights it."""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np

from dicevision.arrays import Array, Image
from dicevision.render.die import Cube, Style
from dicevision.render.finish import finish
from dicevision.render.paint import blend, draw_patch
from dicevision.render.view import View, unit

_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_EDGE_ENDS = np.concatenate([_CORNERS * np.roll((1, 1, 0.5), shift) for shift in range(3)])
_TRACED_SIDE = 46  # smaller dice are traced at this size and shrunk, which smooths their edges


@dataclass(frozen=True)
class Lamp:
    toward: tuple[float, float, float] = (0.3, 0.4, 1.0)
    power: float = 0.5
    softness: float = 0.1  # blur of the shadow's edge, in die sides


@dataclass(frozen=True)
class Light:
    lamps: tuple[Lamp, ...] = (Lamp(),)
    ambient: float = 0.5

    @property
    def on_table(self) -> float:
        return self.ambient + sum(
            lamp.power * float(unit(np.array(lamp.toward))[2]) for lamp in self.lamps
        )


def draw_shadow(canvas: Image, view: View, cube: Cube, light: Light) -> None:
    size = cube.top_face(view)[2]
    reach = np.linalg.norm(_EDGE_ENDS[0])
    points = cube.to_world(_EDGE_ENDS * min(1, cube.style.corner_reach / reach))
    tint = np.array(cube.style.body) * cube.style.clearness * 0.7
    for lamp in light.lamps:
        toward = unit(np.array(lamp.toward))
        cast = points - points[:, 2:] * toward / toward[2]
        darkness = 1 - np.sqrt(1 - lamp.power * toward[2] / light.on_table)
        draw_patch(canvas, view.project(cast), tint, darkness, lamp.softness * size)
    beneath = view.project(points * (1, 1, 0))
    draw_patch(canvas, beneath, tint, 0.4 * light.ambient / light.on_table, 0.12 * size)


def draw_die(
    canvas: Image, view: View, cube: Cube, light: Light, smear: Array | None = None
) -> tuple[int, int, Array]:
    """Paint the die. Returns left, top and the mask, 0 to 1, of the pixels that it covers.

    `smear` is how many pixels it moves, in x and y, while the shutter is open.
    """
    corners = view.project(cube.to_world(_CORNERS))
    left, top = (int(edge) for edge in np.floor(corners.min(axis=0)))
    width, height = (int(span) for span in np.ceil(corners.max(axis=0)) - (left, top) + 1)
    zoom = max(1.2, _TRACED_SIDE / cube.top_face(view)[2])
    columns, rows = round(width * zoom), round(height * zoom)
    x = left - 0.5 + (np.arange(columns, dtype=np.float32) + 0.5) * (width / columns)
    y = top - 0.5 + (np.arange(rows, dtype=np.float32) + 0.5) * (height / rows)

    # From here on everything is in the die's own frame, as arrays of 3 x pixels.
    to_ray = (cube.rotation.T @ np.linalg.inv(view.matrix)).astype(np.float32)[:, :, None, None]
    rays = (to_ray[:, 0] * x + to_ray[:, 1] * y[:, None] + to_ray[:, 2]).reshape(3, -1)
    rays /= _length(rays)
    eye = (cube.rotation.T @ (view.eye - cube.centre) * 2 / cube.side).astype(np.float32)
    hits, rays, points, normals = _trace(eye[:, None], rays, cube.style)
    colour, pip = finish(cube, rays, points, normals)
    normals /= _length(normals)

    layer = np.zeros((4, rows * columns), np.float32)
    layer[:3, hits] = _lit(cube, light, colour, pip, rays, points, normals) * 255
    layer[3, hits] = 1 - cube.style.transparency * cube.style.clearness * (1 - pip)
    traced = cv2.merge(list(layer.reshape(4, rows, columns)))
    shrunk = cv2.GaussianBlur(traced, (3, 3), 0.45 * zoom)
    shrunk = cv2.resize(shrunk, (width, height))
    if smear is not None and (reach := int(np.abs(smear).max() / 2)):
        streak = np.zeros((reach * 2 + 1,) * 2, np.float32)
        ends = (reach + np.outer((-0.5, 0.5), smear)).astype(int).tolist()
        cv2.line(streak, ends[0], ends[1], (1,))
        shrunk = cv2.copyMakeBorder(shrunk, reach, reach, reach, reach, cv2.BORDER_CONSTANT)
        shrunk = cv2.filter2D(shrunk, -1, streak / streak.sum(), borderType=cv2.BORDER_CONSTANT)
        left, top = left - reach, top - reach
    cover = cv2.extractChannel(shrunk, 3)
    blend(canvas, left, top, cover, cv2.cvtColor(shrunk, cv2.COLOR_BGRA2BGR))
    return left, top, cover


def _dot(a: Array, b: Array) -> Array:
    return np.asarray(a[0] * b[0] + a[1] * b[1] + a[2] * b[2])


def _length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(_dot(vectors, vectors)) + np.float32(1e-9))


def _trace(eye: Array, rays: Array, style: Style) -> tuple[Array, Array, Array, Array]:
    """Which rays hit the die, and for those the ray, the point and its normal."""
    inverse = 1 / (rays + np.float32(1e-9))
    middle, half = -eye * inverse, np.abs(inverse)
    closest = -_dot(eye, rays)
    aside = eye + rays * closest
    chord = np.sqrt(np.maximum(style.corner_reach**2 - _dot(aside, aside), 0))
    enters = np.maximum((middle - half).max(axis=0), closest - chord)
    leaves = np.minimum((middle + half).min(axis=0), closest + chord)
    hits = np.flatnonzero(enters < leaves)
    rays = rays.take(hits, axis=1)
    points = eye + rays * enters[hits]

    # That was a sharp cube cut by a ball. A few steps further reach the rounded edges.
    core = 1 - style.edge_radius
    for _ in range(4):
        outward = points - points.clip(-core, core)
        gap = _length(outward) - style.edge_radius
        points = points + rays * np.maximum(gap, 0) * 1.3
    reach = _length(points)
    on_ball = np.clip((reach - style.corner_reach) * 25 + 1, 0, 1)
    normals = outward / _length(outward) * (1 - on_ball) + points / reach * on_ball
    near = np.flatnonzero(gap < 0.025)
    rays, points, normals = (each.take(near, axis=1) for each in (rays, points, normals))
    return hits[near], rays, points, normals


def _lit(
    cube: Cube, light: Light, colour: Array, pip: Array, rays: Array, points: Array, normals: Array
) -> Array:
    style = cube.style
    up = cube.rotation[2].astype(np.float32)
    facing = _dot(rays, normals)
    mirrored = rays - 2 * facing * normals
    diffuse = light.ambient * (0.7 + 0.3 * _dot(up, normals)) * (0.8 + 0.2 * _dot(up, points))
    shine = style.gloss * light.ambient * (0.015 + 0.25 * (1 + np.minimum(facing, 0)) ** 4)
    for lamp in light.lamps:
        toward = (unit(np.array(lamp.toward)) @ cube.rotation).astype(np.float32)
        diffuse += lamp.power * np.maximum(_dot(toward, normals), 0)
        glint = np.exp(np.maximum((_dot(toward, mirrored) - 1) * style.shininess, -20))
        shine += lamp.power * style.gloss * glint
        if style.pip_metal:
            sheen = 3 * np.exp((_dot(toward, mirrored) - 1) * 5) - 0.5
            diffuse += pip * style.pip_metal * lamp.power * sheen
    linear = (colour * colour * diffuse + shine) / light.on_table
    return np.asarray(np.sqrt(linear.clip(0, 1)))
