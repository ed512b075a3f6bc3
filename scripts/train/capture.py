"""On a GPU, a small network's step is too quick for Python to keep up with, so it is captured as a graph."""

from collections.abc import Callable, Hashable

import torch
from torch import Tensor

# Records what a function does to tensors, without doing it. Gives its result, and a function that does it.
Recorder = Callable[[Callable[[], Tensor]], tuple[Tensor, Callable[[], None]]]


def cuda_recorder() -> Recorder:
    memory = torch.cuda.graph_pool_handle()

    def record(function: Callable[[], Tensor]) -> tuple[Tensor, Callable[[], None]]:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, memory, torch.cuda.current_stream()):
            result = function()
        return result, graph.replay

    return record


class Graphs:
    """Runs functions of tensors on a device: plainly the first time, as a warm-up, and then from a recording."""

    def __init__(self, device: torch.device, recorder: Recorder | None) -> None:
        self.device, self.recorder = device, recorder
        self.inputs: dict[Hashable, list[Tensor]] = {}
        self.recordings: dict[Hashable, tuple[Tensor, Callable[[], None]]] = {}

    def run(self, key: Hashable, function: Callable[..., Tensor], *inputs: Tensor) -> Tensor:
        """Calls with one key must do the same operations on inputs of the same shapes."""
        if not self.recorder:
            return function(*(tensor.to(self.device) for tensor in inputs))
        if key not in self.inputs:
            self.inputs[key] = [tensor.to(self.device, copy=True) for tensor in inputs]
            return function(*self.inputs[key])
        for held, tensor in zip(self.inputs[key], inputs, strict=True):
            held.copy_(tensor)
        if key not in self.recordings:
            self.recordings[key] = self.recorder(lambda: function(*self.inputs[key]))
        result, replay = self.recordings[key]
        replay()
        # The recordings share their memory, so the next one may overwrite this result.
        return result.clone()
