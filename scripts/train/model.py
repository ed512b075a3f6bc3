"""The embedded network's architecture: KataGo's, with biases in place of batch normalisation."""

import math
from itertools import pairwise
from typing import NamedTuple

import torch
from layers import Layers
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
PADDED_PLANES = 32
GLOBALS = 19
KOMI_INPUT = 5
# Of the komi among the inputs, and of the score among the outputs.
SCORE_UNIT = 20.0
# In a network that counts, this channel of the trunk holds the komi and nothing else.
KOMI_CHANNEL = 4
# Where the broken line that stands for tanh bends.
KNOTS = [0.4, 0.8, 1.2, 1.7, 2.4, 3.5]
GATES = 16
# How much of the score's gradient reaches the ownership through its sum. All of it would drown the ownership's own.
COUNT_GRADIENT = 0.25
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


def bends() -> list[float]:
    """How much the broken line's slope falls at each knot."""
    corners = [(0.0, 0.0), *((knot, math.tanh(knot)) for knot in KNOTS[:-1]), (KNOTS[-1], 1.0)]
    slopes = [(top - bottom) / (right - left) for (left, bottom), (right, top) in pairwise(corners)]
    return [before - after for before, after in pairwise([*slopes, 0.0])]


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

    def forward(self, layers: Layers, trunk: Tensor, offset: Tensor, writable: Tensor) -> Tensor:
        x = layers.convolve(trunk, offset + self.entry, self.first)
        bias = self.middle.expand(len(x), -1)
        if self.pooled:
            pooled = pool((x[..., -self.pooled :] + self.pool_bias).relu())
            bias = bias + pooled @ self.pool_weights.flatten(0, 1)
        return layers.convolve(x, bias, self.last * writable, trunk)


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

    def forward(self, tip: Tensor, komi: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = (projected(tip, self.first) + self.bias).relu()
        return *self.verdict(pool(x, for_value=True)), (x @ self.ownership).squeeze(2)

    def verdict(self, pooled: Tensor) -> tuple[Tensor, Tensor]:
        hidden = (pooled @ self.hidden.flatten(0, 1) + self.hidden_bias).relu()
        return hidden @ self.outcome + self.outcome_bias, hidden @ self.score + self.score_bias


class CountingHead(ValueHead):
    """A small network is much better at saying whose each point is than at adding them up, so this adds them for it.

    It is built of relus alone, so that `folding.py` can write it as a plain head.
    """

    def __init__(self, width: int, channels: int, hidden: int) -> None:
        super().__init__(width, channels, hidden)
        self.ownership = weights(width, 1, gain=0.3)
        # The first output corrects the count. Each of the others opens a gate, as the game grows surer.
        self.gates = weights(3, channels, GATES, gain=0.1)
        self.gate_bias = zeros(GATES)
        self.gate_weights = nn.Parameter(torch.full((GATES,), 0.2))

    def forward(self, tip: Tensor, komi: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pooled = pool((projected(tip, self.first) + self.bias).relu(), for_value=True)
        ownership = projected(tip, self.ownership).squeeze(2)
        parts = [bend * ownership.clamp(-knot, knot).sum(1) for knot, bend in zip(KNOTS, bends(), strict=True)]
        count = torch.stack(parts).sum(0) / SCORE_UNIT
        return *self.counted(pooled, count.detach().lerp(count, COUNT_GRADIENT) + komi), ownership

    def counted(self, pooled: Tensor, count: Tensor) -> tuple[Tensor, Tensor]:
        gates = pooled @ self.gates.flatten(0, 1) + self.gate_bias
        lead, openings = count[:, None] + gates[:, :1], functional.pad(gates[:, 1:], (1, 0))
        # An open gate passes the lead twice over, and a shut one not at all. The first passes it as it is.
        win = ((openings + lead).relu() - (openings - lead).relu()) @ self.gate_weights[:, None]
        outcome, score = self.verdict(pooled)
        outcome = outcome + functional.pad(torch.cat([win, -win], 1), (0, 1))
        return outcome, score + functional.pad(lead, (0, 5)) + functional.pad(lead, (2, 3))


class Network(nn.Module):
    writable: Tensor

    def __init__(self, blocks: int, width: int, *, counts: bool = True) -> None:
        super().__init__()
        self.width, self.counts = width, counts
        self.register_buffer("writable", (torch.arange(width) != KOMI_CHANNEL) | (not counts), persistent=False)
        self.stem = weights(3, 3, PLANES, width, gain=2.0)
        self.globals = weights(GLOBALS, width, gain=0.5)
        self.blocks = nn.ModuleList(Block(width, POOLED if i and i % 2 == 0 else 0) for i in range(blocks))
        self.tip = zeros(width)
        self.policy = PolicyHead(width, 16 if width <= 48 else 32)
        self.value = (CountingHead if counts else ValueHead)(width, *((32, 64) if width <= 48 else (48, 96)))

    def thresholds(self) -> list[nn.Parameter]:
        """The biases that come before a relu."""
        outputs = ("value.outcome_bias", "value.score_bias", "value.gate_bias", "value.gate_weights")
        return [bias for name, bias in self.named_parameters() if bias.dim() == 1 and name not in outputs]

    def forward(
        self, layers: Layers, planes: Tensor, inputs: Tensor, context: Tensor | float = 0
    ) -> tuple[Outputs, Trunks]:
        """`planes` is [board, y, x, PADDED_PLANES]. `context` is added to the trunk: it says whom to imitate."""
        stem = functional.pad(self.stem * self.writable, (0, 0, 0, PADDED_PLANES - PLANES))
        trunk = layers.convolve(planes, planes.new_zeros(len(planes), PADDED_PLANES), stem)
        # What the global inputs add to every point of the trunk is left to each reader's bias.
        komi = inputs[:, KOMI_INPUT]
        trunks = Trunks([], torch.where(self.writable, inputs @ self.globals + context, komi[:, None]))
        for block in self.blocks:
            trunk = block(layers, trunk, trunks.offset, self.writable)
            trunks.after.append(trunk)
        tip = trunk.flatten(1, 2) + ((trunks.offset + self.tip) * self.writable)[:, None].to(trunk.dtype)
        tip = tip.to(dtype=layers.rounding).relu()
        return Outputs(*self.policy(tip), *self.value(tip, komi)), trunks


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
