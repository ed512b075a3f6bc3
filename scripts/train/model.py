"""The embedded network's architecture: KataGo's version 8, with biases in place of batch normalisation."""

from typing import NamedTuple

import torch
from layers import Layers, Summary
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
PADDED_PLANES = 32
GLOBALS = 19
POOLED = 16
HEAD = 16
VALUE = 32
HIDDEN = 64
METADATA = 192
ENCODED = 16
# The metadata has an input for each rank from 9 dan to 25 kyu, which is 1 if the mover is no stronger.
FIRST_RANK_INPUT = 6
RANKS = 34
# Above 3 dan there are too few games, so all those ranks count as one.
TOP_RANK = 7


class Outputs(NamedTuple):
    policy: Tensor
    outcome: Tensor
    score: Tensor
    ownership: Tensor


def weights(*shape: int, gain: float = 1.0) -> nn.Parameter:
    """Random weights with the outputs last, as in the file."""
    values = torch.randn(shape)
    return nn.Parameter(values * gain * (shape[-1] / values.numel()) ** 0.5)


def zeros(channels: int) -> nn.Parameter:
    return nn.Parameter(torch.zeros(channels))


def pool(summary: Summary, side: int, *, for_value: bool = False) -> Tensor:
    size_term = (side - 14) / 10
    third = summary.means * (size_term**2 - 0.1) if for_value else summary.maxima
    return torch.cat([summary.means, summary.means * size_term, third], 1)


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
            self.pool_weights = weights(3 * pooled, width - pooled, gain=0.3)

    def forward(self, layers: Layers, trunk: Tensor, offset: Tensor) -> Tensor:
        x, trunk = layers.convolve(trunk, offset + self.entry, self.first)
        bias = self.middle.expand(len(x), -1)
        if self.pooled:
            summary, x = layers.summarise(x, len(self.middle), self.pool_bias.expand(len(x), -1))
            bias = bias + pool(summary, x.shape[1]) @ self.pool_weights
        return layers.convolve(x, bias, self.last, trunk)[0]


class Network(nn.Module):
    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.stem = weights(3, 3, PLANES, width, gain=2.0)
        self.globals = weights(GLOBALS, width, gain=0.5)
        self.blocks = nn.ModuleList(Block(width, POOLED if i and i % 2 == 0 else 0) for i in range(blocks))
        self.tip = zeros(width)
        self.policy_first = weights(width, HEAD)
        self.policy_pooled = weights(width, HEAD)
        self.policy_pool_bias = zeros(HEAD)
        self.policy_pool_weights = weights(3 * HEAD, HEAD, gain=0.3)
        self.policy_bias = zeros(HEAD)
        self.policy_points = weights(HEAD, 1, gain=0.5)
        self.policy_pass = weights(3 * HEAD, 1, gain=0.1)
        self.value_first = weights(width, VALUE)
        self.value_bias = zeros(VALUE)
        self.hidden = weights(3 * VALUE, HIDDEN, gain=1.4)
        self.hidden_bias = zeros(HIDDEN)
        self.outcome = weights(HIDDEN, 3, gain=0.3)
        self.outcome_bias = zeros(3)
        self.score = weights(HIDDEN, 4, gain=0.3)
        self.score_bias = zeros(4)
        self.ownership = weights(VALUE, 1, gain=0.3)

    def forward(self, layers: Layers, planes: Tensor, inputs: Tensor, metadata: Tensor | float = 0) -> Outputs:
        """`planes` is [board, y, x, PADDED_PLANES]. `metadata` is what a human-style network's encoder gives."""
        boards, side = planes.shape[:2]
        stem = functional.pad(self.stem, (0, 0, 0, PADDED_PLANES - PLANES))
        trunk = layers.convolve(planes, planes.new_zeros(boards, PADDED_PLANES), stem)[0]
        # What the global inputs add to every point of the trunk is left to each reader's bias.
        offset = inputs @ self.globals + metadata
        for block in self.blocks:
            trunk = block(layers, trunk, offset)

        # The heads' first layers are the centre of one 3x3 convolution, which is faster than PyTorch's products.
        firsts = torch.cat([self.policy_pooled, self.policy_first, self.value_first], 1)
        heads = layers.convolve(trunk, offset + self.tip, functional.pad(firsts[None, None], [0] * 4 + [1] * 4))[0]
        summary, heads = layers.summarise(heads, 0, self.policy_pool_bias.expand(boards, -1))
        pooled = pool(summary, side)
        bias = pooled @ self.policy_pool_weights + self.policy_bias
        policy, heads = layers.summarise(heads, HEAD, bias, self.policy_points)
        value = layers.summarise(heads, 2 * HEAD, self.value_bias.expand(boards, -1), self.ownership)[0]
        hidden = (pool(value, side, for_value=True) @ self.hidden + self.hidden_bias).relu()
        return Outputs(
            policy=torch.cat([policy.points, pooled @ self.policy_pass], 1),
            outcome=hidden @ self.outcome + self.outcome_bias,
            score=hidden @ self.score + self.score_bias,
            ownership=value.points,
        )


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
