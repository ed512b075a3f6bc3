"""Trains a network to imitate a teacher. A run that is stopped goes on from its checkpoint, given the same command."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import checkpoint
import network_file
import torch
from devices import choose_device, prepare_thread
from growth import deepened
from label_file import Size
from model import Network
from symmetry import is_tied, tie
from training import MapBatches, Plan, Ramp, Training

# The seconds between looks at the folder, which `go-gtp label` may still be writing to.
STRETCH = 10


def ramp(text: str) -> Ramp:
    start, _, end = text.partition(":")
    return Ramp(float(start), float(end or start))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("labels", type=Path, help="the folder that `go-gtp label` writes to")
    add("output", type=Path, help="the network file, rewritten at every report; the checkpoint is kept beside it")
    add("--resume", type=Path, help="a network file to start from, in place of random weights")
    add("--blocks", type=int, default=10, help="with --resume, more blocks deepen the network")
    add("--width", type=int, default=64, help="and more channels, a multiple of 16, widen it")
    add("--untied", action="store_true", help="free the tied weights, for a run with samples enough to train them all")
    add("--guide", type=Path, help="the online teacher: a KataGo network, for the positions without labels")
    add("--samples", type=int, default=1_000_000, help="the length of the run")
    add("--finish-in", type=float, metavar="MINUTES", help="fit the length of the run to this time instead")
    add("--rate", type=ramp, default="0.008:0", help="the learning rate, as START:END")
    add("--hints", type=ramp, default="24:1", help="the weight of the loss on the online teacher's trunk, likewise")
    add("--stored", type=ramp, default="0:0.3", help="with --guide, the share of steps on stored labels, likewise")
    add("--batch", type=int, default=24, help="in 19x19 boards; a batch of smaller ones has more")
    add("--batches", type=int, default=2, help="in a step, each of its own board size")
    add("--showings", type=int, default=4, help="data echoing: the uses of each batch that is labelled online")
    add("--workers", type=int, default=1, help="cores to share a step's batches among")
    add("--report", type=float, default=300, help="seconds between reports and checkpoints")
    add("--minutes", type=float, default=float("inf"), help="stop early, to go on later")
    return parser.parse_args()


def starting_network(args: argparse.Namespace) -> tuple[Network, int]:
    """The network, and the samples that it has seen."""
    if not args.resume:
        net = Network(args.blocks, args.width)
        if not args.untied:
            tie(net)
        return net, 0
    earlier = network_file.read(args.resume, args.width)
    if not args.untied and is_tied(network_file.read(args.resume).net):
        # The channels that widening adds are random, so they need tying.
        tie(earlier.net)
    return deepened(earlier.net, args.blocks), earlier.samples


def report(training: Training) -> None:
    print(f"{time.process_time() / 60:.1f} CPU-minutes, {training.samples} samples, {training.steps} steps")
    datasets = {"stored": training.labelled}
    if training.teacher:
        datasets["guide"] = training.unlabelled
    for name, dataset in datasets.items():
        for side in (9, 19):
            if figures := training.validate(dataset, Size(side, side)):
                print(f"  {name}, {side}x{side}:", ", ".join(f"{key} {value:.4f}" for key, value in figures.items()))
    print(end="", flush=True)


def plan_of(args: argparse.Namespace) -> Plan:
    return Plan(
        samples=args.samples,
        learning_rate=args.rate,
        hint_weight=args.hints,
        stored_share=args.stored,
        boards_per_batch=args.batch,
        batches_per_step=args.batches,
        uses_per_batch=args.showings,
        keeps_ties=not args.untied,
    )


class Pace:
    """Keeps setting the length of a run to what its speed so far will reach by the time that it must finish."""

    def __init__(self, training: Training, finish: float) -> None:
        self.training = training
        self.finish = finish
        self.start = time.monotonic()
        self.samples_at_start = training.samples
        # A guess, until the first stretch has been timed.
        training.plan.samples = max(training.plan.samples, 2 * training.samples)

    def update(self) -> None:
        now = time.monotonic()
        samples = self.training.samples
        speed = (samples - self.samples_at_start) / (now - self.start)
        self.training.plan.samples = samples + int(speed * max(0, self.finish - now))


def run_stretch(training: Training, until: float, map_batches: MapBatches) -> None:
    training.step(map_batches)
    while training.progress() < 1 and time.monotonic() < until:
        training.step(map_batches)
    training.labelled.refresh()
    training.unlabelled.refresh()


def main() -> None:
    args = arguments()
    start = time.monotonic()
    deadline = start + 60 * args.minutes
    torch.manual_seed(0)
    prepare_thread()
    net, earlier_samples = starting_network(args)
    training = Training(net, args.labels, args.guide, plan_of(args), choose_device())
    checkpoint_path = args.output.with_suffix(".checkpoint")
    if checkpoint_path.exists():
        training.restore(checkpoint_path)
    elif args.resume and args.guide:
        training.fit_hints()
    pace = Pace(training, start + 60 * args.finish_in) if args.finish_in else None

    with ThreadPoolExecutor(args.workers, initializer=prepare_thread) as threads:
        uses_threads = args.workers > 1 and training.device.type == "cpu"
        map_batches: MapBatches = threads.map if uses_threads else map
        while True:
            next_report = min(deadline, time.monotonic() + args.report)
            while training.progress() < 1 and time.monotonic() < next_report:
                run_stretch(training, min(next_report, time.monotonic() + STRETCH), map_batches)
                if pace:
                    pace.update()
            checkpoint.save(checkpoint_path, training.optimiser, training.samples)
            network_file.write(training.average.net, earlier_samples + training.samples, args.output)
            report(training)
            if training.progress() == 1 or time.monotonic() >= deadline:
                return


if __name__ == "__main__":
    main()
