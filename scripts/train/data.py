"""Batches of positions, with a teacher's labels or without."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import label_file
import numpy as np
import torch
from label_file import LEGAL_BIT, Kind, Size
from model import PADDED_PLANES, PLANES
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

# Whole runs of records are held out, so that few of them share a game with the training records.
RUN = 256
HELD_OUT_EVERY = 64
FULL_BOARD = 19 * 19


class Positions(NamedTuple):
    planes: Tensor
    inputs: Tensor
    legal: Tensor


class Labels(NamedTuple):
    """From the mover's view. Teachers of version 8 lack the last two."""

    policy: Tensor
    values: Tensor
    """Win, loss and no result; the score's mean and standard deviation; the lead."""
    ownership: Tensor
    optimistic: Tensor | None = None
    errors: Tensor | None = None
    """The time left, and how far the value and the score are expected to move."""


class Records(NamedTuple):
    """A batch as it is stored, with the symmetry that each record is to be shown under."""

    kind: Kind
    words: Tensor
    symmetries: Tensor

    def unpack(self) -> tuple[Positions, Labels | None]:
        words = self.words.gather(1, word_orders(self.kind, self.words.device)[self.symmetries])
        bits, *fields = words.split_with_sizes(self.kind.lengths(), 1)
        inputs, *floats = (field.contiguous().view(torch.float32) for field in fields)
        planes = bits[..., None] >> torch.arange(PLANES, dtype=bits.dtype, device=bits.device) & 1
        planes = functional.pad(planes.float(), (0, PADDED_PLANES - PLANES))
        planes = planes.view(len(words), self.kind.size.height, self.kind.size.width, PADDED_PLANES)
        if floats:
            return Positions(planes, inputs, floats[0] >= 0), Labels(*floats)
        return Positions(planes, inputs, functional.pad(bits >> LEGAL_BIT & 1, (0, 1), value=1).bool()), None


@functools.cache
def point_orders(size: Size) -> NDArray[np.int64]:
    """For each of eight symmetries, the order in which it has the points. A rectangle's four come twice."""
    grid = np.arange(size.area).reshape(size.height, size.width)
    starts = (grid, grid.T if size.width == size.height else grid)
    return np.stack([start[::down, ::across].ravel() for start in starts for down in (1, -1) for across in (1, -1)])


@functools.cache
def word_orders(kind: Kind, device: torch.device) -> Tensor:
    orders = np.tile(np.arange(sum(kind.lengths())), (8, 1))
    for start in kind.starts_of_boards():
        orders[:, start : start + kind.size.area] = start + point_orders(kind.size)
    return torch.from_numpy(orders).to(device)


def is_held_out(indices: NDArray[np.int64]) -> NDArray[np.bool_]:
    return np.asarray(indices // RUN % HELD_OUT_EVERY == 1)


def with_their_groups(indices: NDArray[np.int64], kind: Kind) -> NDArray[np.int64]:
    firsts = indices - indices % kind.group
    return np.asarray(firsts[:, None] + np.arange(kind.group)).ravel()


class Pool:
    """The records in a folder that have labels, or those that have none."""

    def __init__(self, folder: Path, *, labelled: bool) -> None:
        self.folder, self.labelled = folder, labelled
        self.refresh()

    def refresh(self) -> None:
        self.files: dict[Kind, list[NDArray[np.int32]]] = defaultdict(list)
        paths = sorted([*self.folder.glob("*.labels"), *self.folder.glob("*.siblings")])
        for kind, records in filter(None, map(label_file.read, paths)):
            if (kind.fields > label_file.POSITION_FIELDS) == self.labelled:
                self.files[kind].append(records)
        self.counts = {kind: np.array([len(file) for file in files]) for kind, files in self.files.items()}

    def __len__(self) -> int:
        return sum(int(counts.sum()) for counts in self.counts.values())

    def draw(self, full_boards: int, rng: np.random.Generator) -> Records:
        """Boards of one size, with about as many points as that many of 19x19."""
        # Small boards are cheap, so each is drawn a little more often than a large one.
        weights = np.array([counts.sum() * kind.size.area**0.5 for kind, counts in self.counts.items()])
        kind = list(self.counts)[rng.choice(len(weights), p=weights / weights.sum())]
        groups, counts = max(1, full_boards * FULL_BOARD // max(kind.size.area, 64) // kind.group), self.counts[kind]
        parts = []
        for file, share in zip(self.files[kind], rng.multinomial(groups, counts / counts.sum()), strict=True):
            indices = rng.integers(len(file), size=share)
            while (refused := is_held_out(indices)).any():
                indices[refused] = rng.integers(len(file), size=refused.sum())
            parts.append(file[with_their_groups(indices, kind)])
        symmetries = rng.integers(8, size=groups).repeat(kind.group)
        return Records(kind, torch.from_numpy(np.concatenate(parts)), torch.from_numpy(symmetries))

    def held_out(self, size: Size, most: int) -> Iterator[Records]:
        for kind, files in self.files.items():
            if kind.size == size:
                records = np.concatenate([file[is_held_out(np.arange(len(file)))] for file in files])
                spread = np.arange(0, len(records), kind.group * (len(records) // most + 1))
                records = records[with_their_groups(spread, kind)]
                for start in range(0, len(records), 32):
                    words = torch.tensor(records[start : start + 32])
                    yield Records(kind, words, torch.arange(len(words)) // kind.group % 8)
