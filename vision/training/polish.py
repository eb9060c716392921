"""The last stage of a run: small steps on new scenes, of which many are seen as a table sees."""

import pickle

import numpy as np
import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

from training import jobs
from training.album import Album
from training.courses import COURSES
from training.hard_scenes import hard_scene, overhead_scene

SHARDS = 12
_RATE = 1e-4


def render(run: jobs.Run, shard: int) -> None:
    path = run.polished / f"scenes-{shard}.pickle"
    if path.exists():
        return
    rng = np.random.default_rng([run.seed, run.rounds + 1, shard])
    special = {0: overhead_scene, 1: hard_scene}.get(shard % 6)
    scenes = [special(rng) if special else jobs.usual_scene(rng, n) for n in range(run.scenes)]
    jobs.mark_decoys(scenes, run.at(run.rounds))
    jobs.save(path, scenes)


def _fold_norms(net: nn.Module) -> None:
    """Fix each batch norm as it is in use, so that the new mix of scenes does not shift it."""
    for block in [each for each in net.eval().modules() if isinstance(each, nn.Sequential)]:
        match list(block):
            case [nn.Conv2d() as conv, nn.BatchNorm2d() as norm, *_]:
                block[0], block[1] = fuse_conv_bn_eval(conv, norm), nn.Identity()


def train(run: jobs.Run, name: str) -> None:
    path = run.polished / f"{name}.pickle"
    if path.exists():
        return
    course = COURSES[name]
    net = course.new_network()
    weights, *_ = pickle.loads((run.at(run.rounds) / path.name).read_bytes())
    net.load_state_dict(weights)
    _fold_norms(net)
    adam = torch.optim.Adam([each for each in net.parameters() if each.requires_grad], fused=True)
    rng = np.random.default_rng([run.seed, run.rounds + 1, *name.encode()])
    album, steps, losses = Album(rng, jobs.scenes_in(run.polished)), run.steps(course), []
    for step in range(steps):
        losses.append(course.mark(net, rng, album))
        progress = (step + 0.5) / steps
        adam.param_groups[0]["lr"] = _RATE * min(progress / 0.05, 1 - progress)
        adam.step()
    course.export(net, path.with_suffix(".onnx"))
    jobs.save(path, float(np.mean(losses)))
