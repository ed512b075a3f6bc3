"""Muon for the hidden layers, AdamW for the rest, and a moving average of the weights.

Muon's step is the momentum with all its singular values brought near 1. Every changing number is a tensor, so that a
step can be captured as a graph.
"""

import copy

import torch
from torch import Tensor, nn

LONGEST_GRADIENT = 4.0
ADAM_SHARE_OF_RATE = 0.125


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


def is_hidden_layer(parameter: Tensor) -> bool:
    """The heads' count too: after a relu every input is positive, so Adam's steps add up and kill their units."""
    return parameter.dim() == 4 or (parameter.dim() > 1 and all(length % 16 == 0 for length in parameter.shape[-2:]))


def flat_gradient(loss: Tensor, module: nn.Module) -> Tensor:
    parts = torch.autograd.grad(loss, list(module.parameters()), materialize_grads=True)
    return torch.cat([part.flatten() for part in parts])


class Optimiser:
    def __init__(self, module: nn.Module, thresholds: list[nn.Parameter], memory: int) -> None:
        """`thresholds` are the biases before a relu. The average is over about `memory` steps."""
        self.module, self.thresholds, self.memory = module, thresholds, memory
        # An average of the recent weights is better than any one of them.
        self.average = copy.deepcopy(module).requires_grad_(False)
        self.filters: dict[torch.Size, list[nn.Parameter]] = {}
        for parameter in module.parameters():
            if is_hidden_layer(parameter):
                self.filters.setdefault(parameter.shape, []).append(parameter)
        self.momenta = [torch.zeros_like(torch.stack([*group])) for group in self.filters.values()]
        self.rest = [parameter for parameter in module.parameters() if not is_hidden_layer(parameter)]
        self.first_moments = self.rest[0].new_zeros(sum(parameter.numel() for parameter in self.rest))
        self.second_moments, self.steps = torch.zeros_like(self.first_moments), self.rest[0].new_zeros(())

    def state(self) -> list[Tensor]:
        """Everything that training changes, as the tensors themselves."""
        weights = [*self.module.state_dict().values(), *self.average.state_dict().values()]
        return [*weights, *self.momenta, self.first_moments, self.second_moments, self.steps]

    @torch.no_grad()
    def step(self, gradient: Tensor, rate: Tensor) -> Tensor:
        """Takes a `flat_gradient`, and returns its length."""
        length, parameters = gradient.square().sum().sqrt(), list(self.module.parameters())
        parts = (gradient * (LONGEST_GRADIENT / length).clamp(max=1)).split_with_sizes([p.numel() for p in parameters])
        gradients = dict(zip(parameters, parts, strict=True))
        self.steps += 1
        self.adam(torch.cat([gradients[parameter] for parameter in self.rest]), ADAM_SHARE_OF_RATE * rate)
        for group, momentum in zip(self.filters.values(), self.momenta, strict=True):
            self.muon(group, torch.stack([gradients[filters] for filters in group]).view_as(momentum), momentum, rate)
        # A unit that fired nowhere in the batch would never learn again, so its bias is raised until it does.
        for bias in self.thresholds:
            bias.add_((gradients[bias] == 0) * rate)
        share = (8 / (self.steps + 7)).clamp(min=1 / self.memory)
        for mean, parameter in zip(self.average.parameters(), parameters, strict=True):
            mean.lerp_(parameter, share)
        return length

    def adam(self, gradient: Tensor, rate: Tensor) -> None:
        first = self.first_moments.lerp_(gradient, 0.1) / (1 - 0.9**self.steps)
        second = self.second_moments.lerp_(gradient.square(), 0.01) / (1 - 0.99**self.steps)
        steps = (rate * first / (second.sqrt() + 1e-8)).split_with_sizes([p.numel() for p in self.rest])
        kept = 1 - 0.005 * rate
        for parameter, step in zip(self.rest, steps, strict=True):
            parameter.mul_(kept).sub_(step.view_as(parameter))

    @staticmethod
    def muon(group: list[nn.Parameter], gradients: Tensor, momentum: Tensor, rate: Tensor) -> None:
        ahead = gradients.lerp(momentum.lerp_(gradients, 0.05), 0.95)
        steps, kept = rate * orthogonalise(ahead.flatten(1, -2).mT).mT, 1 - 0.02 * rate
        for filters, step in zip(group, steps, strict=True):
            filters.mul_(kept).sub_(step.reshape(filters.shape))
