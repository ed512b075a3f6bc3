"""Trains a network to imitate the labels in a folder, from random weights or from an earlier file."""

import argparse
import copy
import time
from pathlib import Path

import network_file
import torch
from data import Batch, Labels
from model import Network, Outputs
from optimiser import Optimiser
from torch import Tensor
from torch.nn import functional

WEIGHTS = {"policy": 1.0, "soft": 1.0, "outcome": 1.5, "score": 1.0, "ownership": 6.0}
SCORE_UNIT = 20.0
WARM_UP_STEPS = 100


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    return functional.kl_div(logits.log_softmax(1), target / target.sum(1, keepdim=True), reduction="batchmean")


def losses(outputs: Outputs, batch: Batch) -> dict[str, Tensor]:
    logits, policy = outputs.policy.masked_fill(batch.policy < 0, -1e4), batch.policy.clamp(min=0)
    score = torch.stack([outputs.score[:, 0], functional.softplus(outputs.score[:, 1]), outputs.score[:, 2]], 1)
    errors = outputs.ownership.tanh() - batch.ownership
    return {
        "policy": divergence(logits, policy),
        "soft": divergence(logits / 2, policy.sqrt()),
        "outcome": divergence(outputs.outcome, batch.values[:, :3]),
        "score": functional.smooth_l1_loss(score, batch.values[:, 3:] / SCORE_UNIT, beta=0.15),
        "ownership": errors.square().mean(),
    }


@torch.no_grad()
def validate(net: Network, labels: Labels, side: int) -> str:
    totals: dict[str, float] = {}
    count = 0
    for batch in labels.held_out(side, 1000):
        outputs = net(batch.planes, batch.inputs)
        agrees = outputs.policy.masked_fill(batch.policy < 0, -1e4).argmax(1) == batch.policy.argmax(1)
        for name, value in (losses(outputs, batch) | {"top move": agrees.float().mean()}).items():
            totals[name] = totals.get(name, 0) + value.item() * len(agrees)
        count += len(agrees)
    return f"{side}x{side}: " + ", ".join(f"{name} {total / count:.4f}" for name, total in totals.items())


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("labels", type=Path, help="the folder that `go-gtp label` writes to")
    parser.add_argument("output", type=Path, help="the network file, rewritten at every report")
    parser.add_argument("--resume", type=Path, help="a network file to go on from")
    parser.add_argument("--blocks", type=int, default=6, help="with --resume, more blocks deepen the network")
    parser.add_argument("--width", type=int, default=48, help="channels of a new network")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--rate", type=float, default=0.005, help="the learning rate at the start")
    parser.add_argument("--final-rate", type=float, default=0.0, help="and at the end")
    parser.add_argument("--batch", type=int, default=48)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--report", type=float, default=180, help="seconds between reports")
    return parser.parse_args()


def starting_network(args: argparse.Namespace) -> tuple[Network, int]:
    if not args.resume:
        return Network(args.blocks, args.width), 0
    earlier, samples = network_file.read(args.resume)
    net = Network(max(args.blocks, len(earlier.blocks)), earlier.width)
    net.load_state_dict(earlier.state_dict(), strict=False)
    return net, samples


def main() -> None:
    args = arguments()
    torch.manual_seed(0)
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    net, samples = starting_network(args)
    net.to(device)
    # What is written is an average of the recent weights, which is better than any one of them.
    average = copy.deepcopy(net).requires_grad_(False)
    labels, optimiser = Labels(args.labels, samples, device), Optimiser(net)
    start = reported = time.monotonic()
    step, progress, recent = 0, 0.0, 0.0
    while progress < 1:
        step += 1
        batch = labels.batch(args.batch)
        terms = losses(net(batch.planes, batch.inputs), batch)
        loss = torch.stack([WEIGHTS[name] * term for name, term in terms.items()]).sum()
        net.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(net.parameters(), 4.0, error_if_nonfinite=True)
        optimiser.step(min(1, step / WARM_UP_STEPS) * (args.rate + (args.final_rate - args.rate) * progress))
        for mean, parameter in zip(average.parameters(), net.parameters(), strict=True):
            mean.lerp_(parameter.detach(), max(0.003, 8 / (step + 8)))
        samples += len(batch.planes)
        recent += (loss.item() - recent) / min(step, 200)
        progress = (time.monotonic() - start) / (60 * args.minutes)
        if step % 200 == 0:
            labels.refresh()
        if progress >= 1 or time.monotonic() - reported > args.report:
            network_file.write(average, samples, args.output)
            written = network_file.read(args.output)[0].to(device)
            minutes = time.process_time() / 60
            print(f"{minutes:.1f} CPU-minutes, {samples} samples, {len(labels)} labels, loss {recent:.3f}")
            print(*(f"  {validate(written, labels, side)}" for side in (9, 19)), sep="\n", flush=True)
            reported = time.monotonic()


if __name__ == "__main__":
    main()
