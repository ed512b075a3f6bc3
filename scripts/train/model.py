"""The embedded network's architecture: KataGo's version 8, with biases in place of batch normalisation."""

from typing import NamedTuple

import torch
from convolution import convolve
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
PADDED_PLANES = 24
GLOBALS = 19
POOLED = 16
HEAD = 16
VALUE = 32
HIDDEN = 64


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


def pool(x: Tensor, *, for_value: bool = False) -> Tensor:
    size_term = (x.shape[1] - 14) / 10
    points = x.flatten(1, 2)
    mean = points.mean(1)
    third = mean * (size_term**2 - 0.1) if for_value else points.max(1).values
    return torch.cat([mean, mean * size_term, third], 1)


class Block(nn.Module):
    """A residual block. It starts as the identity, so one can be added to a trained network."""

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

    def forward(self, trunk: Tensor) -> Tensor:
        x = convolve(trunk, self.entry, self.first)
        bias: Tensor = self.middle
        if self.pooled:
            x, to_pool = torch.split(x, [len(self.middle), self.pooled], 3)
            bias = bias + pool((to_pool + self.pool_bias).relu()) @ self.pool_weights
        return convolve(x, bias, self.last, trunk)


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

    def forward(self, planes: Tensor, inputs: Tensor) -> Outputs:
        """`planes` is [board, y, x, PADDED_PLANES]."""
        stem = functional.pad(self.stem, (0, 0, 0, PADDED_PLANES - PLANES))
        trunk = convolve(planes, planes.new_zeros(PADDED_PLANES), stem) + (inputs @ self.globals)[:, None, None]
        for block in self.blocks:
            trunk = block(trunk)
        tip = (trunk + self.tip).relu_()

        pooled = pool(functional.linear(tip, self.policy_pooled.T, self.policy_pool_bias).relu_())
        offset = pooled @ self.policy_pool_weights + self.policy_bias
        points = (tip @ self.policy_first + offset[:, None, None]).relu_() @ self.policy_points
        value = functional.linear(tip, self.value_first.T, self.value_bias).relu_()
        hidden = (pool(value, for_value=True) @ self.hidden + self.hidden_bias).relu()
        return Outputs(
            policy=torch.cat([points.flatten(1), pooled @ self.policy_pass], 1),
            outcome=hidden @ self.outcome + self.outcome_bias,
            score=hidden @ self.score + self.score_bias,
            ownership=(value @ self.ownership).flatten(1),
        )
