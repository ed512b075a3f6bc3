"""On a GPU these networks are limited by memory, so each run of pointwise operations is compiled into one pass."""

import functools
from collections.abc import Callable
from typing import ParamSpec

import torch
from torch import Tensor

Arguments = ParamSpec("Arguments")


def fused(function: Callable[Arguments, Tensor]) -> Callable[Arguments, Tensor]:
    """Only the last axis of each tensor is fixed, so that one compilation serves boards of every size."""
    compiled = functools.cache(lambda: torch.compile(function, fullgraph=True))

    @functools.wraps(function)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Tensor:
        tensors = [argument for argument in args if isinstance(argument, Tensor)]
        if not tensors[0].is_cuda:
            return function(*args, **kwargs)
        for tensor in tensors:
            torch._dynamo.maybe_mark_dynamic(tensor, list(range(tensor.dim() - 1)))
            torch._dynamo.mark_static(tensor, tensor.dim() - 1)
        return compiled()(*args, **kwargs)

    return run
