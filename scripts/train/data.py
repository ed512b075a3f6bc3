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

SYMMETRIES = 8
# Whole runs of records are held out, so that few of them share a game with the training records.
RUN_LENGTH = 256
RUNS_PER_HELD_OUT_RUN = 64
FULL_BOARD_AREA = 19 * 19
# A board that is smaller still counts as this large, which limits the boards in a batch.
LEAST_AREA = 8 * 8
VALIDATION_BATCH = 32


class Positions(NamedTuple):
    planes: Tensor
    """[board, y, x, PADDED_PLANES]"""
    inputs: Tensor
    """[board, GLOBALS]"""
    legal: Tensor
    """[board, move], with the pass last."""


class Labels(NamedTuple):
    """From the mover's view, as `label_file.py` describes them. Teachers of version 8 lack the last two."""

    policy: Tensor
    values: Tensor
    ownership: Tensor
    optimistic: Tensor | None = None
    errors: Tensor | None = None

    @property
    def outcome(self) -> Tensor:
        """The chances of a win, a loss and no result."""
        return self.values[:, :3]

    @property
    def scores(self) -> Tensor:
        """In points: the score's mean, its standard deviation, and the lead."""
        return self.values[:, 3:]

    @property
    def score_mean(self) -> Tensor:
        return self.values[:, 3]


class Unpacked(NamedTuple):
    positions: Positions
    labels: Labels | None


class Records(NamedTuple):
    """A batch as it is stored, with the symmetry that each record is to be shown under."""

    kind: Kind
    words: Tensor
    symmetries: Tensor

    def to(self, device: torch.device) -> "Records":
        return Records(self.kind, self.words.to(device), self.symmetries.to(device))

    def turned_words(self) -> Tensor:
        orders = word_orders(self.kind, self.words.device)[self.symmetries]
        return self.words.gather(1, orders)

    def with_labels(self, labels: Labels) -> "Records":
        """`labels` are for the positions that `unpack` gives, so the new records need no more turning."""
        fields = [field.float().view(torch.int32) for field in labels if field is not None]
        kind = self.kind._replace(fields=self.kind.fields + len(fields))
        return Records(kind, torch.cat([self.turned_words(), *fields], 1), torch.zeros_like(self.symmetries))

    def unpack(self) -> Unpacked:
        bits, *fields = self.turned_words().split_with_sizes(self.kind.lengths(), 1)
        inputs, *label_fields = (field.contiguous().view(torch.float32) for field in fields)

        planes = planes_of(bits, self.kind.size)
        if label_fields:
            # Files without a header have no LEGAL_BIT, but every policy marks the illegal moves.
            labels = Labels(*label_fields)
            return Unpacked(Positions(planes, inputs, legal=labels.policy >= 0), labels)
        return Unpacked(Positions(planes, inputs, legal=bit_of_moves(bits, LEGAL_BIT).bool()), None)


def planes_of(bits: Tensor, size: Size) -> Tensor:
    """From a word for each point."""
    shifts = torch.arange(PLANES, dtype=bits.dtype, device=bits.device)
    planes = (bits[..., None] >> shifts) & 1
    planes = functional.pad(planes.float(), (0, PADDED_PLANES - PLANES))
    return planes.view(len(bits), size.height, size.width, PADDED_PLANES)


def bit_of_moves(bits: Tensor, bit: int) -> Tensor:
    """That bit of each point's word, and a 1 for the pass."""
    return functional.pad((bits >> bit) & 1, (0, 1), value=1)


@functools.cache
def point_orders(size: Size) -> NDArray[np.int64]:
    """For each of eight symmetries, the order in which it has the points. A rectangle's four come twice."""
    grid = np.arange(size.area).reshape(size.height, size.width)
    transposed = grid.T if size.width == size.height else grid
    orders = []
    for start in (grid, transposed):
        orders += [start, start[:, ::-1], start[::-1, :], start[::-1, ::-1]]
    return np.stack([order.ravel() for order in orders])


@functools.cache
def word_orders(kind: Kind, device: torch.device) -> Tensor:
    """`point_orders` for whole records: words that belong to no point stay where they are."""
    orders = np.tile(np.arange(sum(kind.lengths())), (SYMMETRIES, 1))
    for start in kind.starts_of_boards():
        orders[:, start : start + kind.size.area] = start + point_orders(kind.size)
    return torch.from_numpy(orders).to(device)


def is_held_out(indices: NDArray[np.int64]) -> NDArray[np.bool_]:
    # The second run and not the first, so that even a short file has records to train on.
    return np.asarray(indices // RUN_LENGTH % RUNS_PER_HELD_OUT_RUN == 1)


def draw_training_indices(records: int, count: int, rng: np.random.Generator) -> NDArray[np.int64]:
    indices = rng.integers(records, size=count)
    while (refused := is_held_out(indices)).any():
        indices[refused] = rng.integers(records, size=refused.sum())
    return indices


def with_their_groups(indices: NDArray[np.int64], kind: Kind) -> NDArray[np.int64]:
    """The index of a sibling becomes those of the whole pair."""
    firsts = indices - indices % kind.group
    return np.asarray(firsts[:, None] + np.arange(kind.group)).ravel()


class Dataset:
    """The records in a folder that have labels, or those that have none."""

    def __init__(self, folder: Path, *, labelled: bool) -> None:
        self.folder = folder
        self.labelled = labelled
        self.refresh()

    def refresh(self) -> None:
        """Takes in what has been written to the folder in the meantime."""
        self.files: dict[Kind, list[NDArray[np.int32]]] = defaultdict(list)
        for path in sorted([*self.folder.glob("*.labels"), *self.folder.glob("*.siblings")]):
            file = label_file.read(path)
            if file and file.kind.is_labelled == self.labelled:
                self.files[file.kind].append(file.records)
        self.counts = {kind: np.array([len(file) for file in files]) for kind, files in self.files.items()}

    def __len__(self) -> int:
        return sum(int(counts.sum()) for counts in self.counts.values())

    def draw_kind(self, rng: np.random.Generator) -> Kind:
        # A batch holds boards in inverse proportion to their area. The square root makes up for only part of that,
        # so a small board, which is cheap, is drawn more often than a large one.
        weights = np.array([counts.sum() * kind.size.area**0.5 for kind, counts in self.counts.items()])
        return list(self.counts)[rng.choice(len(weights), p=weights / weights.sum())]

    def draw(self, full_boards: int, rng: np.random.Generator) -> Records:
        """Boards of one size, with about as many points as that many of 19x19."""
        kind = self.draw_kind(rng)
        boards = full_boards * FULL_BOARD_AREA // max(kind.size.area, LEAST_AREA)
        groups = max(1, boards // kind.group)
        groups_by_file = rng.multinomial(groups, self.counts[kind] / self.counts[kind].sum())
        parts = []
        for file, count in zip(self.files[kind], groups_by_file, strict=True):
            indices = draw_training_indices(len(file), count, rng)
            parts.append(file[with_their_groups(indices, kind)])
        symmetries = rng.integers(SYMMETRIES, size=groups).repeat(kind.group)
        return Records(kind, torch.from_numpy(np.concatenate(parts)), torch.from_numpy(symmetries))

    def held_out(self, size: Size, most: int) -> Iterator[Records]:
        """Up to about `most` records of each kind, evenly spread, and the same every time."""
        for kind, files in self.files.items():
            if kind.size != size:
                continue
            records = np.concatenate([file[is_held_out(np.arange(len(file)))] for file in files])
            stride = kind.group * (len(records) // most + 1)
            records = records[with_their_groups(np.arange(0, len(records), stride), kind)]
            for start in range(0, len(records), VALIDATION_BATCH):
                words = torch.tensor(records[start : start + VALIDATION_BATCH])
                symmetries = torch.arange(len(words)) // kind.group % SYMMETRIES
                yield Records(kind, words, symmetries)
