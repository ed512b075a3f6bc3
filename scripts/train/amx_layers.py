"""The convolution on a CPU with Intel's AMX, which trains several times as fast. Boards stay in bfloat16."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from layers import Convolution, Layers, call, compile_kernels
from torch import Tensor

TILE_DEPTH = 32


def has_amx() -> bool:
    listing = Path("/proc/cpuinfo")
    return listing.exists() and "amx_bf16" in listing.read_text() and compile_kernels("amx.c").request_tiles() == 0


class AmxLayers(Layers):
    def convolve(self, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None = None) -> Tensor:
        apply: Callable[..., Tensor] = Convolve.apply
        return apply(x.bfloat16(), bias, filters, residual)

    def frozen(self, filters: Tensor) -> Convolution:
        inputs, outputs = filters.shape[2:]
        if inputs % 16 or outputs % 16:
            return Layers().frozen(filters)
        weights = packed(filters, inputs, outputs, mirrored=False)

        def convolve(x: Tensor, bias: Tensor, residual: Tensor | None) -> Tensor:
            y = torch.empty(*x.shape[:3], outputs, dtype=torch.bfloat16)
            added = None if residual is None else residual.bfloat16()
            sizes = (*x.shape, inputs, outputs)
            call(compile_kernels("amx.c").convolve, sizes, x.bfloat16(), bias.float(), weights, added, y)
            return y

        return convolve


def packed(filters: Tensor, inputs: int, outputs: int, *, mirrored: bool) -> Tensor:
    weights = torch.empty(outputs, 3, -(-3 * inputs // TILE_DEPTH), TILE_DEPTH, dtype=torch.bfloat16)
    call(compile_kernels("amx.c").pack_filters, (inputs, outputs, mirrored), filters, weights)
    return weights


class Convolve(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, bias: Tensor, filters: Tensor, residual: Tensor | None) -> Tensor:
        if any(count % 16 for count in filters.shape[2:]):
            raise ValueError("channels must come in multiples of 16")
        ctx.save_for_backward(x, bias.float(), filters)
        return AmxLayers().frozen(filters)(x, bias, residual)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (x, bias, filters), (dy,) = ctx.saved_tensors, gradients
        inputs, outputs = filters.shape[2:]
        dx = weights = None
        if any(ctx.needs_input_grad[:2]):
            dx, weights = x.new_empty(x.shape), packed(filters, outputs, inputs, mirrored=True)
            dx[..., inputs:] = 0
        dbias, dfilters = bias.new_zeros(bias.shape), filters.new_zeros(filters.shape)
        sizes = (*x.shape, inputs, outputs)
        call(compile_kernels("amx.c").convolve_back, sizes, x, bias, weights, dy, dx, dbias, dfilters)
        return dx, dbias, dfilters, dy if ctx.needs_input_grad[3] else None
