"""How far a network's outputs are from a teacher's."""

import torch
from data import Labels, Positions
from model import SCORE_UNIT, Outputs
from torch import Tensor
from torch.nn import functional

WEIGHTS = {
    "policy": 1.0,
    "soft": 1.0,
    "optimistic": 0.2,
    "outcome": 1.5,
    "score": 1.0,
    "errors": 0.2,
    "ownership": 15.0,
    "value gap": 2.0,
    "score gap": 0.15,
    "ownership gap": 40.0,
}
# In a file's order: unused; the score's mean and deviation; the lead; the time left; the two squared errors.
MULTIPLIERS = [SCORE_UNIT] * 4 + [40.0, 0.25, 150.0]
ILLEGAL = -1e4
SUPERKO_INPUT, TERRITORY_INPUT = 6, 9


def in_points(score: Tensor, multipliers: list[float]) -> tuple[Tensor, Tensor]:
    """The score's mean, its deviation and the lead; and the three errors."""
    _, mean, stdev, lead, time, value_error, score_error = multipliers
    positive = functional.softplus
    scores = [mean * score[:, 0], stdev * positive(score[:, 1]), lead * score[:, 2]]
    errors = [value_error**0.5 * positive(score[:, 4] / 2), score_error**0.5 * positive(score[:, 5] / 2)]
    return torch.stack(scores, 1), torch.stack([time * positive(score[:, 3]), *errors], 1)


def as_labels(outputs: Outputs, positions: Positions, multipliers: list[float]) -> Labels:
    """What the engine makes of a network's logits."""
    policy, optimistic = (
        logits.masked_fill(~positions.legal, ILLEGAL).softmax(1).masked_fill(~positions.legal, -1)
        for logits in (outputs.policy, outputs.optimistic)
    )
    always_ends = (positions.inputs[:, SUPERKO_INPUT] > 0) & (positions.inputs[:, TERRITORY_INPUT] == 0)
    no_result = outputs.outcome[:, 2:].masked_fill(always_ends[:, None], ILLEGAL)
    outcome = torch.cat([outputs.outcome[:, :2], no_result], 1).softmax(1)
    scores, errors = in_points(outputs.score, multipliers)
    (mean, stdev, lead), decided = scores.unbind(1), 1 - outcome[:, 2]
    spread = (decided * (stdev.square() + (1 - decided) * mean.square())).sqrt()
    values = torch.cat([outcome, torch.stack([decided * mean, spread, decided * lead], 1)], 1)
    return Labels(policy, values, outputs.ownership.tanh(), optimistic, errors)


def with_lead_mended(labels: Labels) -> Labels:
    """For networks of version 8, whose lead in a lopsided game is tens of points off. Their mean score is not."""
    mean, lead = labels.values[:, 3:4], labels.values[:, 5:]
    lopsided = (mean.abs() / 10 - 0.5).clamp(0, 1)
    return labels._replace(values=torch.cat([labels.values[:, :5], lead.lerp(mean, lopsided)], 1))


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    return functional.kl_div(logits.log_softmax(1), target / target.sum(1, keepdim=True), reduction="batchmean")


def huber(misses: Tensor, beta: float) -> Tensor:
    return functional.smooth_l1_loss(misses, torch.zeros_like(misses), beta=beta)


def error_loss(outputs: Outputs, values: Tensor, teachers: Tensor) -> Tensor:
    """The student's uncertainty is the teacher's, and its own distance from the teacher besides."""
    scores, errors = in_points(outputs.score, MULTIPLIERS)
    gaps = outputs.outcome.softmax(1) - values[:, :3]
    gaps = torch.stack([gaps[:, 0] - gaps[:, 1], scores[:, 0] - values[:, 3]], 1).detach()
    time, value, score = (errors - teachers.hypot(functional.pad(gaps, (1, 0)))).unbind(1)
    return huber(torch.stack([time / 200, 4 * value, score / 5]), 1.0)


def gap_losses(outputs: Outputs, labels: Labels) -> dict[str, Tensor]:
    """How wrong the differences between siblings are. What the student misjudges in both cancels, as in a search."""

    def gaps(misses: Tensor) -> Tensor:
        return misses[::2] - misses[1::2]

    chances = outputs.outcome.softmax(1) - labels.values[:, :3]
    means = in_points(outputs.score, MULTIPLIERS)[0][:, 0]
    return {
        "value gap": huber(gaps(chances[:, 0] - chances[:, 1]), 0.1),
        "score gap": huber(gaps(means - labels.values[:, 3]), 1.0),
        "ownership gap": gaps(outputs.ownership.tanh() - labels.ownership).square().mean(),
    }


def losses(outputs: Outputs, labels: Labels, *, siblings: bool = False) -> dict[str, Tensor]:
    illegal, policy = labels.policy < 0, labels.policy.clamp(min=0)
    logits, scores = outputs.policy.masked_fill(illegal, ILLEGAL), in_points(outputs.score, MULTIPLIERS)[0]
    terms = {
        "policy": divergence(logits, policy),
        "soft": divergence(logits / 2, policy.sqrt()),
        "outcome": divergence(outputs.outcome, labels.values[:, :3]),
        "score": functional.smooth_l1_loss(scores / SCORE_UNIT, labels.values[:, 3:] / SCORE_UNIT, beta=0.15),
        "ownership": functional.mse_loss(outputs.ownership.tanh(), labels.ownership),
    }
    if labels.optimistic is not None and labels.errors is not None:
        optimistic = outputs.optimistic.masked_fill(illegal, ILLEGAL)
        terms["optimistic"] = divergence(optimistic, labels.optimistic.clamp(min=0))
        terms["errors"] = error_loss(outputs, labels.values, labels.errors)
    return terms | (gap_losses(outputs, labels) if siblings else {})


def total_loss(outputs: Outputs, labels: Labels, *, siblings: bool = False) -> Tensor:
    terms = losses(outputs, labels, siblings=siblings)
    return torch.stack([WEIGHTS[name] * term for name, term in terms.items()]).sum()


def figures(outputs: Outputs, labels: Labels, *, siblings: bool = False) -> dict[str, Tensor]:
    agrees = outputs.policy.masked_fill(labels.policy < 0, ILLEGAL).argmax(1) == labels.policy.argmax(1)
    return losses(outputs, labels, siblings=siblings) | {"top move": agrees.float().mean()}
