"""Batches from the files that `go-gtp label` writes, which may still be growing."""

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


def record_type(side: int) -> np.dtype[np.void]:
    area = side * side
    floats = {"inputs": GLOBALS, "policy": area + 1, "values": 6, "ownership": area}
    return np.dtype([("planes", "<u4", area), *((name, "<f4", count) for name, count in floats.items())])


def is_held_out(indices: NDArray[np.int64]) -> NDArray[np.bool_]:
    return np.asarray(indices // RUN % HELD_OUT_EVERY == 1)


def to_batch(records: NDArray[np.void], side: int, rng: np.random.Generator, device: torch.device) -> Batch:
    """Shows each record under a random symmetry."""
    grid = np.arange(side * side).reshape(side, side)
    symmetries = np.stack([np.rot90(start, turns).ravel() for start in (grid, grid.T) for turns in range(4)])
    order = symmetries[rng.integers(8, size=len(records))]
    bits = np.take_along_axis(records["planes"], order, 1).view(np.uint8).reshape(-1, side, side, 4)
    planes = np.unpackbits(bits[..., : PADDED_PLANES // 8].ravel(), bitorder="little")
    arrays = (
        planes.reshape(-1, side, side, PADDED_PLANES),
        records["inputs"],
        np.hstack([np.take_along_axis(records["policy"], order, 1), records["policy"][:, -1:]]),
        records["values"],
        np.take_along_axis(records["ownership"], order, 1),
    )
    return Batch(*(torch.from_numpy(np.ascontiguousarray(array)).to(device).float() for array in arrays))


class Labels:
    def __init__(self, folder: Path, seed: int, device: torch.device) -> None:
        self.folder = folder
        self.device = device
        self.rng = np.random.default_rng(seed)
        self.records: dict[Path, NDArray[np.void]] = {}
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
            kind = record_type(self.side(path))
            if count := path.stat().st_size // kind.itemsize:
                self.records[path] = np.memmap(path, kind, "r", shape=count)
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
