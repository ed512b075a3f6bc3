"""Teaches a copy of the main network what people of each rank play. A run that is stopped goes on where it was."""

import argparse
import functools
import time
from pathlib import Path
from typing import NamedTuple

import checkpoint
import network_file
import torch
from capture import graphs_on
from devices import choose_device, prepare_thread
from layers import GpuLayers, Layers, NativeLayers
from model import SCORE_UNIT, Network, Outputs, RankEncoder
from objective import ILLEGAL
from optimiser import Optimiser, flat_gradient
from people import Examples, Moves
from torch import Tensor, nn
from torch.nn import functional
from training import WARM_UP_STEPS

WEIGHTS = {"policy": 1.0, "outcome": 0.1, "score": 0.05, "ownership": 0.5}
# A report is measured on at most this many steps' worth of moves.
VALIDATION_BATCHES = 40
AVERAGED_STEPS = 330


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("examples", type=Path, help="the folder that `go-gtp label-games` wrote")
    parser.add_argument("start", type=Path, help="the main network, or a human-style one to go on from")
    parser.add_argument("output", type=Path, help="the network file; the checkpoint is kept beside it")
    parser.add_argument("--steps", type=int, default=2800)
    parser.add_argument("--batch", default="19:40,9:128", help="each step's examples, by board size")
    parser.add_argument("--rate", type=float, default=0.0015, help="the learning rate, which falls to nothing")
    parser.add_argument("--report", type=int, default=250, help="steps between reports and checkpoints")
    return parser.parse_args()


class HumanNetwork(nn.Module):
    def __init__(self, net: Network, encoder: RankEncoder | None) -> None:
        super().__init__()
        self.net = net
        self.encoder = encoder or RankEncoder(net.width)
        # No loss trains the time left or the errors.
        net.value.score.data[:, 3:] = 0

    def forward(self, layers: Layers, moves: Moves) -> Outputs:
        outputs: Outputs = self.net(layers, moves.planes, moves.inputs, self.encoder(moves.ranks))[0]
        return outputs._replace(policy=outputs.policy.masked_fill(~moves.legal, ILLEGAL))


def losses(outputs: Outputs, moves: Moves) -> dict[str, Tensor]:
    """Besides the move, how the game turned out."""
    outcome = torch.stack([moves.win, 1 - moves.win, torch.zeros_like(moves.win)], 1)
    mean = outputs.score[:, 0]
    stdev = functional.softplus(outputs.score[:, 1])
    lead = outputs.score[:, 2]
    margin = moves.lead / SCORE_UNIT
    # The deviation learns how far off the mean is.
    expected = torch.stack([margin, (margin - mean.detach()).abs(), margin])
    return {
        "policy": functional.cross_entropy(outputs.policy, moves.played),
        "outcome": functional.cross_entropy(outputs.outcome, outcome),
        "score": functional.smooth_l1_loss(torch.stack([mean, stdev, lead]), expected),
        "ownership": functional.mse_loss(outputs.ownership.tanh(), moves.ownership),
    }


class Source(NamedTuple):
    """The examples of one board size, and how many of them each step takes."""

    examples: Examples
    per_step: int


class HumanTraining:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.checkpoint = args.output.with_suffix(".checkpoint")
        self.device = choose_device()
        self.layers = NativeLayers(exact=True) if self.device.type == "cpu" else GpuLayers()
        self.graphs = graphs_on(self.device)
        start = network_file.read(args.start)
        # A human-style network's name counts only the moves of people that it has seen.
        self.earlier_samples = start.samples if start.encoder else 0

        self.sources: list[Source] = []
        for entry in args.batch.split(","):
            side, count = map(int, entry.split(":"))
            examples = Examples(args.examples / f"{side}.moves", seed=side + self.earlier_samples, device=self.device)
            examples.keep(count * args.steps, seed=side)
            self.sources.append(Source(examples, count))
        self.per_step = sum(source.per_step for source in self.sources)

        self.human = HumanNetwork(start.net, start.encoder).to(self.device)
        self.optimiser = Optimiser(self.human, start.net.thresholds(), AVERAGED_STEPS)
        assert isinstance(self.optimiser.average, HumanNetwork)
        self.average = self.optimiser.average
        self.steps = 0
        if self.checkpoint.exists():
            self.steps = checkpoint.restore(self.checkpoint, self.optimiser) // self.per_step

    def gradient(self, examples: Examples, words: Tensor, symmetries: Tensor) -> Tensor:
        moves = examples.unpack(words, symmetries)
        terms = [WEIGHTS[name] * term for name, term in losses(self.human(self.layers, moves), moves).items()]
        return flat_gradient(torch.stack(terms).sum() * len(words) / self.per_step, self.human)

    def step(self) -> None:
        gradients = []
        for examples, count in self.sources:
            gradient = functools.partial(self.gradient, examples)
            gradients.append(self.graphs.run(examples.side, gradient, *examples.batch(self.steps * count, count)))
        self.steps += 1
        warm_up = self.steps / WARM_UP_STEPS
        decay = 1 - self.steps / (self.args.steps + 1)
        rate = self.args.rate * min(warm_up, decay)
        self.graphs.run("update", self.optimiser.step, torch.stack(gradients).sum(0), torch.tensor(rate))

    @torch.no_grad()
    def validate(self, examples: Examples, batch: int) -> str:
        move_losses = []
        hits = []
        for start in range(0, min(VALIDATION_BATCHES * batch, len(examples.held_out)), batch):
            stored = examples.read(examples.held_out[start : start + batch], start)
            moves = examples.unpack(*(tensor.to(self.device) for tensor in stored))
            policy = self.average(self.layers, moves).policy
            move_losses += functional.cross_entropy(policy, moves.played, reduction="none").tolist()
            hits += (policy.argmax(1) == moves.played).tolist()
        count = max(len(hits), 1)
        return f"{examples.side}x{examples.side} top move {sum(hits) / count:.1%}, loss {sum(move_losses) / count:.3f}"

    def report(self) -> None:
        samples = self.steps * self.per_step
        checkpoint.save(self.checkpoint, self.optimiser, samples)
        network_file.write(self.average.net, self.earlier_samples + samples, self.args.output, self.average.encoder)
        figures = "; ".join(self.validate(*source) for source in self.sources)
        print(f"step {self.steps}, {time.process_time() / 60:.1f} CPU-minutes: {figures}", flush=True)


def main() -> None:
    args = arguments()
    torch.manual_seed(0)
    prepare_thread()
    training = HumanTraining(args)
    while training.steps < args.steps:
        training.step()
        if training.steps % args.report == 0 or training.steps == args.steps:
            training.report()


if __name__ == "__main__":
    main()
