"""How the weights are stepped: AdamW for the last layers and the norms, and Muon for the rest."""

from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM, _DECAY = 0.92, 0.04


def _orthogonalised(matrix: Tensor) -> Tensor:
    """The wide matrix with all its singular values near 1, by Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        factor = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, factor, matrix, beta=3.4445)
    return matrix


class Optimiser:
    """PyTorch's own Muon takes no convolutions, and works in bfloat16, which most CPUs lack."""

    def __init__(self, net: nn.Module) -> None:
        layers = [each for each in net.modules() if isinstance(each, nn.Conv2d | nn.Linear)]
        unbiased = {layer.weight for layer in layers if layer.bias is None}  # all but the last
        learnt = [each for each in net.parameters() if each.requires_grad]
        self._inner = [each for each in learnt if each in unbiased]
        self._momenta = [torch.zeros_like(each) for each in self._inner]
        rest = [each for each in learnt if each not in unbiased]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0, fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weights, momentum in zip(self._inner, self._momenta, strict=True):
            assert weights.grad is not None
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            step = _orthogonalised(weights.grad.lerp(momentum, _MOMENTUM).flatten(1))
            # Scaled to the size of Adam's steps, so that one rate serves both.
            weights.mul_(1 - rate * _DECAY)
            weights.sub_(step.reshape(weights.shape), alpha=rate * 0.2 * step.shape[1] ** 0.5)

    def state(self) -> tuple[list[Tensor], dict[str, Any]]:
        return self._momenta, self._adam.state_dict()

    def restore(self, state: tuple[list[Tensor], dict[str, Any]]) -> None:
        self._momenta = state[0]
        self._adam.load_state_dict(state[1])
