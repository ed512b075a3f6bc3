"""Batches from the files that `go-gtp label` writes, which may still be growing."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from model import GLOBALS, PADDED_PLANES
from numpy.typing import NDArray
from torch import Tensor

# Whole runs of records are held out, so that few of them share a game with the training records.
RUN = 256
HELD_OUT_EVERY = 64


class Batch(NamedTuple):
    planes: Tensor
    inputs: Tensor
    policy: Tensor
    values: Tensor
    ownership: Tensor


def field_lengths(side: int) -> list[int]:
    """A record is 32-bit words, in the order of a batch's fields: the planes as bits, and then floats."""
    area = side * side
    return [area, GLOBALS, area + 1, 6, area]


@functools.cache
def point_orders(side: int) -> NDArray[np.int64]:
    """For each symmetry of the board, the order in which it has the points."""
    grid = np.arange(side * side).reshape(side, side)
    return np.stack([np.rot90(start, turns).ravel() for start in (grid, grid.T) for turns in range(4)])


@functools.cache
def symmetries(side: int) -> NDArray[np.int64]:
    """For each symmetry of the board, the order in which it has a record's words."""
    planes, _, policy, _, ownership = np.cumsum([0, *field_lengths(side)[:-1]])
    orders = np.tile(np.arange(sum(field_lengths(side))), (8, 1))
    for start in (planes, policy, ownership):
        orders[:, start : start + side * side] = start + point_orders(side)
    return orders


def is_held_out(indices: NDArray[np.int64]) -> NDArray[np.bool_]:
    return np.asarray(indices // RUN % HELD_OUT_EVERY == 1)


def to_batch(records: NDArray[np.uint32], side: int, rng: np.random.Generator, device: torch.device) -> Batch:
    """Shows each record under a random symmetry."""
    order = symmetries(side)[rng.integers(8, size=len(records))]
    words = records.take(order + records.shape[1] * np.arange(len(records))[:, None])
    bits, *floats = np.split(words, np.cumsum(field_lengths(side)[:-1]), 1)
    planes = np.unpackbits(bits.ravel().view(np.uint8), bitorder="little").reshape(-1, side, side, PADDED_PLANES)
    arrays = (planes, *(np.ascontiguousarray(field).view("<f4") for field in floats))
    return Batch(*(torch.from_numpy(array).to(device).float() for array in arrays))


class Labels:
    def __init__(self, folder: Path, seed: int, device: torch.device) -> None:
        self.folder = folder
        self.device = device
        self.rng = np.random.default_rng(seed)
        self.records: dict[Path, NDArray[np.uint32]] = {}
        self.uses: dict[Path, NDArray[np.float32]] = {}
        self.refresh()
        if not self.records:
            raise SystemExit(f"{folder} holds no labels")

    @staticmethod
    def side(path: Path) -> int:
        return int(path.name.split("-")[0])

    def __len__(self) -> int:
        return sum(map(len, self.records.values()))

    def refresh(self) -> None:
        for path in sorted(self.folder.glob("*.labels")):
            words = sum(field_lengths(self.side(path)))
            if count := path.stat().st_size // (4 * words):
                self.records[path] = np.asarray(np.memmap(path, "<u4", "r", shape=(count, words)))
                uses = self.uses.get(path, np.zeros(0, np.float32))
                self.uses[path] = np.pad(uses, (0, count - len(uses)))
                self.uses[path][is_held_out(np.arange(count))] = np.inf
        # Labels that arrived late have been seen less, and catch up.
        self.appetite = np.array([(1 / (2 + uses)).sum(dtype=float) for uses in self.uses.values()])

    def batch(self, count: int) -> Batch:
        paths = list(self.records)
        side = self.side(paths[self.rng.choice(len(paths), p=self.appetite / self.appetite.sum())])
        appetite = self.appetite * [self.side(path) == side for path in paths]
        parts = []
        for path, share in zip(paths, self.rng.multinomial(count, appetite / appetite.sum()), strict=True):
            if share:
                uses = self.uses[path]
                drawn = self.rng.integers(len(uses), size=4 * share)
                drawn = drawn[~is_held_out(drawn)]
                chosen = drawn[np.argsort(uses[drawn], kind="stable")[:share]]
                uses[chosen] += 1
                parts.append(self.records[path][chosen])
        return to_batch(np.concatenate(parts), side, self.rng, self.device)

    def held_out(self, side: int, most: int) -> Iterator[Batch]:
        files = [records for path, records in self.records.items() if self.side(path) == side]
        if files:
            records = np.concatenate([file[is_held_out(np.arange(len(file)))] for file in files])
            records = records[:: len(records) // most + 1]
            for start in range(0, len(records), 64):
                yield to_batch(records[start : start + 64], side, np.random.default_rng(0), self.device)
