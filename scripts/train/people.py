"""Batches of people's moves, from the files that `go-gtp label-games` writes.

A file has no header. A record is a little-endian u32 for each point, and then floats: the network's global inputs, the
mover's rank, and the mover's winning chance and lead at the end of the game. The bits of a point are:

    0 to 21    22       23        24 to 31
    planes     legal    played    its owner at the end, as a signed byte
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from data import SYMMETRIES, bit_of_moves, is_held_out, planes_of, point_orders
from label_file import LEGAL_BIT, Size
from model import GLOBALS
from numpy.typing import NDArray
from torch import Tensor

PLAYED_BIT = 23
OWNER_SHIFT = 24
OWNER_SCALE = 127
# The rank, the winning chance and the lead.
LABELS = 3
# Ranks count from 1 for 9 dan. To judge how scarce one is, they are grouped in bands from 5 dan to 25 kyu.
RANKS_A_BAND = 5
STRONGEST_BANDED = 5
WEAKEST_BANDED = 34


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

    def __init__(self, path: Path, seed: int, device: torch.device) -> None:
        self.side = int(path.stem)
        self.area = self.side**2
        self.size = Size(self.side, self.side)
        self.point_orders = torch.from_numpy(point_orders(self.size)).to(device)
        self.records = np.asarray(np.memmap(path, "<i4", "r")).reshape(-1, self.area + GLOBALS + LABELS)
        ranks = self.records[:, -LABELS].view("<f4")
        bands = ranks.clip(STRONGEST_BANDED, WEAKEST_BANDED).astype(int) // RANKS_A_BAND
        # Sorting by exponential waiting times is a weighted draw without replacement. The examples of a plentiful
        # band wait longer, so those of scarce ranks tend to come first.
        band_sizes = np.bincount(bands)[bands]
        waits = np.random.default_rng(seed).exponential(size=len(bands)) * band_sizes**0.5
        order = np.argsort(waits)
        self.order = order[~is_held_out(order)]
        self.held_out = order[is_held_out(order)]

    def keep(self, count: int, seed: int) -> None:
        """Narrows the examples to as many as a run will see, and mixes their ranks evenly."""
        self.order = np.random.default_rng(seed).permutation(self.order[:count])

    def batch(self, start: int, count: int) -> tuple[Tensor, Tensor]:
        return self.read(self.order.take(np.arange(start, start + count), mode="wrap"), start)

    def read(self, indices: NDArray[np.int64], seed: int) -> tuple[Tensor, Tensor]:
        """The examples as they are stored, and a random symmetry for each."""
        symmetries = np.random.default_rng(seed).integers(SYMMETRIES, size=len(indices))
        return torch.from_numpy(self.records[indices]), torch.from_numpy(symmetries)

    def unpack(self, words: Tensor, symmetries: Tensor) -> Moves:
        bits = words[:, : self.area].gather(1, self.point_orders[symmetries])
        floats = words[:, self.area :].contiguous().view(torch.float32)
        ranks, win, lead = floats[:, GLOBALS:].unbind(1)
        return Moves(
            planes=planes_of(bits, self.size),
            inputs=floats[:, :GLOBALS],
            ranks=ranks,
            legal=bit_of_moves(bits, LEGAL_BIT).bool(),
            # The first bit that is set, which is the pass's only if no point was played.
            played=bit_of_moves(bits, PLAYED_BIT).argmax(1),
            win=win,
            lead=lead,
            ownership=(bits >> OWNER_SHIFT) / OWNER_SCALE,
        )
