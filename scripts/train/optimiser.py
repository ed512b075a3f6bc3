"""Muon for the convolutions: each step is the momentum with all its singular values brought near 1."""

from typing import Any

import torch
from torch import Tensor, nn


def orthogonalise(matrices: Tensor) -> Tensor:
    """Newton-Schulz iteration on a stack of wide matrices, with Keller Jordan's coefficients.

    Each round multiplies by a polynomial of the small Gram matrix, so only their product meets the wide one.
    """
    x: Tensor = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-12)
    gram, identity = x @ x.mT, torch.eye(x.shape[1], device=x.device)
    product = identity
    for _ in range(5):
        factor = torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315) + 3.4445 * identity
        product, gram = factor @ product, factor @ gram @ factor
    return product @ x


class Optimiser:
    def __init__(self, net: nn.Module) -> None:
        self.filters: dict[torch.Size, list[nn.Parameter]] = {}
        for parameter in net.parameters():
            if parameter.dim() == 4:
                self.filters.setdefault(parameter.shape, []).append(parameter)
        self.momenta = {shape: torch.zeros_like(torch.stack([*group])) for shape, group in self.filters.items()}
        rest = [parameter for parameter in net.parameters() if parameter.dim() != 4]
        self.biases = [parameter for parameter in rest if parameter.dim() == 1]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.005, fused=True)

    def state(self) -> dict[str, Any]:
        return {"momenta": list(self.momenta.values()), "adam": self.adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self.momenta = dict(zip(self.filters, state["momenta"], strict=True))
        self.adam.load_state_dict(state["adam"])

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = 0.25 * rate
        self.adam.step()
        # A unit that fired nowhere in the batch would never learn again, so its bias is raised until it does.
        for bias in self.biases:
            if bias.grad is not None:
                bias.add_(bias.grad == 0, alpha=rate)
        for shape, group in self.filters.items():
            gradients = torch.stack([parameter.grad for parameter in group if parameter.grad is not None])
            momentum = self.momenta[shape].lerp_(gradients, 0.05)
            steps = orthogonalise(gradients.lerp_(momentum, 0.95).flatten(1, 3).mT).mT
            for parameter, step in zip(group, steps, strict=True):
                parameter.mul_(1 - 0.02 * rate).sub_(step.reshape(shape), alpha=rate)
