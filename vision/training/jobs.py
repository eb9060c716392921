"""The pieces of a training run. Each is seeded, takes one core, and ends by writing one file."""

import pickle
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import torch

from dicevision import faces
from dicevision.arrays import Array
from dicevision.finder import Finder
from training.album import Album
from training.face_batches import face_batch
from training.finder_batches import WINDOW, finder_batch
from training.hard_scenes import faint_scene, hard_scene
from training.networks import FaceNet, FinderNet
from training.optimiser import Optimiser
from training.scenes import Scene, random_scene
from training.truth import is_false

_SHARDS = 2  # files of new scenes in each round
_HARD_FROM = 0.4  # the share of the rounds after which each has a file of hard scenes too
_SCENES = 900  # in each file
_FAINT_EVERY = 8  # scenes
# Where the processor has bfloat16, it saves a third of the time. Elsewhere it is very slow.
_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@dataclass(frozen=True)
class Course:
    network: type[FinderNet] | type[FaceNet]
    batch: Callable[[np.random.Generator, Album], tuple[Array, ...]]
    steps: int  # in each round
    input_side: int


COURSES = {
    "faces": Course(FaceNet, face_batch, 2200, faces.CROP),
    "finder": Course(FinderNet, finder_batch, 3400, WINDOW),
}


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int
    rounds: int
    share: float = 1.0  # of a full round's scenes and steps

    def at(self, number: int) -> Path:
        return self.folder / f"round-{number:02}"

    def shards(self, number: int) -> int:
        """Round 0 renders three rounds' worth, and the last renders nothing."""
        if number == 0:
            return 3 * _SHARDS
        return 0 if number == self.rounds else _SHARDS + (number >= _HARD_FROM * self.rounds)


def use_one_core() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)


def _save(path: Path, data: object) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(data))
    partial.replace(path)


@cache
def _shard(path: Path) -> list[Scene]:
    scenes: list[Scene] = pickle.loads(path.read_bytes())
    return scenes


def _scene(rng: np.random.Generator, index: int) -> Scene:
    """Crowded scenes teach most, but a finder that knows no others takes a lone die for clutter."""
    if index % _FAINT_EVERY == 1:
        return faint_scene(rng)
    return random_scene(rng, with_dice=index % 3 > 0, sparse=index % 3 == 1)


def render(run: Run, number: int, shard: int) -> None:
    """New scenes, each with the places where the last round's finder is fooled."""
    path = run.at(number) / f"scenes-{shard}.pickle"
    if path.exists():
        return
    rng = np.random.default_rng([run.seed, number, shard])
    count, is_hard = max(3, round(_SCENES * run.share)), number > 0 and shard == _SHARDS
    scenes = [hard_scene(rng) if is_hard else _scene(rng, index) for index in range(count)]
    if number > 1:
        # Set to be fooled easily, since each mistake is a lesson.
        finder = Finder(run.at(number - 1), faintest=0.17)
        for scene in scenes:
            fooled = [spot for spot in finder.find(scene.picture()) if is_false(spot, scene.dice)]
            scene.decoys = fooled[:5] + scene.decoys[:1]
    _save(path, scenes)


def _learning_rate(progress: float) -> float:
    return 2.5e-3 * min(progress / 0.005 + 0.01, 1, (1 - progress) / 0.7 + 0.002)


def train(run: Run, number: int, name: str) -> None:
    """One more round for one network, on the scenes of all earlier rounds."""
    path = run.at(number) / f"{name}.pickle"
    if path.exists():
        return
    course = COURSES[name]
    torch.manual_seed(run.seed)
    net = course.network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = Optimiser(net)
    if number > 1:
        weights, moments, _ = pickle.loads((run.at(number - 1) / path.name).read_bytes())
        net.load_state_dict(weights)
        optimiser.restore(moments)
    scenes = [
        scene
        for earlier in range(number)
        for shard in sorted(run.at(earlier).glob("scenes-*.pickle"))
        for scene in _shard(shard)
    ]
    rng = np.random.default_rng([run.seed, number, *name.encode()])
    steps, losses = max(1, round(course.steps * run.share)), []
    album = Album(rng, scenes)
    for step in range(steps):
        inputs, *answers = (torch.from_numpy(each) for each in course.batch(rng, album))
        with torch.autocast("cpu", enabled=_BFLOAT16):
            loss = net.loss(inputs.contiguous(memory_format=torch.channels_last), *answers)
        net.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 3.0)
        optimiser.step(_learning_rate((number - 1 + step / steps) / run.rounds))
        losses.append(loss.item())
    _export(net, course.input_side, path.with_suffix(".onnx"))
    _save(path, (net.state_dict(), optimiser.state(), float(np.mean(losses))))


def _export(net: FinderNet | FaceNet, side: int, path: Path) -> None:
    any_size = {"input": {2: "height", 3: "width"}} if isinstance(net, FinderNet) else None
    with warnings.catch_warnings():
        # The older exporter warns of its age, but OpenCV 4.10 is known to read what it writes.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            net.eval(),
            (torch.zeros(1, 3, side, side),),
            path,
            input_names=["input"],
            output_names=list(net.OUTPUTS),
            dynamic_axes=any_size,
            opset_version=13,
            dynamo=False,
        )
