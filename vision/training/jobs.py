"""The pieces of a training run. Each is seeded, takes one core, and ends by writing one file."""

import pickle
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import torch

from dicevision.finder import Finder
from training.album import Album
from training.courses import COURSES, Course
from training.hard_scenes import faint_scene, hard_scene
from training.optimiser import Optimiser
from training.scenes import Scene, random_scene
from training.truth import is_false

_SHARDS = 2  # files of new scenes in each round
_HARD_FROM = 0.4  # the share of the rounds after which each has a file of hard scenes too
_SCENES = 900  # in each file of a full round
_FAINT_EVERY = 8  # scenes


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int
    rounds: int
    share: float = 1.0  # of a full round's scenes and steps

    def at(self, number: int) -> Path:
        return self.folder / f"round-{number:02}"

    @property
    def polished(self) -> Path:
        return self.folder / "polished"

    @property
    def scenes(self) -> int:
        """How many there are in each file."""
        return max(3, round(_SCENES * self.share))

    def steps(self, course: Course) -> int:
        return max(1, round(course.steps * self.share))

    def shards(self, number: int) -> int:
        """Round 0 renders three rounds' worth, and the last renders nothing."""
        if number == 0:
            return 3 * _SHARDS
        return 0 if number == self.rounds else _SHARDS + (number >= _HARD_FROM * self.rounds)


def use_one_core() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)


def save(path: Path, data: object) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(data))
    partial.replace(path)


@cache
def _shard(path: Path) -> list[Scene]:
    scenes: list[Scene] = pickle.loads(path.read_bytes())
    return scenes


def scenes_in(*folders: Path) -> list[Scene]:
    shards = (shard for folder in folders for shard in sorted(folder.glob("scenes-*.pickle")))
    return [scene for shard in shards for scene in _shard(shard)]


def usual_scene(rng: np.random.Generator, index: int) -> Scene:
    """Crowded scenes teach most, but a finder that knows no others takes a lone die for clutter."""
    if index % _FAINT_EVERY == 1:
        return faint_scene(rng)
    return random_scene(rng, with_dice=index % 3 > 0, sparse=index % 3 == 1)


def mark_decoys(scenes: list[Scene], model: Path) -> None:
    """Note where this model's finder is fooled."""
    finder = Finder(model, faintest=0.17)  # easily, since each mistake is a lesson
    for scene in scenes:
        fooled = [spot for spot in finder.find(scene.picture()) if is_false(spot, scene.dice)]
        scene.decoys = fooled[:5] + scene.decoys[:1]


def render(run: Run, number: int, shard: int) -> None:
    """New scenes, each with the places where the last round's finder is fooled."""
    path = run.at(number) / f"scenes-{shard}.pickle"
    if path.exists():
        return
    rng = np.random.default_rng([run.seed, number, shard])
    is_hard = number > 0 and shard == _SHARDS
    scenes = [hard_scene(rng) if is_hard else usual_scene(rng, each) for each in range(run.scenes)]
    if number > 1:
        mark_decoys(scenes, run.at(number - 1))
    save(path, scenes)


def _learning_rate(progress: float) -> float:
    return 2.5e-3 * min(progress / 0.005 + 0.01, 1, (1 - progress) / 0.7 + 0.002)


def train(run: Run, number: int, name: str) -> None:
    """One more round for one network, on the scenes of all earlier rounds."""
    path = run.at(number) / f"{name}.pickle"
    if path.exists():
        return
    course = COURSES[name]
    torch.manual_seed(run.seed)
    net = course.new_network()
    optimiser = Optimiser(net)
    if number > 1:
        weights, moments, _ = pickle.loads((run.at(number - 1) / path.name).read_bytes())
        net.load_state_dict(weights)
        optimiser.restore(moments)
    rng = np.random.default_rng([run.seed, number, *name.encode()])
    steps, losses = run.steps(course), []
    album = Album(rng, scenes_in(*map(run.at, range(number))))
    for step in range(steps):
        losses.append(course.mark(net, rng, album))
        optimiser.step(_learning_rate((number - 1 + step / steps) / run.rounds))
    course.export(net, path.with_suffix(".onnx"))
    save(path, (net.state_dict(), optimiser.state(), float(np.mean(losses))))
