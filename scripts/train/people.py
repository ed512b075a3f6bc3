"""Batches of people's moves, from the files that `go-gtp label-games` writes."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from data import is_held_out, point_orders
from label_file import LEGAL_BIT, Size
from model import GLOBALS, PADDED_PLANES, PLANES
from numpy.typing import NDArray
from torch import Tensor

PLAYED_BIT = 23
RANKS_A_BAND = 5


class Moves(NamedTuple):
    planes: Tensor
    inputs: Tensor
    ranks: Tensor
    legal: Tensor
    played: Tensor
    """An index of the policy, in which the pass is last."""
    win: Tensor
    lead: Tensor
    ownership: Tensor


class Examples:
    """Those of one board size."""

    def __init__(self, path: Path, seed: int) -> None:
        self.side = int(path.stem)
        self.area = self.side**2
        self.records = np.asarray(np.memmap(path, "<u4", "r")).reshape(-1, self.area + GLOBALS + 3)
        held_out = is_held_out(np.arange(len(self.records)))
        bands = self.records[:, -3].view("<f4").clip(5, 34).astype(int) // RANKS_A_BAND
        # One pass through the examples, in which those of scarce ranks tend to come first.
        waits = np.random.default_rng(seed).exponential(size=len(bands)) * np.bincount(bands)[bands] ** 0.5
        order = np.argsort(waits)
        self.order, self.held_out = order[~held_out[order]], order[held_out[order]]

    def keep(self, count: int, seed: int) -> None:
        """Narrows the examples to as many as a run will see, and mixes their ranks evenly."""
        self.order = np.random.default_rng(seed).permutation(self.order[:count])

    def batch(self, start: int, count: int, device: torch.device) -> Moves:
        return self.read(self.order.take(np.arange(start, start + count), mode="wrap"), start, device)

    def read(self, indices: NDArray[np.int64], seed: int, device: torch.device) -> Moves:
        """Shows each example under a random symmetry."""
        records, symmetries = self.records[indices], np.random.default_rng(seed).integers(8, size=len(indices))
        words = np.take_along_axis(records[:, : self.area], point_orders(Size(self.side, self.side))[symmetries], 1)
        octets = words.view(np.uint8).reshape(len(words), self.area, 4)
        bits = np.unpackbits(octets, 2, bitorder="little")
        legal = np.pad(bits[..., LEGAL_BIT], ((0, 0), (0, 1)), constant_values=1).astype(bool)
        played = np.pad(bits[..., PLAYED_BIT], ((0, 0), (0, 1)), constant_values=1).argmax(1)
        bits[..., PLANES:] = 0
        planes = bits.reshape(-1, self.side, self.side, PADDED_PLANES).astype(np.float32)
        floats, ownership = records[:, self.area :].view("<f4"), octets[..., 3].view(np.int8) / np.float32(127)
        ranks, win, lead = floats[:, GLOBALS:].T
        arrays = (planes, floats[:, :GLOBALS], ranks, legal, played, win, lead, ownership)
        return Moves(*(torch.from_numpy(np.ascontiguousarray(array)).to(device) for array in arrays))
