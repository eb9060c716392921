"""Render crops and train the holding network on them, in about ten minutes on one core."""

import argparse
import warnings
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from tqdm import trange

from dicevision import holding
from dicevision.arrays import Array
from training.holding.crops import die_sprite, random_crop

_BATCH, _PASSES = 128, 16


def _network() -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs, stride in ((3, 16, 2), (16, 32, 2), (32, 32, 1), (32, 48, 2), (48, 64, 2)):
        layers += [nn.Conv2d(inputs, outputs, 3, stride, 1), nn.BatchNorm2d(outputs), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(576, 64), nn.ReLU(), nn.Linear(64, 1))


def render(rng: np.random.Generator, count: int) -> tuple[Array, Array]:
    """The crops, and for each whether its die is held."""
    sprites = [die_sprite(rng) for _ in range(count // 60 + 1)]
    crops, held = zip(*(random_crop(rng, sprites) for _ in trange(count)), strict=True)
    return np.array(crops), np.array(held, np.float32)


def train(rng: np.random.Generator, crops: Array, held: Array) -> nn.Sequential:
    net, steps = _network(), _PASSES * len(crops) // _BATCH
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps)
    for step in trange(steps):
        chosen = rng.integers(len(crops), size=_BATCH)
        turned = np.rot90(crops[chosen], step % 4, (1, 2))[:, :: 1 if step % 8 < 4 else -1]
        batch = torch.from_numpy(holding.as_input(turned))
        logits = net(batch.contiguous(memory_format=torch.channels_last))
        truth = torch.from_numpy(held[chosen])
        loss = nn.functional.binary_cross_entropy_with_logits(logits[:, 0], truth)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return net.eval()


def export(net: nn.Sequential, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    example = torch.zeros(1, 3, holding.CROP, holding.CROP)
    with warnings.catch_warnings():
        # The older exporter warns of its age, but OpenCV 4.10 is known to read what it writes.
        warnings.simplefilter("ignore")
        torch.onnx.export(net, (example,), path, opset_version=13, dynamo=False)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.holding", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/holding.onnx"))
    parser.add_argument("--crops", type=int, default=60_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    rng = np.random.default_rng(options.seed)
    export(train(rng, *render(rng, options.crops)), options.out)
    print(f"The network is in {options.out}.")


if __name__ == "__main__":
    main()
