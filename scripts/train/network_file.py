"""Writes a Network as a KataGo file of version 8, and reads one that was written here."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from model import GLOBALS, PLANES, POOLED, Block, Network
from torch import Tensor

MARKER = b"@BIN@"
Items = Iterator[str | Tensor]


def conv(name: str, weights: Tensor) -> Items:
    shape = weights.shape if weights.dim() == 4 else (1, 1, *weights.shape)
    yield from (f"{name} {' '.join(map(str, shape))} 1 1", weights)


def matrix(name: str, weights: Tensor) -> Items:
    yield from (f"{name} {weights.shape[0]} {weights.shape[1]}", weights)


def dense(name: str, weights: Tensor, bias: Tensor) -> Items:
    yield from matrix(name, weights)
    yield from (f"{name}.bias {len(bias)}", bias)


def norm(name: str, bias: Tensor) -> Items:
    yield from (f"{name} {len(bias)} 1e-20 0 1", torch.zeros_like(bias), torch.ones_like(bias), bias, f"{name}.relu")


def block(name: str, layers: Block) -> Items:
    regular = len(layers.middle)
    yield f"{'gpool_block' if layers.pooled else 'ordinary_block'} {name}"
    yield from norm(f"{name}.entry", layers.entry)
    yield from conv(f"{name}.first", layers.first[..., :regular])
    if layers.pooled:
        yield from conv(f"{name}.pooled", layers.first[..., regular:])
        yield from norm(f"{name}.pool", layers.pool_bias)
        yield from matrix(f"{name}.offset", layers.pool_weights)
    yield from norm(f"{name}.middle", layers.middle)
    yield from conv(f"{name}.last", layers.last)


def layout(net: Network, name: str) -> Items:
    """The file's text and arrays in order. The arrays are views of the parameters."""
    width = net.width
    yield f"{name} 8 {PLANES} {GLOBALS}"
    yield f"trunk {len(net.blocks)} {width} {width} {width - POOLED} {POOLED} {POOLED}"
    yield from conv("stem", net.stem)
    yield from matrix("globals", net.globals)
    for index, layers in enumerate(net.blocks):
        assert isinstance(layers, Block)
        yield from block(f"block{index}", layers)
    yield from norm("tip", net.tip)
    yield "policy"
    yield from conv("policy.first", net.policy_first)
    yield from conv("policy.pooled", net.policy_pooled)
    yield from norm("policy.pool", net.policy_pool_bias)
    yield from matrix("policy.offset", net.policy_pool_weights)
    yield from norm("policy.norm", net.policy_bias)
    yield from conv("policy.points", net.policy_points)
    yield from matrix("policy.pass", net.policy_pass)
    yield "value"
    yield from conv("value.first", net.value_first)
    yield from norm("value.norm", net.value_bias)
    yield from dense("value.hidden", net.hidden, net.hidden_bias)
    yield "value.hidden.relu"
    yield from dense("value.outcome", net.outcome, net.outcome_bias)
    yield from dense("value.score", net.score, net.score_bias)
    yield from conv("value.ownership", net.ownership)


def write(net: Network, samples: int, path: Path) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        for item in layout(net, f"go-gtp-b{len(net.blocks)}c{net.width}-s{samples}"):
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
    for item in layout(net, ""):
        if isinstance(item, Tensor):
            at = data.index(MARKER, at) + len(MARKER)
            item.copy_(torch.tensor(np.frombuffer(data, "<f4", item.numel(), at)).view(item.shape))
            at += 4 * item.numel()
    return net, int(header[0].rpartition(b"-s")[2])
