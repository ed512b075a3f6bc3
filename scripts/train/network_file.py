"""Writes a Network as a KataGo file of version 15, and reads one that was written here."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from folding import folded, unfolded
from katago_file import MARKER
from model import FIRST_RANK_INPUT, GLOBALS, METADATA, PLANES, POOLED, RANKS, Block, Network, RankEncoder
from objective import MULTIPLIERS
from torch import Tensor
from torch.nn import functional

TIME_LEFT = 3


class Array(NamedTuple):
    """A line of text and the floats after it. Unless derived, the values are a view of a parameter."""

    name: str
    header: str
    values: Tensor


Items = Iterator[str | Tensor | Array]


def conv(name: str, weights: Tensor) -> Array:
    shape = weights.shape if weights.dim() == 4 else (1, 1, *weights.shape)
    return Array(name, f"{' '.join(map(str, shape))} 1 1", weights)


def matrix(name: str, weights: Tensor) -> Array:
    return Array(name, f"{weights[..., 0].numel()} {weights.shape[-1]}", weights)


def dense(name: str, weights: Tensor, bias: Tensor) -> Items:
    yield from (matrix(name, weights), Array(f"{name}.bias", str(len(bias)), bias))


def relu(name: str) -> str:
    return f"{name}.relu ACTIVATION_RELU"


def norm(name: str, bias: Tensor) -> Items:
    yield from (f"{name} {len(bias)} 1e-20 0 1", torch.zeros_like(bias), torch.ones_like(bias))
    yield from (Array(name, "", bias), relu(name))


def layout(name: str, net: Network, encoder: RankEncoder | None) -> Items:
    assert not net.counts
    width, multipliers = net.width, " ".join(f"{multiplier:g}" for multiplier in MULTIPLIERS)
    yield f"{name} 15 {PLANES} {GLOBALS} {multipliers} {int(encoder is not None)}{' 0' * 7}"
    yield f"trunk {len(net.blocks)} {width} {width} {width - POOLED} {POOLED} {POOLED}{' 0' * 6}"
    yield from (conv("stem", net.stem), matrix("globals", net.globals))
    if encoder:
        yield from metadata(encoder)
    for index, layers in enumerate(net.blocks):
        assert isinstance(layers, Block)
        yield from block(f"block{index}", layers)
    yield from norm("tip", net.tip)
    yield from policy_head(net)
    yield from value_head(net)


def metadata(encoder: RankEncoder) -> Items:
    yield f"metadata {METADATA}"
    yield from (*dense("metadata.first", encoder.first_matrix(), encoder.first_bias), relu("metadata.first"))
    yield from (*dense("metadata.second", encoder.second, encoder.second_bias), relu("metadata.second"))
    yield matrix("metadata.last", encoder.last)


def block(name: str, layers: Block) -> Items:
    regular = len(layers.middle)
    yield f"{'gpool_block' if layers.pooled else 'ordinary_block'} {name}"
    yield from norm(f"{name}.entry", layers.entry)
    yield conv(f"{name}.first", layers.first[..., :regular])
    if layers.pooled:
        yield conv(f"{name}.pooled", layers.first[..., regular:])
        yield from norm(f"{name}.pool", layers.pool_bias)
        yield matrix(f"{name}.offset", layers.pool_weights)
    yield from norm(f"{name}.middle", layers.middle)
    yield conv(f"{name}.last", layers.last)


def policy_head(net: Network) -> Items:
    head, channels = net.policy, len(net.policy.bias)
    yield from ("policy", conv("policy.first", head.first), conv("policy.pooled", head.pooled))
    yield from (*norm("policy.pool", head.pool_bias), matrix("policy.offset", head.pool_weights))
    yield from (*norm("policy.norm", head.bias), conv("policy.points", head.points.cumsum(1)))
    # The format has a hidden layer for the pass, which here only hands on its two logits.
    yield from dense("policy.hidden", functional.pad(head.passing.cumsum(2), (0, channels - 2)), torch.zeros(channels))
    yield from ("policy.hidden.identity ACTIVATION_IDENTITY", matrix("policy.pass", torch.eye(channels, 2)))


def value_head(net: Network) -> Items:
    head = net.value
    yield from ("value", conv("value.first", head.first), *norm("value.norm", head.bias))
    yield from (*dense("value.hidden", head.hidden, head.hidden_bias), relu("value.hidden"))
    yield from dense("value.outcome", head.outcome, head.outcome_bias)
    yield from dense("value.score", head.score, head.score_bias)
    yield conv("value.ownership", head.ownership)


def as_bytes(item: str | Tensor | Array) -> bytes:
    if isinstance(item, Array):
        return (as_bytes(f"{item.name} {item.header}") if item.header else b"") + as_bytes(item.values)
    return (item.encode() if isinstance(item, str) else MARKER + item.numpy(force=True).astype("<f4").tobytes()) + b"\n"


def write(net: Network, samples: int, path: Path, encoder: RankEncoder | None = None) -> None:
    name = f"go-gtp-{'human-' if encoder else ''}b{len(net.blocks)}c{net.width}-s{samples}"
    partial = path.with_suffix(".partial")
    partial.write_bytes(b"".join(map(as_bytes, layout(name, folded(net) if net.counts else net, encoder))))
    partial.replace(path)


def named_arrays(data: bytes) -> dict[str, Tensor]:
    """The last array after each line of text, flat but for its outputs. For a norm that is its bias."""
    arrays, at, name, shape = {}, 0, "", [0]
    while (marker := data.find(MARKER, at)) >= 0:
        if text := data[at:marker].strip():
            name, *numbers = text.splitlines()[-1].decode().split()
            shape = [int(number) for number in numbers[: {6: 4, 2: 2}.get(len(numbers), 1)]]
        values = np.frombuffer(data, "<f4", int(np.prod(shape)), marker + len(MARKER))
        arrays[name], at = torch.tensor(values).view(shape), marker + len(MARKER) + values.nbytes
    return arrays


def place(stored: Tensor, parameter: Tensor) -> None:
    """Puts weights in the corner of a parameter that may be larger. Their outputs read none of the new inputs."""
    if parameter.dim() == 1:
        parameter[: len(stored)] = stored
        return
    stored = stored.reshape(*parameter.shape[:-2], -1, stored.shape[-1])
    inputs, outputs = stored.shape[-2:]
    parameter[..., :outputs] = 0
    parameter[..., :inputs, :outputs] = stored


class Stored(NamedTuple):
    net: Network
    samples: int
    encoder: RankEncoder | None


@torch.no_grad()
def read(path: Path, least_width: int = 0) -> Stored:
    """A network that is read wider than it was written gives the same outputs."""
    data = path.read_bytes()
    header = re.match(rb"go-gtp-(human-)?b(\d+)c(\d+)-s(\d+) ", data)
    if not header:
        raise SystemExit(f"{path} was not written by this trainer")
    net, arrays = Network(int(header[2]), max(int(header[3]), least_width), counts=False), named_arrays(data)
    counts = len(arrays["value.norm"]) > len(Network(0, int(header[3]), counts=False).value.bias)
    if counts:
        net.value = folded(Network(0, net.width)).value
    encoder = RankEncoder(net.width) if header[1] else None
    for item in layout("", net, encoder):
        if isinstance(item, Array) and item.name not in ("policy.hidden", "policy.hidden.bias", "policy.pass"):
            place(arrays[item.name], item.values)
    # The rest were derived from the parameters. Version 8 has one policy, and no hidden layer for the pass.
    passing = arrays["policy.pass"]
    if "policy.hidden" in arrays:
        passing = arrays["policy.hidden"] @ passing
    else:
        # Nor was its time left ever taught, and what it says there would take a whole run to unlearn.
        net.value.score[:, TIME_LEFT] = net.value.score_bias[TIME_LEFT] = 0
    for stored, parameter in ((arrays["policy.points"], net.policy.points), (passing, net.policy.passing)):
        place(torch.stack([stored[..., 0], stored[..., -1] - stored[..., 0]], -1), parameter)
    if encoder:
        ranks = arrays["metadata.first"][FIRST_RANK_INPUT : FIRST_RANK_INPUT + RANKS]
        encoder.first.copy_(torch.linalg.lstsq(encoder.ramps, ranks).solution)
    return Stored(unfolded(net) if counts else net, int(header[4]), encoder)
