"""Data echoing on a GPU, where the online teacher costs more than the student and there is memory to keep its labels.

Each kind of record has a ring of the latest labelled batches. A batch that is drawn from it mixes records of many
earlier ones, under new symmetries. It has no hints, since the teacher's trunk does not turn with the board.
"""

from collections import Counter

import numpy as np
import torch
from data import SYMMETRIES, Records, with_their_groups
from label_file import Kind
from torch import Tensor

# A batch of 256 boards of 19x19 takes 1.5 MB.
BATCHES_KEPT = 600


class Replay:
    """Its `kind` is always that of the records before they were labelled."""

    def __init__(self) -> None:
        self.rings: dict[Kind, Tensor] = {}
        self.labelled_kinds: dict[Kind, Kind] = {}
        self.batches_added: Counter[Kind] = Counter()

    def next_rows(self, kind: Kind, count: int) -> Tensor:
        """Where the next batch is to be kept. It is apart from `keep`, since a captured graph runs no Python."""
        start = self.batches_added[kind] % BATCHES_KEPT * count
        self.batches_added[kind] += 1
        return torch.arange(start, start + count)

    def keep(self, kind: Kind, rows: Tensor, labelled: Records) -> None:
        if kind not in self.rings:
            count, words = labelled.words.shape
            self.rings[kind] = labelled.words.new_empty(BATCHES_KEPT * count, words)
            self.labelled_kinds[kind] = labelled.kind
        self.rings[kind].index_copy_(0, rows, labelled.words)

    def has(self, kind: Kind) -> bool:
        return kind in self.rings

    def draw(self, kind: Kind, rng: np.random.Generator) -> tuple[Tensor, Tensor]:
        """The rows of a batch, and their symmetries."""
        count = len(self.rings[kind]) // BATCHES_KEPT
        kept = min(self.batches_added[kind], BATCHES_KEPT) * count
        groups = count // kind.group
        rows = with_their_groups(rng.integers(kept, size=groups), kind)
        symmetries = rng.integers(SYMMETRIES, size=groups).repeat(kind.group)
        return torch.from_numpy(rows), torch.from_numpy(symmetries)

    def records(self, kind: Kind, rows: Tensor, symmetries: Tensor) -> Records:
        return Records(self.labelled_kinds[kind], self.rings[kind].index_select(0, rows), symmetries)
