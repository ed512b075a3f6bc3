"""The trainer's files in `tests/data` were written by releases of go-gtp, and must open whole in every later one."""

import label_file
import pytest
import torch
from conftest import ROOT
from data import Records
from label_file import ALL_FIELDS, BASIC_FIELDS, POSITION_FIELDS, Kind, Size
from people import Examples

DATA = ROOT / "tests/data"
# The first plane marks the points that are on the board. The next two hold the mover's stones and the opponent's.
ON_BOARD = 0
STONES = slice(1, 3)


@pytest.mark.parametrize(
    ("name", "kind", "count"),
    [
        ("0.1.0/3-1.labels", Kind(Size(3, 3), BASIC_FIELDS), 8),
        ("0.2.0/5x4-1-1.labels", Kind(Size(5, 4), ALL_FIELDS), 4),
        ("0.2.0/5-1-1.siblings", Kind(Size(5, 5), POSITION_FIELDS, siblings=True), 16),
    ],
)
def test_a_file_of_labels_opens_whole(name, kind, count):
    file = label_file.read(DATA / name)
    assert file.kind == kind
    assert len(file.records) == count

    positions, labels = Records(kind, torch.tensor(file.records), torch.zeros(count, dtype=torch.long)).unpack()
    occupied = positions.planes[..., STONES].any(3).flatten(1)
    assert positions.planes[..., ON_BOARD].all()
    assert occupied.any()
    assert positions.legal[:, :-1].any()
    assert not (occupied & positions.legal[:, :-1]).any()
    if kind.is_labelled:
        torch.testing.assert_close(labels.policy.clamp(min=0).sum(1), torch.ones(count))
        torch.testing.assert_close(labels.outcome.sum(1), torch.ones(count))
        assert labels.ownership.abs().max() <= 1


def test_a_file_of_peoples_moves_opens_whole():
    """A 5 kyu opens in the centre against a 2 dan, who passes at the fourth move."""
    examples = Examples(DATA / "0.2.0/5.moves", seed=1, device=torch.device("cpu"))
    moves = examples.unpack(*examples.read(sorted(examples.order), 1))
    assert moves.ranks.tolist() == [14, 8, 14, 8]
    assert moves.planes[..., STONES].sum((1, 2, 3)).tolist() == [0, 1, 2, 3]
    assert moves.played[[0, 3]].tolist() == [12, 25]
