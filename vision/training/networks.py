"""The two networks and their losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from dicevision import faces


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, width: int, kernel: int = 3) -> None:
        super().__init__()
        first, second = (_conv(width, width, kernel=kernel) for _ in range(2))
        self.branch = nn.Sequential(first, second[:2])

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu(x + self.branch(x))


def _halving() -> nn.Conv2d:
    """A fixed layer that gives each 2 x 2 block's brightness, its three slopes and its two hues.

    Raw pixels are so alike that a first layer learns slowly from them.
    """
    flat, step = torch.tensor([0.5, 0.5]), torch.tensor([1.0, -1.0])
    grey = torch.tensor([0.25, 0.45, 0.3])
    parts = [
        (grey, flat, flat),
        (grey * 2, flat, step),
        (grey * 2, step, flat),
        (grey, step, step),
        (torch.tensor([1.0, -1.0, 0.0]), flat, flat),
        (torch.tensor([0.0, -1.0, 1.0]), flat, flat),
    ]
    layer = nn.Conv2d(3, len(parts), 2, 2, bias=False)
    weights = torch.stack([torch.einsum("c,y,x->cyx", *part) for part in parts])
    layer.weight = nn.Parameter(weights, requires_grad=False)
    return layer


def _heat_loss(logits: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy that counts a cell by how wrong it is, since nearly all cells are easy."""
    plain = functional.binary_cross_entropy_with_logits(logits, target, reduction="none")
    return plain * (logits.sigmoid() - target).square()


class FinderNet(nn.Module):
    """It sees about 90 pixels. With a wider view it judged dice by their neighbours, and lost those
    that lie alone or on a checked cloth."""

    OUTPUTS = ("maps",)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _halving(), _conv(6, 24, 2, kernel=4), _conv(24, 32, 2), _Residual(32)
        )
        self.coarse = nn.Sequential(
            _conv(32, 128, 2),
            _Residual(128, kernel=1),
            _conv(128, 32, kernel=1),
            nn.Upsample(scale_factor=2),
        )
        last = nn.Conv2d(32, 16, 1)
        last.bias = nn.Parameter(torch.tensor([-4.0] * 4 + [0.0] * 12))
        self.head = nn.Sequential(_conv(32, 32), last)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        maps: Tensor = self.head(fine + self.coarse(fine))
        return maps

    def loss(self, pictures: Tensor, target: Tensor) -> Tensor:
        maps = functional.pixel_shuffle(self(pictures), 2)
        heat, counted = target[:, 0], target[:, 4]
        found = (_heat_loss(maps[:, 0], heat) * counted).sum()
        weight = heat * (heat > 0.3)
        error = (maps[:, 1:] - target[:, 1:4]).abs() * torch.tensor([0.3, 0.3, 1.5])[:, None, None]
        return (found + 0.5 * (error.sum(1) * weight).sum()) / weight.sum().clamp(min=1)


class FaceNet(nn.Module):
    OUTPUTS = ("facts", "pips")

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 24, 2, kernel=4), _conv(24, 24), _conv(24, 48, 2), _Residual(48)
        )
        self.coarse = nn.Sequential(_conv(48, 80, 2), _Residual(80))
        self.back = nn.Sequential(_conv(80, 48, kernel=1), nn.Upsample(scale_factor=2))
        last = nn.Conv2d(32, 4, 1)
        last.bias = nn.Parameter(torch.full((4,), -3.0))
        self.pips = nn.Sequential(_conv(48, 32, kernel=1), last)
        self.facts = nn.Sequential(
            _conv(80, 80, 2),
            nn.Flatten(),
            nn.Linear(80 * 9, 112, bias=False),
            nn.BatchNorm1d(112),
            nn.ReLU(),
            nn.Linear(112, faces.OUTPUTS),
        )

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        return self.facts(coarse), self.pips(fine + self.back(coarse))

    def loss(self, crops: Tensor, target: Tensor, pip_target: Tensor) -> Tensor:
        facts, pips = self(crops)
        # A face that cannot be read is a die of any value: its row allows all six.
        allowed = target[:, faces.CLASSES]
        chances = facts[:, faces.CLASSES].log_softmax(1)
        named = -(chances + (allowed - 1) * 1e4).logsumexp(1) - 0.004 * chances.mean(1)
        is_die, legible = 1 - allowed[:, 0], allowed.sum(1) == 1
        error = (facts - target).abs()
        placed = error[:, faces.SHIFT].sum(1) + error[:, faces.GROWTH]
        placed += error[:, faces.FOOT].sum(1)
        unreadable = functional.binary_cross_entropy_with_logits(
            facts[:, faces.UNREADABLE], target[:, faces.UNREADABLE], reduction="none"
        )
        mapped = _heat_loss(functional.pixel_shuffle(pips, 2)[:, 0], pip_target).sum((1, 2))
        total: Tensor = named + is_die * (placed + 0.4 * unreadable) + 0.25 * legible * mapped
        return total.mean()
