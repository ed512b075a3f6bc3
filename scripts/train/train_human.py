"""Teaches a copy of the main network what people of each rank play. A run that is stopped goes on where it was."""

import argparse
import time
from pathlib import Path

import checkpoint
import network_file
import torch
from layers import Layers, NativeLayers
from model import SCORE_UNIT, Network, Outputs, RankEncoder
from objective import ILLEGAL
from optimiser import Optimiser, flat_gradient
from people import Examples, Moves
from torch import Tensor, nn
from torch.nn import functional
from train import choose_device, prepare_thread
from training import WARM_UP_STEPS

WEIGHTS = {"policy": 1.0, "outcome": 0.1, "score": 0.05, "ownership": 0.5}
HELD_OUT = 1536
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
        self.net, self.encoder = net, encoder or RankEncoder(net.width)
        # No loss trains the time left or the errors.
        net.value.score.data[:, 3:] = 0

    def forward(self, layers: Layers, moves: Moves) -> Outputs:
        outputs: Outputs = self.net(layers, moves.planes, moves.inputs, self.encoder(moves.ranks))[0]
        return outputs._replace(policy=outputs.policy.masked_fill(~moves.legal, ILLEGAL))


def losses(outputs: Outputs, moves: Moves) -> dict[str, Tensor]:
    """Besides the move, how the game turned out."""
    outcome = torch.stack([moves.win, 1 - moves.win, torch.zeros_like(moves.win)], 1)
    mean, stdev, lead = outputs.score[:, 0], functional.softplus(outputs.score[:, 1]), outputs.score[:, 2]
    margin = moves.lead / SCORE_UNIT
    expected = torch.stack([margin, (margin - mean.detach()).abs(), margin])
    return {
        "policy": functional.cross_entropy(outputs.policy, moves.played),
        "outcome": functional.cross_entropy(outputs.outcome, outcome),
        "score": functional.smooth_l1_loss(torch.stack([mean, stdev, lead]), expected),
        "ownership": functional.mse_loss(outputs.ownership.tanh(), moves.ownership),
    }


class Training:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.checkpoint = args, args.output.with_suffix(".checkpoint")
        self.device, start = choose_device(), network_file.read(args.start)
        self.layers = NativeLayers(exact=True) if self.device.type == "cpu" else Layers()
        self.earlier_samples = start.samples if start.encoder else 0
        self.shares: list[tuple[Examples, int]] = []
        for side, count in (map(int, share.split(":")) for share in args.batch.split(",")):
            examples = Examples(args.examples / f"{side}.moves", side + self.earlier_samples)
            examples.keep(count * args.steps, side)
            self.shares.append((examples, count))
        self.per_step = sum(count for _, count in self.shares)
        self.human = HumanNetwork(start.net, start.encoder).to(self.device)
        self.optimiser, self.steps = Optimiser(self.human, start.net.thresholds(), AVERAGED_STEPS), 0
        assert isinstance(self.optimiser.average, HumanNetwork)
        self.average = self.optimiser.average
        if self.checkpoint.exists():
            self.steps = checkpoint.restore(self.checkpoint, self.optimiser) // self.per_step

    def step(self) -> None:
        gradients = []
        for examples, count in self.shares:
            moves = examples.batch(self.steps * count, count, self.device)
            terms = [WEIGHTS[name] * term for name, term in losses(self.human(self.layers, moves), moves).items()]
            gradients.append(flat_gradient(torch.stack(terms).sum() * count / self.per_step, self.human))
        self.steps += 1
        rate = self.args.rate * min(self.steps / WARM_UP_STEPS, 1 - self.steps / (self.args.steps + 1))
        self.optimiser.step(torch.stack(gradients).sum(0), torch.tensor(rate, device=self.device))

    @torch.no_grad()
    def validate(self, examples: Examples) -> str:
        surprises, hits = [], []
        for start in range(0, min(HELD_OUT, len(examples.held_out)), 64):
            moves = examples.read(examples.held_out[start : start + 64], start, self.device)
            policy = self.average(self.layers, moves).policy
            surprises += functional.cross_entropy(policy, moves.played, reduction="none").tolist()
            hits += (policy.argmax(1) == moves.played).tolist()
        count = max(len(hits), 1)
        return f"{examples.side}x{examples.side} top move {sum(hits) / count:.1%}, loss {sum(surprises) / count:.3f}"

    def report(self) -> None:
        samples = self.steps * self.per_step
        checkpoint.save(self.checkpoint, self.optimiser, samples)
        network_file.write(self.average.net, self.earlier_samples + samples, self.args.output, self.average.encoder)
        figures = "; ".join(self.validate(examples) for examples, _ in self.shares)
        print(f"step {self.steps}, {time.process_time() / 60:.1f} CPU-minutes: {figures}", flush=True)


def main() -> None:
    args = arguments()
    torch.manual_seed(0)
    prepare_thread()
    training = Training(args)
    while training.steps < args.steps:
        training.step()
        if training.steps % args.report == 0 or training.steps == args.steps:
            training.report()


if __name__ == "__main__":
    main()
