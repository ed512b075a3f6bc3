"""The trunk's one operation. On a CPU it runs in winograd.c, which needs a quarter of PyTorch's multiplications."""

import ctypes
import functools
import math
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

POINTS = (0.0, 1.0, -1.0, 2.0, -2.0, 0.5)


@functools.cache
def library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/winograd.so"
        flags = ["-O3", "-march=native", "-fno-signed-zeros", "-ffinite-math-only", "-fno-trapping-math"]
        subprocess.run(
            ["cc", *flags, "-shared", "-fPIC", Path(__file__).with_name("winograd.c"), "-o", built], check=True
        )
        return ctypes.CDLL(built)


@functools.cache
def filter_transform() -> Tensor:
    """Maps the 9 taps of a filter to the 49 points of a tile."""
    rows = [[p**k / math.prod(p - other for other in POINTS if other != p) for k in range(3)] for p in POINTS]
    line = torch.tensor([*rows, [0.0, 0.0, 1.0]])
    return torch.kron(line, line)


def call(name: str, x: Tensor, outputs: int, *tensors: Tensor | None) -> None:
    pointers = [ctypes.c_void_p(None if tensor is None else tensor.data_ptr()) for tensor in (x, *tensors)]
    getattr(library(), name)(x.shape[0], x.shape[1], x.shape[3], outputs, *pointers)


class Winograd(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, bias: Tensor, weights: Tensor, residual: Tensor | None) -> Tensor:
        ctx.save_for_backward(x, bias, weights)
        y = x.new_empty(*x.shape[:3], weights.shape[2])
        call("forward", x, weights.shape[2], bias, weights, residual, y)
        return y

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        x, bias, weights = ctx.saved_tensors
        dy = gradients[0].contiguous()
        dx = torch.empty_like(x) if ctx.needs_input_grad[0] or ctx.needs_input_grad[1] else None
        dbias, dweights = torch.zeros_like(bias), torch.zeros_like(weights)
        call("backward", x, weights.shape[2], bias, weights.mT.contiguous(), dy, dx, dbias, dweights)
        return dx, dbias, dweights, dy if ctx.needs_input_grad[3] else None


def plain(x: Tensor, bias: Tensor, weights: Tensor, residual: Tensor | None = None) -> Tensor:
    active = (x + bias.expand(len(x), -1)[:, None, None]).relu()
    y = functional.conv2d(active.permute(0, 3, 1, 2), weights.permute(3, 2, 0, 1), padding=1).permute(0, 2, 3, 1)
    return y if residual is None else y + residual


def convolve(x: Tensor, bias: Tensor, weights: Tensor, residual: Tensor | None = None) -> Tensor:
    """conv(relu(x + bias)) + residual, for x of [board, y, x, channel] and weights of [3, 3, input, output]."""
    if x.device.type != "cpu" or weights.shape[2] % 8 or weights.shape[3] % 8:
        return plain(x, bias, weights, residual)
    tiled = (filter_transform() @ weights.reshape(9, -1)).view(49, *weights.shape[2:])
    residual = None if residual is None else residual.contiguous()
    apply: Callable[..., Tensor] = Winograd.apply
    return apply(x.contiguous(), bias.expand(len(x), -1).contiguous(), tiled, residual)
