"""On a GPU, a small network's step is too quick for Python to keep up with, so it is captured as a graph."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import torch
from torch import Tensor


class Recording(NamedTuple):
    result: Tensor
    """Filled in by each replay."""
    replay: Callable[[], None]


# Records what a function does to tensors, without doing it.
Recorder = Callable[[Callable[[], Tensor]], Recording]


def cuda_recorder() -> Recorder:
    memory = torch.cuda.graph_pool_handle()

    def record(function: Callable[[], Tensor]) -> Recording:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, memory, torch.cuda.current_stream()):
            result = function()
        return Recording(result, graph.replay)

    return record


def graphs_on(device: torch.device) -> "Graphs":
    return Graphs(device, cuda_recorder() if device.type == "cuda" else None)


class Graphs:
    """Runs functions of tensors on a device: plainly the first time, as a warm-up, and then from a recording."""

    def __init__(self, device: torch.device, recorder: Recorder | None) -> None:
        self.device = device
        self.recorder = recorder
        # A recording always reads the same tensors, so each call's inputs are copied into these.
        self.inputs: dict[Hashable, list[Tensor]] = {}
        self.recordings: dict[Hashable, Recording] = {}

    def run(self, key: Hashable, function: Callable[..., Tensor], *inputs: Tensor) -> Tensor:
        """Calls with one key must do the same operations on inputs of the same shapes."""
        if not self.recorder:
            return function(*(tensor.to(self.device) for tensor in inputs))
        if key not in self.inputs:
            self.inputs[key] = [tensor.to(self.device, copy=True) for tensor in inputs]
            return function(*self.inputs[key])
        for held, tensor in zip(self.inputs[key], inputs, strict=True):
            # From pinned memory the copy waits in the GPU's queue, and Python goes on to draw the next batch.
            is_upload = held.is_cuda and tensor.is_cpu
            held.copy_(tensor.pin_memory() if is_upload else tensor, non_blocking=True)
        if key not in self.recordings:
            self.recordings[key] = self.recorder(lambda: function(*self.inputs[key]))
        recording = self.recordings[key]
        recording.replay()
        # The recordings share their memory, so the next one may overwrite this result.
        return recording.result.clone()
