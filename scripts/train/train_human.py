"""Teaches a copy of the main network what people of each rank play. A run that is stopped goes on where it was."""

import argparse
import copy
import time
from pathlib import Path

import network_file
import torch
from layers import Layers, NativeLayers
from model import Network, Outputs, RankEncoder
from objective import SCORE_UNIT
from optimiser import Optimiser
from people import Examples, Moves
from torch import Tensor, nn
from torch.nn import functional
from train import WARM_UP_STEPS, prepare_thread

WEIGHTS = {"policy": 1.0, "outcome": 0.1, "score": 0.05, "ownership": 0.5}
HELD_OUT = 1536


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("examples", type=Path, help="the folder that `go-gtp label-games` wrote")
    parser.add_argument("start", type=Path, help="the main network")
    parser.add_argument("output", type=Path, help="the network file; the checkpoint is kept beside it")
    parser.add_argument("--steps", type=int, default=2800)
    parser.add_argument("--batch", default="19:40,9:128", help="each step's examples, by board size")
    parser.add_argument("--rate", type=float, default=0.0015, help="the learning rate, which falls to nothing")
    parser.add_argument("--report", type=int, default=250, help="steps between reports and checkpoints")
    return parser.parse_args()


class HumanNetwork(nn.Module):
    def __init__(self, net: Network) -> None:
        super().__init__()
        self.net, self.encoder = net, RankEncoder(net.width)
        # No loss trains the time left, and the main network's is noise.
        net.score.data[:, 3] = 0

    def forward(self, layers: Layers, moves: Moves) -> Outputs:
        outputs: Outputs = self.net(layers, moves.planes, moves.inputs, self.encoder(moves.ranks))
        return outputs._replace(policy=outputs.policy.masked_fill(~moves.legal, -1e4))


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
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.layers = NativeLayers(exact=True) if self.device.type == "cpu" else Layers()
        self.shares: list[tuple[Examples, int]] = []
        for side, count in (map(int, share.split(":")) for share in args.batch.split(",")):
            examples = Examples(args.examples / f"{side}.moves", side)
            examples.keep(count * args.steps, side)
            self.shares.append((examples, count))
        self.per_step = sum(count for _, count in self.shares)
        self.human = HumanNetwork(network_file.read(args.start)[0]).to(self.device)
        self.average = copy.deepcopy(self.human).requires_grad_(False)
        self.optimiser, self.steps, self.samples = Optimiser(self.human), 0, 0
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint, map_location=self.device)
            self.human.load_state_dict(state["human"])
            self.average.load_state_dict(state["average"])
            self.optimiser.restore(state["optimiser"])
            self.steps, self.samples = state["steps"], state["samples"]

    def step(self) -> None:
        self.human.zero_grad()
        for examples, count in self.shares:
            moves = examples.batch(self.steps * count, count, self.device)
            terms = [WEIGHTS[name] * term for name, term in losses(self.human(self.layers, moves), moves).items()]
            torch.autograd.backward(torch.stack(terms).sum() * count / self.per_step)
        nn.utils.clip_grad_norm_(self.human.parameters(), 4.0, error_if_nonfinite=True, foreach=True)
        self.steps += 1
        self.samples += self.per_step
        self.optimiser.step(self.args.rate * min(self.steps / WARM_UP_STEPS, 1 - self.steps / (self.args.steps + 1)))
        for mean, parameter in zip(self.average.parameters(), self.human.parameters(), strict=True):
            mean.lerp_(parameter.detach(), max(0.003, 8 / (self.steps + 8)))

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
        weights = {"human": self.human.state_dict(), "average": self.average.state_dict()}
        partial = self.checkpoint.with_suffix(".partial")
        torch.save(
            weights | {"optimiser": self.optimiser.state(), "steps": self.steps, "samples": self.samples}, partial
        )
        partial.replace(self.checkpoint)
        network_file.write(self.average.net, self.samples, self.args.output, self.average.encoder)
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
