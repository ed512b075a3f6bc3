"""Trains a network to imitate a teacher. A run that is stopped goes on from its checkpoint, given the same command."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import checkpoint
import network_file
import torch
from growth import deepened
from label_file import Size
from model import Network
from symmetry import is_tied, tie
from training import Plan, Ramp, Training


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
    add("--guide", type=Path, help="a KataGo network that labels the folder's bare positions, and shows its trunk")
    add("--samples", type=int, default=1_000_000, help="the length of the run")
    add("--rate", type=ramp, default="0.008:0", help="the learning rate, as START:END")
    add("--hints", type=ramp, default="24:1", help="the weight of the guide's trunk, likewise")
    add("--stored", type=ramp, default="0:0.3", help="with a guide, the share of steps on stored labels, likewise")
    add("--batch", type=int, default=24, help="in 19x19 boards; a batch of smaller ones has more")
    add("--batches", type=int, default=2, help="in a step, each of its own board size")
    add("--showings", type=int, default=4, help="on a CPU, how often each batch that the guide labels is shown")
    add("--workers", type=int, default=1, help="cores to share a step's batches among")
    add("--report", type=float, default=300, help="seconds between reports and checkpoints")
    add("--minutes", type=float, default=float("inf"), help="stop early, to go on later")
    return parser.parse_args()


def starting_network(args: argparse.Namespace) -> tuple[Network, int]:
    if not args.resume:
        net = Network(args.blocks, args.width)
        tie(net)
        return net, 0
    earlier = network_file.read(args.resume, args.width)
    if is_tied(network_file.read(args.resume).net):
        # The channels that widening adds are random.
        tie(earlier.net)
    return deepened(earlier.net, args.blocks), earlier.samples


def report(training: Training) -> None:
    print(f"{time.process_time() / 60:.1f} CPU-minutes, {training.samples} samples, {training.steps} steps")
    pools = {"stored": training.labelled} | ({"guide": training.unlabelled} if training.guide else {})
    for name, pool in pools.items():
        for side in (9, 19):
            if figures := training.validate(pool, Size(side, side)):
                print(f"  {name}, {side}x{side}:", ", ".join(f"{key} {value:.4f}" for key, value in figures.items()))
    print(end="", flush=True)


def prepare_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def choose_device() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    torch.set_float32_matmul_precision("high")
    # A graph cannot be captured on the default stream.
    torch.cuda.set_stream(torch.cuda.Stream())  # type: ignore[no-untyped-call]
    return torch.device("cuda")


def main() -> None:
    args, start = arguments(), time.monotonic()
    torch.manual_seed(0)
    prepare_thread()
    net, earlier_samples = starting_network(args)
    plan = Plan(args.samples, args.rate, args.hints, args.stored, args.batch, args.batches, args.showings)
    training, saved = (
        Training(net, args.labels, args.guide, plan, choose_device()),
        args.output.with_suffix(".checkpoint"),
    )
    if saved.exists():
        training.restore(saved)
    elif args.resume and args.guide:
        training.fit_hints()
    end = start + 60 * args.minutes
    with ThreadPoolExecutor(args.workers, initializer=prepare_thread) as pool:
        while True:
            pause = min(end, time.monotonic() + args.report)
            while training.progress() < 1 and time.monotonic() < pause:
                training.step(pool.map if args.workers > 1 and training.device.type == "cpu" else map)
            checkpoint.save(saved, training.optimiser, training.samples)
            network_file.write(training.average.net, earlier_samples + training.samples, args.output)
            report(training)
            if training.progress() == 1 or time.monotonic() >= end:
                return
            training.labelled.refresh()
            training.unlabelled.refresh()


if __name__ == "__main__":
    main()
