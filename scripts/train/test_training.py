"""The whole path, with the real engine: label, train, export, and run the file."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import checkpoint
import data_echoing
import label_file
import network_file
import numpy as np
import pytest
import replay
import torch
import train
from capture import Graphs, Recording
from conftest import ROOT
from data import Dataset, Records
from layers import Layers, NativeLayers
from model import KOMI_INPUT, Network
from network_file import Array, as_bytes, conv, matrix, norm
from objective import MULTIPLIERS, as_labels, gap_losses
from replay import Replay
from symmetry import is_tied, tie
from teacher import Teacher
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves
from training import Plan, Ramp, Training

CPU = torch.device("cpu")
EMBEDDED = ROOT / "src/net/embedded.bin"
LAST_MOVE_PLANE = 9
PLAN = Plan(
    samples=10_000,
    learning_rate=Ramp(0.02, 0),
    hint_weight=Ramp(4, 0),
    stored_share=Ramp(0.5, 0.5),
    boards_per_batch=1,
    batches_per_step=2,
)


def write_transformer(path, kind_of_rope):
    """One nested block of attention and feed-forward, with random weights."""

    def weights(*shape):
        return torch.randn(shape) / shape[-2] ** 0.5

    def rms():
        return Array("rms", "32 1e-6", 1 + 0.1 * torch.randn(32))

    rope = Array("rope", "2 8 2", torch.randn(2, 8, 2)) if kind_of_rope == "learned" else "rope 100"
    block = [
        *("nested_bottleneck_block nested 2", *norm("entry", torch.zeros(48)), conv("down", weights(48, 32))),
        *(f"transformer_attention_block attention 4 2 16 16 1 {int(kind_of_rope == 'learned')}", rms()),
        *(matrix("m", weights(*shape)) for shape in ((32, 64), (32, 32), (32, 32), (64, 32))),
        *(rope, "transformer_ffn_block ffn 32 64 1", rms()),
        *(matrix("m", weights(*shape)) for shape in ((32, 64), (32, 64), (64, 32))),
        *(*norm("exit", torch.zeros(32)), conv("up", weights(32, 48))),
    ]
    header, _, *rest = network_file.layout("transformer", Network(0, 48, counts=False), None)
    tip = [Array("tip", "48 1e-6 1 0", torch.ones(48)), 0.1 * torch.randn(48), "tip.silu ACTIVATION_SILU"]
    heads = rest[rest.index("policy") :]
    path.write_bytes(
        b"".join(map(as_bytes, [header, "trunk 1 48 0 0 0 0 1 0 0 0 0 0", *rest[:2], *block, *tip, *heads]))
    )
    return path


def stored(folder, pattern="*.labels"):
    for path in sorted(folder.glob(pattern)):
        kind, records = label_file.read(path)
        yield Records(kind, torch.tensor(records[:64]), torch.zeros(len(records[:64]), dtype=torch.long)).unpack()


def assert_labels_agree(folder, network, tolerance):
    batches = list(stored(folder))
    assert len(batches) == 2
    for positions, engines in batches:
        torch.testing.assert_close(network(positions), engines, rtol=tolerance, atol=tolerance)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, label):
    """Unlabelled positions, others that a transformer has labelled, and that transformer."""
    folder = tmp_path_factory.mktemp("labels")
    torch.manual_seed(1)
    label(folder)
    label(folder, "--teacher", write_transformer(folder / "transformer.bin", "learned"))
    return folder


def test_the_engine_gives_a_trained_networks_outputs_as_pytorch_does(folder, label, tmp_path):
    options = ["--blocks", "3", "--width", "32", "--workers", "2", "--samples", "400", "--batch", "1", "--rate", "0.05"]
    script = Path(__file__).with_name("train.py")
    output = tmp_path / "net.bin"
    subprocess.run([sys.executable, script, folder, output, "--guide", EMBEDDED, *options], check=True)
    # The weights come from the checkpoint, so that a mistake in writing the file is not undone by reading it.
    training = Training(Network(3, 32), folder, EMBEDDED, PLAN, CPU)
    assert checkpoint.restore(output.with_suffix(".checkpoint"), training.optimiser) >= 400
    net = training.average.net
    assert net.blocks[2].last.any() and net.policy.points[:, 1].any() and is_tied(net)

    def in_pytorch(positions):
        return as_labels(net(Layers(), positions.planes, positions.inputs)[0], positions, MULTIPLIERS)

    label(tmp_path, "--teacher", output)
    assert_labels_agree(tmp_path, in_pytorch, 1e-3)


@pytest.mark.parametrize("network", ["learned", "fixed", EMBEDDED, *os.environ.get("TEACHERS", "").split()])
def test_a_teacher_in_pytorch_gives_the_engines_labels(network, label, tmp_path):
    path = write_transformer(tmp_path / "net.bin", network) if network in ("learned", "fixed") else Path(network)
    label(tmp_path, "--teacher", path)
    teacher = Teacher(path, NativeLayers(exact=True), CPU, half=False)
    assert_labels_agree(tmp_path, lambda positions: teacher(positions)[0], 5e-3)


def test_a_teacher_in_16_bits_stays_close(folder):
    positions = next(stored(folder))[0]
    whole, rounded = (Teacher(folder / "transformer.bin", Layers(), CPU, half=flag) for flag in (False, True))
    assert 0 < (whole(positions)[0].ownership - rounded(positions)[0].ownership).abs().max() < 0.005


def test_siblings_differ_by_a_move_and_only_a_miss_in_their_difference_is_a_gap(label, tmp_path):
    label(tmp_path, "--siblings", "--teacher", EMBEDDED)
    positions, labels = next(stored(tmp_path, "*.siblings"))
    last_moves = positions.planes[..., LAST_MOVE_PLANE]
    assert (last_moves[::2] != last_moves[1::2]).flatten(1).any(1).all()
    # Under territory rules a stone played moves the komi input by a point, and a pass does not.
    without_pass = last_moves.flatten(1).any(1).view(-1, 2).all(1)
    komis = positions.inputs[:, KOMI_INPUT].view(-1, 2)[without_pass]
    assert len(komis) and komis[:, 0].equal(komis[:, 1])

    outputs = network_file.read(EMBEDDED).net(Layers(), positions.planes, positions.inputs)[0]

    def score_gap(first, second):
        values = labels.values + torch.tensor([first, second]).repeat(len(labels.values) // 2)[:, None]
        return gap_losses(outputs, labels._replace(values=values))["score gap"]

    assert score_gap(5, 5) < 0.1 and score_gap(5, 0) > 4


def test_fitted_hints_know_most_of_the_trunk_of_a_teacher_that_is_the_student(folder):
    training = Training(network_file.read(EMBEDDED).net, folder, EMBEDDED, PLAN, CPU)
    records = training.unlabelled.draw(4, np.random.default_rng(99))
    before = training.compare(training.student, training.exact, records).hint_loss
    training.fit_hints()
    assert training.compare(training.average, training.exact, records).hint_loss < 0.1 * before


def started(folder, device=CPU, uses=1):
    torch.manual_seed(1)
    net = Network(3, 32)
    tie(net)
    return Training(net, folder, folder / "transformer.bin", replace(PLAN, uses_per_batch=uses), device)


def run(training, steps):
    for _ in range(steps):
        training.step()
    return training.optimiser.state()


@pytest.mark.parametrize("uses", [1, 2])
def test_a_run_that_is_stopped_goes_on_exactly_as_if_it_were_not(folder, tmp_path, monkeypatch, uses):
    monkeypatch.setattr(data_echoing, "SPACING", 1)
    first = started(folder, uses=uses)
    second = started(folder, uses=uses)
    run(first, 5)
    checkpoint.save(tmp_path / "checkpoint", first.optimiser, first.samples)
    second.restore(tmp_path / "checkpoint")
    torch.testing.assert_close(run(second, 5), run(first, 5), rtol=0, atol=0)


def test_an_echoed_batch_is_labelled_once_and_used_at_even_intervals(monkeypatch):
    monkeypatch.setattr(data_echoing, "SPACING", 2)
    echoing = data_echoing.DataEchoing(3)
    made = []
    used = []

    def make(number, slot):
        made.append(number)
        return number

    for step in range(60):
        echoing.forget_before(step)
        used.append(echoing.batch(step, 0, make))
    assert len(made) == len(set(made))
    assert len(echoing.kept) <= 5
    assert [step for step, number in enumerate(used) if number == 10] == [18, 25, 32]


def test_a_replayed_record_keeps_its_labels_under_a_new_symmetry(folder, monkeypatch):
    monkeypatch.setattr(replay, "BATCHES_KEPT", 2)
    # A tied network says the same of a board in every orientation.
    net = Network(3, 32)
    tie(net)

    def labels_of(positions):
        return as_labels(net(Layers(), positions.planes, positions.inputs)[0], positions, MULTIPLIERS)

    dataset = Dataset(folder, labelled=False)
    rng = np.random.default_rng(1)
    kept = Replay()
    for _ in range(9):
        drawn = dataset.draw(1, rng)
        labelled = drawn.with_labels(labels_of(drawn.unpack().positions))
        kept.keep(drawn.kind, kept.next_rows(drawn.kind, len(drawn.words)), labelled)
        positions, labels = kept.records(drawn.kind, *kept.draw(drawn.kind, rng)).unpack()
        torch.testing.assert_close(labels, labels_of(positions), rtol=1e-3, atol=1e-3)


def test_a_paced_run_ends_when_its_time_does(folder, monkeypatch):
    training = started(folder)
    # On this clock a step takes a second.
    monkeypatch.setattr(train.time, "monotonic", lambda: training.steps)
    pace = train.Pace(training, finish=20)
    progress = []
    while training.progress() < 1:
        train.run_stretch(training, training.steps + 5, map)
        pace.update()
        progress.append(training.progress())
    assert progress == pytest.approx([0.25, 0.5, 0.75, 1], abs=0.01)


def test_a_run_that_has_diverged_keeps_its_last_checkpoint(folder, tmp_path):
    training = started(folder)
    training.student.net.tip.data[0] = torch.nan
    with pytest.raises(SystemExit, match="diverged"):
        checkpoint.save(tmp_path / "checkpoint", training.optimiser, 0)
    assert not list(tmp_path.iterdir())


class MockGraph(TorchDispatchMode):
    """Stands in for a CUDA graph: it repeats the operations on the very same tensors, and none of the Python."""

    def __init__(self):
        super().__init__()
        self.operations = []
        self.changed = []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        assert operation._schema.name not in ("aten::_local_scalar_dense", "aten::lift_fresh", "aten::nonzero")
        if operation._schema.is_mutable:
            self.changed.append((args[0], args[0].clone()))
        result = operation(*args, **kwargs or {})
        self.operations.append((operation, args, kwargs or {}, result))
        return result

    @torch.no_grad()
    def undo(self):
        for tensor, before in reversed(self.changed):
            tensor.data.copy_(before)

    @torch.no_grad()
    def replay(self):
        for operation, args, kwargs, result in self.operations:
            for held, fresh in zip(tree_leaves(result), tree_leaves(operation(*args, **kwargs)), strict=True):
                if held is not None and held.data_ptr() != fresh.data_ptr():
                    held.data.copy_(fresh)


def record(function):
    with MockGraph() as graph:
        result = function()
    graph.undo()
    return Recording(result, graph.replay)


@pytest.mark.parametrize(("replays", "recordings"), [(False, 5), (True, 7)])
def test_captured_steps_train_as_plain_ones_do(folder, replays, recordings):
    plain = started(folder)
    captured = started(folder)
    for training in (plain, captured):
        training.fast = Layers()
        if replays:
            training.plan.uses_per_batch = 2
            training.replay = Replay()
    captured.graphs = Graphs(CPU, record)
    torch.testing.assert_close(run(captured, 24), run(plain, 24))
    assert len(captured.graphs.recordings) == recordings


def test_a_step_keeps_to_its_device(folder):
    """The meta device refuses tensors from the CPU, as a GPU does."""
    assert all(tensor.is_meta for tensor in run(started(folder, torch.device("meta"), uses=2), 6))
