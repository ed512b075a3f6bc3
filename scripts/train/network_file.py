"""Writes a Network as a KataGo file, and reads one of version 8 that was written here.

A human-style network is written as version 15, the first that has a metadata encoder.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from model import GLOBALS, HEAD, METADATA, PLANES, POOLED, Block, Network, RankEncoder
from torch import Tensor
from torch.nn import functional

MARKER = b"@BIN@"
MULTIPLIERS = "20 20 20 20 40 0.25 30"
Items = Iterator[str | Tensor]


def conv(name: str, weights: Tensor) -> Items:
    shape = weights.shape if weights.dim() == 4 else (1, 1, *weights.shape)
    yield from (f"{name} {' '.join(map(str, shape))} 1 1", weights)


def matrix(name: str, weights: Tensor) -> Items:
    yield from (f"{name} {weights.shape[0]} {weights.shape[1]}", weights)


def dense(name: str, weights: Tensor, bias: Tensor) -> Items:
    yield from matrix(name, weights)
    yield from (f"{name}.bias {len(bias)}", bias)


class Layout:
    """The file's text and arrays in order. In version 8 the arrays are views of the parameters."""

    def __init__(self, net: Network, encoder: RankEncoder | None = None) -> None:
        self.net, self.encoder = net, encoder

    def relu(self, name: str) -> str:
        return f"{name}.relu ACTIVATION_RELU" if self.encoder else f"{name}.relu"

    def norm(self, name: str, bias: Tensor) -> Items:
        yield from (f"{name} {len(bias)} 1e-20 0 1", torch.zeros_like(bias), torch.ones_like(bias), bias)
        yield self.relu(name)

    def items(self, name: str) -> Items:
        net, width = self.net, self.net.width
        trunk = f"trunk {len(net.blocks)} {width} {width} {width - POOLED} {POOLED} {POOLED}"
        if self.encoder:
            yield from (f"{name} 15 {PLANES} {GLOBALS} {MULTIPLIERS} 1{' 0' * 7}", trunk + " 0" * 6)
        else:
            yield from (f"{name} 8 {PLANES} {GLOBALS}", trunk)
        yield from conv("stem", net.stem)
        yield from matrix("globals", net.globals)
        if self.encoder:
            yield from self.metadata(self.encoder)
        for index, layers in enumerate(net.blocks):
            assert isinstance(layers, Block)
            yield from self.block(f"block{index}", layers)
        yield from self.norm("tip", net.tip)
        yield from self.policy_head()
        yield from self.value_head()

    def metadata(self, encoder: RankEncoder) -> Items:
        yield f"metadata {METADATA}"
        yield from dense("metadata.first", encoder.first_matrix(), encoder.first_bias)
        yield self.relu("metadata.first")
        yield from dense("metadata.second", encoder.second, encoder.second_bias)
        yield self.relu("metadata.second")
        yield from matrix("metadata.last", encoder.last)

    def block(self, name: str, layers: Block) -> Items:
        regular = len(layers.middle)
        yield f"{'gpool_block' if layers.pooled else 'ordinary_block'} {name}"
        yield from self.norm(f"{name}.entry", layers.entry)
        yield from conv(f"{name}.first", layers.first[..., :regular])
        if layers.pooled:
            yield from conv(f"{name}.pooled", layers.first[..., regular:])
            yield from self.norm(f"{name}.pool", layers.pool_bias)
            yield from matrix(f"{name}.offset", layers.pool_weights)
        yield from self.norm(f"{name}.middle", layers.middle)
        yield from conv(f"{name}.last", layers.last)

    def policy_head(self) -> Items:
        net = self.net
        yield "policy"
        yield from conv("policy.first", net.policy_first)
        yield from conv("policy.pooled", net.policy_pooled)
        yield from self.norm("policy.pool", net.policy_pool_bias)
        yield from matrix("policy.offset", net.policy_pool_weights)
        yield from self.norm("policy.norm", net.policy_bias)
        if self.encoder:
            # Version 15 has a second policy, here the same as the first, and a hidden layer for the pass.
            yield from conv("policy.points", net.policy_points.expand(-1, 2))
            yield from dense("policy.hidden", functional.pad(net.policy_pass, (0, HEAD - 1)), torch.zeros(HEAD))
            yield "policy.hidden.identity ACTIVATION_IDENTITY"
            yield from matrix("policy.pass", torch.eye(HEAD, 1).expand(-1, 2))
        else:
            yield from conv("policy.points", net.policy_points)
            yield from matrix("policy.pass", net.policy_pass)

    def value_head(self) -> Items:
        net, score = self.net, (self.net.score, self.net.score_bias)
        yield "value"
        yield from conv("value.first", net.value_first)
        yield from self.norm("value.norm", net.value_bias)
        yield from dense("value.hidden", net.hidden, net.hidden_bias)
        yield self.relu("value.hidden")
        yield from dense("value.outcome", net.outcome, net.outcome_bias)
        yield from dense("value.score", *(functional.pad(part, (0, 2)) if self.encoder else part for part in score))
        yield from conv("value.ownership", net.ownership)


def write(net: Network, samples: int, path: Path, encoder: RankEncoder | None = None) -> None:
    name = f"go-gtp-{'human-' if encoder else ''}b{len(net.blocks)}c{net.width}-s{samples}"
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        for item in Layout(net, encoder).items(name):
            file.write(
                item.encode() if isinstance(item, str) else MARKER + item.numpy(force=True).astype("<f4").tobytes()
            )
            file.write(b"\n")
    partial.replace(path)


@torch.no_grad()
def read(path: Path) -> tuple[Network, int]:
    """The network, and the number of samples that it has been trained on."""
    data = path.read_bytes()
    header = data[: data.index(MARKER)].split()
    net, at = Network(int(header[5]), int(header[6])), 0
    for item in Layout(net).items(""):
        if isinstance(item, Tensor):
            at = data.index(MARKER, at) + len(MARKER)
            item.copy_(torch.tensor(np.frombuffer(data, "<f4", item.numel(), at)).view(item.shape))
            at += 4 * item.numel()
    return net, int(header[0].rpartition(b"-s")[2])
