"""The files that `go-gtp label` writes, which may still be growing. `src/cli/label/record.rs` has the layout."""

import struct
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from model import GLOBALS
from numpy.typing import NDArray

MAGIC, VERSION = b"GOGTPLBL", 1
HEADER = struct.Struct("<8s4I")
LEGAL_BIT = 22
# A record may end after the position, after the labels that every teacher gives, or after all of them.
POSITION_FIELDS, BASIC_FIELDS, ALL_FIELDS = 2, 5, 7


class Size(NamedTuple):
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height


class Kind(NamedTuple):
    """What the records of a batch have in common."""

    size: Size
    fields: int
    siblings: bool = False
    """Whether each pair of records is one position after two rival moves."""

    @property
    def group(self) -> int:
        """How many records are drawn together."""
        return 2 if self.siblings else 1

    def lengths(self) -> list[int]:
        """In 32-bit words: planes, globals; policy, values, ownership; optimistic policy, errors."""
        area = self.size.area
        return [area, GLOBALS, area + 1, 6, area, area + 1, 3][: self.fields]

    def starts_of_boards(self) -> list[int]:
        """Where each field with a word for every point begins."""
        starts = [0, *accumulate(self.lengths())]
        return [starts[field] for field in (0, 2, 4, 5) if field < self.fields]


def read(path: Path) -> tuple[Kind, NDArray[np.int32]] | None:
    """The whole records that the file has so far, if any."""
    with path.open("rb") as file:
        header = file.read(HEADER.size)
    if len(header) < HEADER.size:
        return None
    magic, version, width, height, fields = HEADER.unpack(header)
    offset, side = HEADER.size, path.name.partition("-")[0]
    if magic != MAGIC and side.isdigit():
        # go-gtp 0.1.0 wrote no header.
        offset, width, height, fields = 0, int(side), int(side), BASIC_FIELDS
    elif magic != MAGIC or fields not in (POSITION_FIELDS, BASIC_FIELDS, ALL_FIELDS):
        raise SystemExit(f"{path} is not a file of labels")
    elif version != VERSION:
        raise SystemExit(f"{path} has version {version}, and this trainer reads version {VERSION}")
    kind = Kind(Size(width, height), fields, path.suffix == ".siblings")
    words = sum(kind.lengths())
    count = (path.stat().st_size - offset) // (4 * words)
    count -= count % kind.group
    return (kind, np.asarray(np.memmap(path, "<i4", "r", offset, (count, words)))) if count else None
