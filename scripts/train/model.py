"""The embedded network's architecture: KataGo's, with biases in place of batch normalisation."""

from typing import NamedTuple

import torch
from layers import Layers
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
PADDED_PLANES = 32
GLOBALS = 19
POOLED = 16
METADATA = 192
ENCODED = 16
# The metadata has an input for each rank from 9 dan to 25 kyu, which is 1 if the mover is no stronger.
FIRST_RANK_INPUT = 6
RANKS = 34
# Above 3 dan there are too few games, so all those ranks count as one.
TOP_RANK = 7


class Outputs(NamedTuple):
    """Logits, as KataGo's format defines them."""

    policy: Tensor
    optimistic: Tensor
    outcome: Tensor
    score: Tensor
    ownership: Tensor


class Trunks(NamedTuple):
    """The trunk after each block. `offset` is still to be added to every point of a board."""

    after: list[Tensor]
    offset: Tensor


def weights(*shape: int, gain: float = 1.0) -> nn.Parameter:
    """Random weights with the outputs last, as in the file."""
    values = torch.randn(shape)
    return nn.Parameter(values * gain * (shape[-1] / values.numel()) ** 0.5)


def zeros(channels: int) -> nn.Parameter:
    return nn.Parameter(torch.zeros(channels))


def projected(trunk: Tensor, matrix: Tensor) -> Tensor:
    """The product is in the trunk's precision, and what follows it in floats."""
    return (trunk @ matrix.to(trunk.dtype)).float()


def pool(x: Tensor, *, for_value: bool = False) -> Tensor:
    """Three figures for each channel of each board."""
    points = x.flatten(1, -2)
    size_term, means = (points.shape[1] ** 0.5 - 14) / 10, points.mean(1)
    third = means * (size_term**2 - 0.1) if for_value else points.max(1).values
    return torch.cat([means, means * size_term, third], 1)


class Block(nn.Module):
    """A residual block, which starts as the identity."""

    def __init__(self, width: int, pooled: int) -> None:
        super().__init__()
        self.pooled = pooled
        self.entry = zeros(width)
        self.first = weights(3, 3, width, width, gain=1.4)
        self.middle = zeros(width - pooled)
        self.last = weights(3, 3, width - pooled, width, gain=0.0)
        if pooled:
            self.pool_bias = zeros(pooled)
            self.pool_weights = weights(3, pooled, width - pooled, gain=0.3)

    def forward(self, layers: Layers, trunk: Tensor, offset: Tensor) -> Tensor:
        x = layers.convolve(trunk, offset + self.entry, self.first)
        bias = self.middle.expand(len(x), -1)
        if self.pooled:
            pooled = pool((x[..., -self.pooled :] + self.pool_bias).relu())
            bias = bias + pooled @ self.pool_weights.flatten(0, 1)
        return layers.convolve(x, bias, self.last, trunk)


class PolicyHead(nn.Module):
    """The second output of `points` and `passing` is what the optimistic policy adds to the first."""

    def __init__(self, width: int, channels: int) -> None:
        super().__init__()
        self.first = weights(width, channels)
        self.pooled = weights(width, channels)
        self.pool_bias = zeros(channels)
        self.pool_weights = weights(3, channels, channels, gain=0.3)
        self.bias = zeros(channels)
        self.points = weights(channels, 2, gain=0.5)
        self.passing = weights(3, channels, 2, gain=0.1)
        self.points.data[:, 1] = self.passing.data[..., 1] = 0

    def forward(self, tip: Tensor) -> tuple[Tensor, Tensor]:
        pooled = pool((projected(tip, self.pooled) + self.pool_bias).relu())
        bias = pooled @ self.pool_weights.flatten(0, 1) + self.bias
        points = (projected(tip, self.first) + bias[:, None]).relu() @ self.points
        plain, optimism = torch.cat([points, (pooled @ self.passing.flatten(0, 1))[:, None]], 1).unbind(2)
        return plain, plain + optimism


class ValueHead(nn.Module):
    def __init__(self, width: int, channels: int, hidden: int) -> None:
        super().__init__()
        self.first = weights(width, channels)
        self.bias = zeros(channels)
        self.hidden = weights(3, channels, hidden, gain=1.4)
        self.hidden_bias = zeros(hidden)
        self.outcome = weights(hidden, 3, gain=0.3)
        self.outcome_bias = zeros(3)
        self.score = weights(hidden, 6, gain=0.3)
        self.score_bias = zeros(6)
        self.ownership = weights(channels, 1, gain=0.3)

    def forward(self, tip: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = (projected(tip, self.first) + self.bias).relu()
        hidden = (pool(x, for_value=True) @ self.hidden.flatten(0, 1) + self.hidden_bias).relu()
        outcome, score = hidden @ self.outcome + self.outcome_bias, hidden @ self.score + self.score_bias
        return outcome, score, (x @ self.ownership).squeeze(2)


class Network(nn.Module):
    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.stem = weights(3, 3, PLANES, width, gain=2.0)
        self.globals = weights(GLOBALS, width, gain=0.5)
        self.blocks = nn.ModuleList(Block(width, POOLED if i and i % 2 == 0 else 0) for i in range(blocks))
        self.tip = zeros(width)
        self.policy = PolicyHead(width, 16 if width <= 48 else 32)
        self.value = ValueHead(width, *((32, 64) if width <= 48 else (48, 96)))

    def thresholds(self) -> list[nn.Parameter]:
        """The biases that come before a relu."""
        outputs = ("value.outcome_bias", "value.score_bias")
        return [bias for name, bias in self.named_parameters() if bias.dim() == 1 and name not in outputs]

    def forward(
        self, layers: Layers, planes: Tensor, inputs: Tensor, context: Tensor | float = 0
    ) -> tuple[Outputs, Trunks]:
        """`planes` is [board, y, x, PADDED_PLANES]. `context` is added to the trunk: it says whom to imitate."""
        stem = functional.pad(self.stem, (0, 0, 0, PADDED_PLANES - PLANES))
        trunk = layers.convolve(planes, planes.new_zeros(len(planes), PADDED_PLANES), stem)
        # What the global inputs add to every point of the trunk is left to each reader's bias.
        trunks = Trunks([], inputs @ self.globals + context)
        for block in self.blocks:
            trunk = block(layers, trunk, trunks.offset)
            trunks.after.append(trunk)
        tip = trunk.flatten(1, 2) + (trunks.offset + self.tip)[:, None].to(trunk.dtype)
        tip = tip.to(dtype=layers.rounding).relu()
        return Outputs(*self.policy(tip), *self.value(tip)), trunks


class RankEncoder(nn.Module):
    """KataGo's metadata encoder, reading only the mover's rank. It starts by adding nothing."""

    ramps: Tensor

    def __init__(self, width: int, knots: int = 4) -> None:
        super().__init__()
        # Neighbouring ranks share their weights, so that a scarce one is not learnt from its few games alone.
        steps = torch.linspace(0, knots - 1, RANKS - TOP_RANK)[:, None]
        hats = (1 - (steps - torch.arange(knots)).abs()).clamp(min=0)
        self.register_buffer("ramps", functional.pad(2 * hats / hats.sum(0), (0, 0, TOP_RANK, 0)))
        self.first = weights(knots, ENCODED)
        self.first_bias = nn.Parameter(-self.first.detach().sum(0))
        self.second = weights(ENCODED, ENCODED, gain=1.4)
        self.second_bias = zeros(ENCODED)
        self.last = weights(ENCODED, width, gain=0.0)

    def first_matrix(self) -> Tensor:
        return functional.pad(self.ramps @ self.first, (0, 0, FIRST_RANK_INPUT, METADATA - FIRST_RANK_INPUT - RANKS))

    def forward(self, ranks: Tensor) -> Tensor:
        """A rank is 1 for 9 dan and 10 for 1 kyu."""
        inputs = (torch.arange(RANKS, device=ranks.device) < ranks[:, None]).float()
        hidden = (inputs @ self.ramps @ self.first + self.first_bias).relu()
        return (hidden @ self.second + self.second_bias).relu() @ self.last
