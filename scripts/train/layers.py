"""The convolution of whole boards, [board, y, x, channel]: in PyTorch, and for a CPU in `kernels/`."""

import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from fusion import fused
from torch import Tensor
from torch.nn import functional

# The transform of a filter has 7x7 points.
WINOGRAD_POINTS = 49
# The kernels work on whole vectors of channels.
CHANNEL_MULTIPLE = 16
# From x, the bias and the residual, as in `Layers.convolve`.
Convolution = Callable[[Tensor, Tensor, Tensor | None], Tensor]


def convolve_plainly(x: Tensor, filters: Tensor) -> Tensor:
    """`filters` is [y, x, input, output]."""
    if filters.shape[:2] == (1, 1):
        return x @ filters[0, 0]
    # PyTorch wants the channels before the points.
    y = functional.conv2d(x.permute(0, 3, 1, 2), filters.permute(3, 2, 0, 1), padding="same")
    return y.permute(0, 2, 3, 1)


class Layers:
    """Convolutions in PyTorch, on any device."""

    # What the trunk is rounded to for the heads and the hints; None leaves it as it is.
    rounding: torch.dtype | None = None

    def convolve(self, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None = None) -> Tensor:
        """Convolves relu(x + bias) with 3x3 filters, and adds the residual.

        Each board has its own bias. Channels of x beyond the filters' inputs are ignored.
        """
        inputs = x[..., : bias.shape[1]]
        y = convolve_plainly((inputs + bias[:, None, None]).relu(), filters)
        return y if residual is None else y + residual

    def frozen(self, filters: Tensor) -> Convolution:
        """`convolve` for filters that never change, and without gradients."""
        return lambda x, bias, residual: self.convolve(x, bias, filters, residual)


@fused
def activated_in_bfloat16(points: Tensor, bias: Tensor) -> Tensor:
    return (points[..., : bias.shape[1]] + bias[:, None]).relu().bfloat16()


class GpuLayers(Layers):
    """Convolutions in bfloat16. They are direct, so the rounding is not magnified."""

    rounding = torch.bfloat16

    def convolve(self, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None = None) -> Tensor:
        inputs = activated_in_bfloat16(x.flatten(1, 2), bias.contiguous())
        y = convolve_plainly(inputs.view(*x.shape[:3], -1), filters.bfloat16())
        return y if residual is None else y + residual


class NativeLayers(Layers):
    """Convolutions in C, compiled for this CPU. Unless `exact`, they may round to 16 bits: see `kernels/operands.h`."""

    def __init__(self, *, exact: bool, compiler_flags: Sequence[str] = ()) -> None:
        defines = ["-DEXACT"] if exact else []
        self.library = compile_kernels(*defines, *compiler_flags)
        # MKL's products of floats are slow on AMD's CPUs, and those of bfloat16 do not go through it.
        self.rounding = torch.bfloat16 if self.library.is_bfloat16() else None

    def convolve(self, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None = None) -> Tensor:
        apply: Callable[..., Tensor] = Convolve.apply
        return apply(self, x, bias, filters, residual)

    def frozen(self, filters: Tensor) -> Convolution:
        inputs, outputs = filters.shape[2:]
        if inputs % CHANNEL_MULTIPLE or outputs % CHANNEL_MULTIPLE:
            return Layers().frozen(filters)
        weights = self.transformed(filters)

        def convolve(x: Tensor, bias: Tensor, residual: Tensor | None) -> Tensor:
            y = x.new_empty(*x.shape[:3], outputs)
            call(self.library.convolve, (*x.shape, inputs, outputs), x, bias, weights, residual, y)
            return y

        return convolve

    def transformed(self, filters: Tensor) -> Tensor:
        inputs, outputs = filters.shape[2:]
        # Each point has a matrix, and the unit that it was rounded to.
        weights = filters.new_empty(WINOGRAD_POINTS * (inputs * outputs + 1))
        call(self.library.transform_filters, (inputs, outputs), filters, weights)
        return weights


def mirrored(filters: Tensor) -> Tensor:
    """The filters of the backward convolution: turned by half a circle, with inputs and outputs swapped."""
    return filters.flip(0, 1).mT


def call(kernel: Callable[..., int], sizes: tuple[int, ...], *tensors: Tensor | None) -> None:
    dense = [None if tensor is None else tensor.contiguous() for tensor in tensors]
    pointers = [ctypes.c_void_p(None if tensor is None else tensor.data_ptr()) for tensor in dense]
    if kernel(*sizes, *pointers):
        raise MemoryError("no scratch space for a convolution")


@functools.cache
def compile_kernels(*more_flags: str) -> ctypes.CDLL:
    source = Path(__file__).with_name("kernels") / "winograd.c"
    flags = ["-O3", "-march=native", "-fno-strict-aliasing", "-fno-signed-zeros", "-ffinite-math-only"]
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/kernels.so"
        subprocess.run(["cc", *flags, *more_flags, "-shared", "-fPIC", source, "-o", built], check=True)
        return ctypes.CDLL(built)


class Convolve(torch.autograd.Function):
    """`NativeLayers.convolve`, with its gradients."""

    @staticmethod
    def forward(
        ctx: Any, native: NativeLayers, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None
    ) -> Tensor:
        if any(count % CHANNEL_MULTIPLE for count in (x.shape[3], *filters.shape[2:])):
            raise ValueError(f"channels must come in multiples of {CHANNEL_MULTIPLE}")
        ctx.native = native
        ctx.save_for_backward(x, bias, filters)
        return native.frozen(filters)(x, bias, residual)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (dy,) = gradients
        x, bias, filters = ctx.saved_tensors
        _, needs_dx, needs_dbias, _, needs_dresidual = ctx.needs_input_grad
        inputs, outputs = filters.shape[2:]
        dx = None
        weights = None
        if needs_dx or needs_dbias:
            weights = ctx.native.transformed(mirrored(filters))
            dx = x.new_empty(x.shape)
            dx[..., inputs:] = 0
        dbias = bias.new_zeros(bias.shape)
        dmirrored = x.new_empty(3, 3, outputs, inputs)
        sizes = (*x.shape, inputs, outputs)
        call(ctx.native.library.convolve_back, sizes, x, bias, weights, dy, dx, dbias, dmirrored)
        return None, dx, dbias, mirrored(dmirrored), dy if needs_dresidual else None
