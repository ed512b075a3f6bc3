"""The network's two operations on whole boards, [board, y, x, channel]: in PyTorch, and for a CPU in `kernels/`.

Each reads some channels of x through relu(x + bias), and hands x back for its next reader. The gradients of all its
readers are then summed in place, which on a CPU is a good part of the speed.
"""

import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

Gradients = tuple[Tensor | None, ...]


class Summary(NamedTuple):
    means: Tensor
    maxima: Tensor
    points: Tensor


class Layers:
    def convolve(
        self, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Convolves x's first channels with filters of [3, 3, input, output], and adds the residual."""
        active = (x[..., : bias.shape[1]] + bias[:, None, None]).relu().permute(0, 3, 1, 2)
        y = functional.conv2d(active, filters.permute(3, 2, 0, 1), padding=1).permute(0, 2, 3, 1)
        return y if residual is None else y + residual, x

    def summarise(self, x: Tensor, first: int, bias: Tensor, weights: Tensor | None = None) -> tuple[Summary, Tensor]:
        """Pools x's channels from `first` on, and with weights also gives each point a sum of them."""
        active = (x[..., first : first + bias.shape[1]] + bias[:, None, None]).relu().flatten(1, 2)
        points = x.new_empty(0) if weights is None else (active @ weights).flatten(1)
        return Summary(active.mean(1), active.max(1).values, points), x


class NativeLayers(Layers):
    """Unless `exact`, products are in bfloat16 on a CPU that has it."""

    def __init__(self, *, exact: bool) -> None:
        self.library = compile_kernels(exact=exact)

    def convolve(
        self, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        apply: Callable[..., tuple[Tensor, Tensor]] = Convolve.apply
        return apply(self, x, bias.contiguous(), filters.contiguous(), residual)

    def summarise(self, x: Tensor, first: int, bias: Tensor, weights: Tensor | None = None) -> tuple[Summary, Tensor]:
        apply: Callable[..., tuple[Tensor, Tensor, Tensor, Tensor]] = Summarise.apply
        means, maxima, points, x = apply(self, x, first, bias.contiguous(), weights)
        return Summary(means, maxima, points), x

    def call(self, name: str, x: Tensor, channels: tuple[int, int], *tensors: Tensor | None) -> None:
        if any(count % 16 for count in (x.shape[3], *channels)):
            raise ValueError("channels must come in multiples of 16")
        dense = [None if tensor is None else tensor.contiguous() for tensor in (x, *tensors)]
        pointers = [ctypes.c_void_p(None if tensor is None else tensor.data_ptr()) for tensor in dense]
        if getattr(self.library, name)(x.shape[0], x.shape[1], x.shape[3], *channels, *pointers):
            raise MemoryError(f"no scratch space for {name}")


@functools.cache
def compile_kernels(*, exact: bool) -> ctypes.CDLL:
    sources = sorted(Path(__file__).with_name("kernels").glob("*.c"))
    flags = ["-O3", "-march=native", "-fno-strict-aliasing", "-fno-signed-zeros", "-ffinite-math-only"]
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/kernels.so"
        subprocess.run(["cc", *flags, *["-DEXACT"] * exact, "-shared", "-fPIC", *sources, "-o", built], check=True)
        return ctypes.CDLL(built)


class Convolve(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, native: NativeLayers, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        ctx.native = native
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(x, bias, filters)
        y = x.new_empty(*x.shape[:3], filters.shape[3])
        native.call("convolve", x, (filters.shape[2], filters.shape[3]), bias, filters, residual, y)
        return y, x

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor | None) -> Gradients:
        (x, bias, filters), (dy, later) = ctx.saved_tensors, gradients
        inputs, outputs = filters.shape[2:]
        dx = later = None if later is None else later.contiguous()
        if later is None and any(ctx.needs_input_grad[1:3]):
            dx = x.new_empty(x.shape)
            dx[..., inputs:] = 0
        dbias, dmirrored = torch.zeros_like(bias), x.new_empty(3, 3, outputs, inputs)
        mirrored = filters.flip(0, 1).mT
        ctx.native.call("convolve_back", x, (inputs, outputs), bias, mirrored, dy, later, dx, dbias, dmirrored)
        return None, dx, dbias, dmirrored.flip(0, 1).mT, dy if ctx.needs_input_grad[4] else None


class Summarise(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, native: NativeLayers, x: Tensor, first: int, bias: Tensor, weights: Tensor | None
    ) -> tuple[Tensor, ...]:
        ctx.native, ctx.channels = native, (first, bias.shape[1])
        means, maxima = torch.empty_like(bias), torch.empty_like(bias)
        points = x.new_empty(0 if weights is None else (len(x), x.shape[1] ** 2))
        native.call("summarise", x, ctx.channels, bias, weights, means, maxima, points)
        ctx.save_for_backward(x, bias, weights, maxima)
        return means, maxima, points, x

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Gradients:
        x, bias, weights, maxima = ctx.saved_tensors
        dx, dbias = gradients[3].contiguous(), torch.zeros_like(bias)
        dweights = None if weights is None else torch.zeros_like(weights)
        ctx.native.call("summarise_back", x, ctx.channels, bias, weights, maxima, *gradients[:3], dx, dbias, dweights)
        return None, dx, None, dbias, dweights
