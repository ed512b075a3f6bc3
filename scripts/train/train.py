"""Trains a network to imitate the labels in a folder, from random weights or from an earlier file."""

import argparse
import copy
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import network_file
import torch
from data import Batch, Labels
from growth import deepened, widened
from layers import Layers, NativeLayers
from model import Network
from objective import total_loss, validate
from optimiser import Optimiser
from torch import Tensor

WARM_UP_STEPS = 100
# From this share of the run on, the arithmetic is the engine's own, without bfloat16's noise.
EXACT_FROM = 0.94


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("labels", type=Path, help="the folder that `go-gtp label` writes to")
    parser.add_argument("output", type=Path, help="the network file, rewritten at every report")
    parser.add_argument("--resume", type=Path, help="a network file to go on from")
    parser.add_argument("--blocks", type=int, default=6, help="with --resume, more blocks deepen the network")
    parser.add_argument("--width", type=int, default=48, help="and more channels, a multiple of 16, widen it")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--rate", type=float, default=0.003, help="the learning rate at the start")
    parser.add_argument("--final-rate", type=float, default=0.0, help="and at the end")
    parser.add_argument("--batch", type=int, default=96)
    parser.add_argument("--workers", type=int, default=1, help="cores to share each batch among")
    parser.add_argument("--report", type=float, default=300, help="seconds between reports")
    return parser.parse_args()


def starting_network(args: argparse.Namespace) -> tuple[Network, int]:
    if not args.resume:
        return Network(args.blocks, args.width), 0
    earlier, samples = network_file.read(args.resume)
    return widened(deepened(earlier, args.blocks), args.width), samples


class Training:
    """One run. Its workers wait for each other: gradients that come even a step late make the value head swing."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        on_cpu = self.device.type == "cpu"
        self.fast, self.exact = (NativeLayers(exact=exact) if on_cpu else Layers() for exact in (False, True))
        self.net, self.samples = starting_network(args)
        self.net.to(self.device)
        # What is written is an average of the recent weights, which is better than any one of them.
        self.average = copy.deepcopy(self.net).requires_grad_(False)
        self.labels, self.optimiser = Labels(args.labels, self.samples, self.device), Optimiser(self.net)
        self.steps, self.recent_loss = 0, 0.0
        self.start = self.reported = time.monotonic()

    def progress(self) -> float:
        return float(min(1, (time.monotonic() - self.start) / (60 * self.args.minutes)))

    def gradients(self, batch: Batch) -> tuple[Tensor, ...]:
        """The loss, and then its gradient for each parameter."""
        layers = self.fast if self.progress() < EXACT_FROM else self.exact
        loss = total_loss(self.net(layers, batch.planes, batch.inputs), batch)
        return loss.detach(), *torch.autograd.grad(loss, list(self.net.parameters()))

    def step(self, pool: ThreadPoolExecutor) -> None:
        batch = self.labels.batch(self.args.batch)
        shares = map(Batch._make, zip(*(field.chunk(self.args.workers) for field in batch), strict=True))
        loss, *gradients = (torch.stack(parts).mean(0) for parts in zip(*pool.map(self.gradients, shares), strict=True))
        for parameter, gradient in zip(self.net.parameters(), gradients, strict=True):
            parameter.grad = gradient
        torch.nn.utils.clip_grad_norm_(self.net.parameters(), 4.0, error_if_nonfinite=True, foreach=True)
        self.steps += 1
        self.samples += len(batch.planes)
        self.recent_loss += (loss.item() - self.recent_loss) / min(self.steps, 500)
        rate = self.args.rate + (self.args.final_rate - self.args.rate) * self.progress()
        self.optimiser.step(min(1, self.steps / WARM_UP_STEPS) * rate)
        for mean, parameter in zip(self.average.parameters(), self.net.parameters(), strict=True):
            mean.lerp_(parameter.detach(), max(0.0015, 8 / (self.steps + 8)))
        if self.steps % 200 == 0:
            self.labels.refresh()
        if time.monotonic() - self.reported > self.args.report:
            self.report()

    def report(self) -> None:
        network_file.write(self.average, self.samples, self.args.output)
        written = network_file.read(self.args.output)[0].to(self.device)
        minutes, labels = time.process_time() / 60, len(self.labels)
        print(f"{minutes:.1f} CPU-minutes, {self.samples} samples, {labels} labels, loss {self.recent_loss:.3f}")
        print(*(f"  {validate(written, self.exact, self.labels, side)}" for side in (9, 19)), sep="\n", flush=True)
        self.reported = time.monotonic()


def prepare_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def main() -> None:
    args = arguments()
    torch.manual_seed(0)
    prepare_thread()
    training = Training(args)
    with ThreadPoolExecutor(args.workers, initializer=prepare_thread) as pool:
        while training.progress() < 1:
            training.step(pool)
    training.report()


if __name__ == "__main__":
    main()
