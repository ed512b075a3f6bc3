"""How far a network's outputs are from the teacher's."""

import torch
from data import Batch, Labels
from layers import Layers
from model import Network, Outputs
from torch import Tensor
from torch.nn import functional

WEIGHTS = {"policy": 1.0, "soft": 1.0, "outcome": 1.5, "score": 1.0, "ownership": 6.0}
SCORE_UNIT = 20.0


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


def total_loss(outputs: Outputs, batch: Batch) -> Tensor:
    return torch.stack([WEIGHTS[name] * term for name, term in losses(outputs, batch).items()]).sum()


@torch.no_grad()
def validate(net: Network, layers: Layers, labels: Labels, side: int) -> str:
    totals: dict[str, float] = {}
    count = 0
    for batch in labels.held_out(side, 2000):
        outputs = net(layers, batch.planes, batch.inputs)
        agrees = outputs.policy.masked_fill(batch.policy < 0, -1e4).argmax(1) == batch.policy.argmax(1)
        for name, value in (losses(outputs, batch) | {"top move": agrees.float().mean()}).items():
            totals[name] = totals.get(name, 0) + value.item() * len(agrees)
        count += len(agrees)
    return f"{side}x{side}: " + ", ".join(f"{name} {total / count:.4f}" for name, total in totals.items())
