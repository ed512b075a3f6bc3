"""One run of knowledge distillation: a student network learns to give the outputs of its teachers.

Labels come from an offline teacher, which `go-gtp label` ran beforehand, from an online teacher, which labels positions
here as they are drawn, or from both. A step goes:

    draw a batch -> unpack it -> label it, unless it has labels -> student -> losses and hints -> gradient

It does that for a few batches, each of one board size, and the optimiser takes the mean of their gradients.
`docs/training.md` gives the reasons for the method.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import checkpoint
import numpy as np
import torch
from capture import graphs_on
from data import Dataset, Labels, Positions, Records
from data_echoing import DataEchoing
from hints import Hints, sampled
from label_file import Kind, Size
from layers import GpuLayers, Layers, NativeLayers
from model import Network, Outputs
from objective import figures, total_loss, with_lead_corrected
from optimiser import Optimiser, flat_gradient
from replay import Replay
from symmetry import Ties, is_tied
from teacher import Teacher
from torch import Tensor, nn

WARM_UP_STEPS = 100
AVERAGED_STEPS = 600
# On a CPU, from this share of the run on, Winograd's method does without 16-bit operands, whose noise it magnifies.
EXACT_FROM = 0.94
# The most positions of each kind that a report is measured on.
VALIDATION_POSITIONS = 600
# The hints are set up from this many batches. On a CPU each is only as large as four 19x19 boards.
CALIBRATION_BATCHES = 16
FITTING_BATCHES = 32
SET_UP_BOARDS = 4


class Ramp(NamedTuple):
    """A number that changes evenly over the run."""

    start: float
    end: float

    def at(self, progress: float) -> float:
        return self.start + (self.end - self.start) * progress


@dataclass
class Plan:
    samples: int
    learning_rate: Ramp
    hint_weight: Ramp
    stored_share: Ramp
    """The share of steps that use the offline teacher's labels."""
    boards_per_batch: int
    """Counted in 19x19 boards."""
    batches_per_step: int
    uses_per_batch: int = 1
    """More than 1 turns on data echoing."""
    keeps_ties: bool = True


class OnlineLabels(NamedTuple):
    """What the online teacher says of a batch."""

    labels: Labels
    trunks: Tensor


class LabelledBatch(NamedTuple):
    records: Records
    online: OnlineLabels


class Comparison(NamedTuple):
    """What the student says of a batch, and what it should."""

    outputs: Outputs
    labels: Labels
    hint_loss: Tensor


class BatchGradient(NamedTuple):
    gradient: Tensor
    samples: int


# A `map`, which may use threads.
MapBatches = Callable[..., Iterator[BatchGradient]]


class Student(nn.Module):
    """All that is trained: the network, and the hints that are thrown away afterwards."""

    def __init__(self, net: Network, teacher: Teacher | None) -> None:
        super().__init__()
        self.net = net
        self.hints = Hints(net.width, teacher.width if teacher else 0)


class Training:
    def __init__(self, net: Network, folder: Path, teacher: Path | None, plan: Plan, device: torch.device) -> None:
        """`folder` holds the positions. `teacher` is the online teacher's file."""
        self.plan = plan
        self.device = device
        self.samples = 0
        self.steps = 0
        on_cpu = device.type == "cpu"
        self.fast = NativeLayers(exact=False) if on_cpu else GpuLayers()
        self.exact = NativeLayers(exact=True) if on_cpu else Layers()
        self.graphs = graphs_on(device)

        # Integers add a sixth of a point of noise to the teacher's scores, where bfloat16 would add a whole one.
        teachers_layers = self.exact if self.fast.rounding == torch.bfloat16 else self.fast
        self.teacher = Teacher(teacher, teachers_layers, device, half=device.type == "cuda") if teacher else None
        self.labelled = Dataset(folder, labelled=True)
        self.unlabelled = Dataset(folder, labelled=False)
        if teacher and not self.unlabelled:
            raise SystemExit(f"{folder} holds no positions for the guide to label")
        if not teacher and not self.labelled:
            raise SystemExit(f"{folder} holds no labels")
        self.echoing: DataEchoing[LabelledBatch] | None = None
        self.replay: Replay | None = None
        if plan.uses_per_batch > 1 and on_cpu:
            self.echoing = DataEchoing(plan.uses_per_batch)
        elif plan.uses_per_batch > 1:
            self.replay = Replay()

        student = Student(net, self.teacher)
        self.ties = Ties(student, device) if plan.keeps_ties and is_tied(net) else None
        self.student = student.to(device)
        if self.teacher:
            batches = self.set_up_batches(CALIBRATION_BATCHES)
            self.student.hints.calibrate([self.ask_teacher(positions).trunks for positions in batches])
        self.optimiser = Optimiser(self.student, net.thresholds(), AVERAGED_STEPS)

    @property
    def average(self) -> Student:
        """The moving average of the student, which is what is validated and written."""
        assert isinstance(self.optimiser.average, Student)
        return self.optimiser.average

    def set_up_batches(self, count: int) -> Iterator[Positions]:
        # A GPU's kernels are tuned for the first batch that they meet.
        boards = SET_UP_BOARDS if self.device.type == "cpu" else self.plan.boards_per_batch
        for seed in range(count):
            records = self.unlabelled.draw(boards, np.random.default_rng(seed))
            yield records.to(self.device).unpack().positions

    @torch.no_grad()
    def fit_hints(self) -> None:
        """For a network that comes from a file, which holds no hints."""
        batches = []
        for positions in self.set_up_batches(FITTING_BATCHES):
            _, trunks = self.student.net(self.exact, positions.planes, positions.inputs)
            batches.append((trunks, self.ask_teacher(positions).trunks))
        self.student.hints.fit(batches)
        self.average.hints.load_state_dict(self.student.hints.state_dict())

    def restore(self, path: Path) -> None:
        self.samples = checkpoint.restore(path, self.optimiser)
        self.steps = int(self.optimiser.steps)

    def progress(self) -> float:
        return min(1, self.samples / self.plan.samples)

    def ask_teacher(self, positions: Positions) -> OnlineLabels:
        assert self.teacher
        labels, trunks = self.teacher(positions)
        if self.teacher.version == 8:
            labels = with_lead_corrected(labels)
        return OnlineLabels(labels, sampled(trunks).bfloat16())

    def batch_to_echo(self, number: int, slot: int) -> LabelledBatch:
        # The last number keeps this stream apart from that of `step`.
        rng = np.random.default_rng([self.plan.samples, number, slot, 1])
        records = self.unlabelled.draw(self.plan.boards_per_batch, rng)
        return LabelledBatch(records, self.ask_teacher(records.unpack().positions))

    def compare(
        self, student: Student, layers: Layers, records: Records, online: OnlineLabels | None = None
    ) -> Comparison:
        """Records without labels are put to the online teacher, unless `online` has its answer."""
        positions, stored = records.to(self.device).unpack()
        if stored:
            outputs, _ = student.net(layers, positions.planes, positions.inputs)
            return Comparison(outputs, stored, hint_loss=stored.values.new_zeros(()))
        online = online or self.ask_teacher(positions)
        # With only one teacher, there is nothing for the context to tell apart.
        context = student.hints.context if self.labelled else 0
        outputs, trunks = student.net(layers, positions.planes, positions.inputs, context)
        return Comparison(outputs, online.labels, student.hints(trunks, online.trunks, layers.rounding))

    def gradient(self, records: Records, hint_weight: Tensor | float, online: OnlineLabels | None = None) -> Tensor:
        is_exact = self.device.type == "cpu" and self.progress() >= EXACT_FROM
        outputs, labels, hint_loss = self.compare(self.student, self.exact if is_exact else self.fast, records, online)
        loss = total_loss(outputs, labels, siblings=records.kind.siblings) + hint_weight * hint_loss
        return flat_gradient(loss, self.student)

    def drawn_gradient(self, drawn: Records, hint_weight: Tensor) -> BatchGradient:
        """The inputs of a captured graph must be tensors, so here and below it takes the records in parts."""

        def gradient(words: Tensor, symmetries: Tensor, weight: Tensor) -> Tensor:
            return self.gradient(Records(drawn.kind, words, symmetries), weight)

        result = self.graphs.run(drawn.kind, gradient, drawn.words, drawn.symmetries, hint_weight)
        return BatchGradient(result, len(drawn.words))

    def kept_gradient(self, replay: Replay, drawn: Records, hint_weight: Tensor) -> BatchGradient:
        """As `drawn_gradient`, and keeps the online teacher's labels."""

        def gradient(words: Tensor, symmetries: Tensor, weight: Tensor, rows: Tensor) -> Tensor:
            records = Records(drawn.kind, words, symmetries)
            online = self.ask_teacher(records.unpack().positions)
            replay.keep(drawn.kind, rows, records.with_labels(online.labels))
            return self.gradient(records, weight, online)

        rows = replay.next_rows(drawn.kind, len(drawn.words))
        result = self.graphs.run(("kept", drawn.kind), gradient, drawn.words, drawn.symmetries, hint_weight, rows)
        return BatchGradient(result, len(rows))

    def replayed_gradient(self, replay: Replay, kind: Kind, rng: np.random.Generator) -> BatchGradient:
        def gradient(rows: Tensor, symmetries: Tensor) -> Tensor:
            return self.gradient(replay.records(kind, rows, symmetries), hint_weight=0)

        rows, symmetries = replay.draw(kind, rng)
        return BatchGradient(self.graphs.run(("replayed", kind), gradient, rows, symmetries), len(rows))

    def batch_gradient(
        self, dataset: Dataset, slot: int, rng: np.random.Generator, hint_weight: Tensor
    ) -> BatchGradient:
        """`slot` tells a step's batches apart."""
        if self.echoing and not dataset.labelled:
            records, online = self.echoing.batch(self.steps, slot, self.batch_to_echo)
            return BatchGradient(self.gradient(records, hint_weight, online), len(records.words))
        if not self.replay or dataset.labelled:
            return self.drawn_gradient(dataset.draw(self.plan.boards_per_batch, rng), hint_weight)
        is_new = (self.steps * self.plan.batches_per_step + slot) % self.plan.uses_per_batch == 0
        if not is_new and self.replay.has(kind := dataset.draw_kind(rng)):
            return self.replayed_gradient(self.replay, kind, rng)
        return self.kept_gradient(self.replay, dataset.draw(self.plan.boards_per_batch, rng), hint_weight)

    def stored_share(self) -> float:
        if not self.teacher:
            return 1.0
        if not self.labelled:
            return 0.0
        return self.plan.stored_share.at(self.progress())

    def step(self, map_batches: MapBatches = map) -> None:
        progress = self.progress()
        # Seeded by the place in the run, so that a resumed run draws what an unbroken one would.
        rng = np.random.default_rng([self.plan.samples, self.samples])
        # One choice for the whole step, so that its batches take equally long.
        dataset = self.labelled if rng.random() < self.stored_share() else self.unlabelled
        rng_by_slot = rng.spawn(self.plan.batches_per_step)
        hint_weight = torch.tensor(self.plan.hint_weight.at(progress))

        def run_batch(slot: int) -> BatchGradient:
            return self.batch_gradient(dataset, slot, rng_by_slot[slot], hint_weight)

        batches = list(map_batches(run_batch, range(self.plan.batches_per_step)))
        self.steps += 1
        self.samples += sum(batch.samples for batch in batches)
        if self.echoing:
            self.echoing.forget_before(self.steps)

        mean_gradient = torch.stack([batch.gradient for batch in batches]).mean(0)
        warm_up = min(1, self.steps / WARM_UP_STEPS)
        rate = torch.tensor(warm_up * self.plan.learning_rate.at(progress))
        self.graphs.run("update", self.update, mean_gradient, rate)

    def update(self, gradient: Tensor, rate: Tensor) -> Tensor:
        if self.ties:
            gradient = self.ties.shared(gradient)
        return self.optimiser.step(gradient, rate)

    @torch.no_grad()
    def validate(self, dataset: Dataset, size: Size) -> dict[str, float]:
        """The mean of each of the `figures`, over positions that are never trained on."""
        totals: dict[str, float] = defaultdict(float)
        counts: dict[str, int] = defaultdict(int)
        for records in dataset.held_out(size, VALIDATION_POSITIONS):
            outputs, labels, hint_loss = self.compare(self.average, self.exact, records)
            terms = figures(outputs, labels, siblings=records.kind.siblings)
            if not dataset.labelled:
                terms["hints"] = hint_loss
            for name, value in terms.items():
                totals[name] += value.item() * len(records.words)
                counts[name] += len(records.words)
        return {name: total / counts[name] for name, total in totals.items()}
