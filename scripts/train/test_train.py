import subprocess
import sys
from pathlib import Path

import network_file
import numpy as np
import pytest
import torch
from data import field_lengths, to_batch
from growth import deepened, widened
from layers import Layers, NativeLayers
from model import GLOBALS, PADDED_PLANES, PLANES, Network
from optimiser import Optimiser, orthogonalise


def trained_looking(blocks, width):
    torch.manual_seed(1)
    net = Network(blocks, width)
    with torch.no_grad():
        for parameter in net.parameters():
            parameter += 0.03 * torch.randn_like(parameter)
    return net


def positions(boards, side):
    planes = (torch.rand(boards, side, side, PADDED_PLANES) < 0.2).float()
    planes[..., PLANES:] = 0
    return planes, torch.randn(boards, GLOBALS)


def error(got, want):
    return (got - want).norm() / want.norm()


# Five 19x19 boards fill more than one run of tiles, and three 25x25 ones end a run within a board.
@pytest.mark.parametrize(("boards", "side", "width"), [(5, 19, 48), (3, 9, 64), (1, 5, 32), (3, 25, 32)])
@pytest.mark.parametrize(("exact", "tolerance"), [(True, 0.01), (False, 0.4)])
def test_the_kernels_outputs_and_gradients_match_pytorch(boards, side, width, exact, tolerance):
    net, inputs = trained_looking(3, width), positions(boards, side)
    fast, slow = net(NativeLayers(exact=exact), *inputs), net(Layers(), *inputs)
    upstream = [torch.rand_like(output) for output in slow]
    gradients = [torch.autograd.grad(outputs, list(net.parameters()), upstream) for outputs in (fast, slow)]
    for got, want in [*zip(fast, slow, strict=True), *zip(*gradients, strict=True)]:
        assert error(got, want) < tolerance


def test_the_kernels_refuse_a_width_that_they_would_overrun():
    with pytest.raises(ValueError, match="multiples of 16"):
        Network(1, 24)(NativeLayers(exact=True), *positions(1, 5))


def test_orthogonalising_keeps_the_directions_and_evens_their_lengths():
    torch.manual_seed(1)
    left, _, right = torch.linalg.svd(torch.randn(2, 16, 144), full_matrices=False)
    lengths = left.mT @ orthogonalise(left * torch.logspace(0, -2, 16) @ right) @ right.mT
    assert (lengths - torch.eye(16)).abs().max() < 0.35


def test_a_symmetry_moves_planes_policy_and_ownership_together():
    points = np.arange(9, dtype="<f4")
    floats = np.concatenate([np.arange(GLOBALS), points, [99], np.arange(6), points]).astype("<f4")
    record = np.concatenate([1 << np.arange(9, dtype="<u4"), floats.view("<u4")])
    batch = to_batch(np.tile(record, (100, 1)), 3, np.random.default_rng(1), torch.device("cpu"))
    assert len(batch.ownership.unique(dim=0)) == 8
    assert batch.planes.argmax(3).flatten(1).equal(batch.ownership.long())
    assert batch.policy[:, :9].equal(batch.ownership)
    assert (batch.policy[:, 9] == 99).all() and (batch.values == torch.arange(6)).all()


def test_a_written_network_reads_back_the_same(tmp_path):
    net = trained_looking(3, 32)
    network_file.write(net, 123, tmp_path / "net.bin")
    again, samples = network_file.read(tmp_path / "net.bin")
    assert samples == 123
    torch.testing.assert_close(again.state_dict(), net.state_dict(), rtol=0, atol=0)


def test_a_widened_network_gives_the_same_outputs():
    net, inputs = trained_looking(3, 32), positions(2, 7)
    torch.testing.assert_close(widened(net, 48)(Layers(), *inputs), net(Layers(), *inputs), rtol=1e-4, atol=1e-4)


def test_a_deepened_network_gives_similar_outputs_and_reads_back(tmp_path):
    net, inputs = trained_looking(6, 32), positions(2, 7)
    network_file.write(deepened(net, 10), 0, tmp_path / "net.bin")
    deeper = network_file.read(tmp_path / "net.bin")[0]
    assert len(deeper.blocks) == 10
    assert error(deeper(Layers(), *inputs).policy, net(Layers(), *inputs).policy) < 0.3


def test_a_dead_unit_is_raised():
    net = trained_looking(1, 32)
    net.hidden.data[:, 0], net.hidden_bias.data[0] = 0, -1
    net(Layers(), *positions(2, 5)).score.sum().backward()
    Optimiser(net).step(0.1)
    assert net.hidden_bias[0].item() == pytest.approx(-0.9, abs=0.01)


def test_two_workers_train_and_write_a_network(tmp_path):
    records = np.full((100, sum(field_lengths(5))), 0.5, "<f4")
    records[:, :25] = 0
    records.tofile(tmp_path / "5-1.labels")
    options = ["--blocks", "1", "--width", "32", "--workers", "2", "--minutes", "0.03", "--batch", "4"]
    script = Path(__file__).with_name("train.py")
    subprocess.run([sys.executable, script, tmp_path, tmp_path / "net.bin", *options], check=True)
    net, samples = network_file.read(tmp_path / "net.bin")
    assert samples > 0 and net.blocks[0].last.any()
