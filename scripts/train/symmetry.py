"""Ties a network's weights so that it says the same of a board in all eight orientations.

Channels come in sets that a turn of the board only reorders, such as one for each side of a point. The file and the
engine know nothing of this: the filters of a set are turned copies of each other.
"""

import numpy as np
import torch
from data import point_orders
from label_file import Size
from numpy.typing import NDArray
from torch import Tensor, nn

Orders = NDArray[np.int64]
"""For each of the eight symmetries, how it reorders one axis."""


def moving_like(side: int, points: list[int]) -> Orders:
    """A set of channels that change places as these points of a square do."""
    return np.searchsorted(points, point_orders(Size(side, side))[:, points])


def joined(*sets: Orders) -> Orders:
    starts = np.cumsum([0, *(orders.shape[1] for orders in sets[:-1])])
    return np.concatenate([start + orders for start, orders in zip(starts, sets, strict=True)], 1)


FIXED, SIDES, CORNERS = moving_like(1, [0]), moving_like(3, [1, 3, 5, 7]), moving_like(3, [0, 2, 6, 8])
TAPS = point_orders(Size(3, 3))
# The channels repeat these patterns. Most of what matters about a point has no direction, such as whose it is.
TRUNK = joined(SIDES, *[FIXED] * 12, CORNERS, *[FIXED] * 12)
INNER = joined(SIDES, CORNERS, *[FIXED] * 8)
# By the end of a parameter's name; the first that fits counts. Parameters that are not here have no direction.
AXES = {
    "stem": [TAPS, FIXED, TRUNK],
    "globals": [FIXED, TRUNK],
    "context": [TRUNK],
    "entry": [TRUNK],
    "tip": [TRUNK],
    "policy.first": [TRUNK, INNER],
    "policy.pooled": [TRUNK, INNER],
    "policy.bias": [INNER],
    "policy.points": [INNER, FIXED],
    "policy.passing": [FIXED, INNER, FIXED],
    "value.first": [TRUNK, FIXED],
    "value.ownership": [TRUNK, FIXED],
    "first": [TAPS, TRUNK, INNER],
    "middle": [INNER],
    "last": [TAPS, INNER, TRUNK],
    "pool_bias": [INNER],
    "pool_weights": [FIXED, INNER, INNER],
}


def leaders_of(name: str, parameter: Tensor) -> NDArray[np.int64]:
    """For each weight, the first of those that are tied to it."""
    indices = np.arange(parameter.numel())
    axes = next((axes for ending, axes in AXES.items() if name.endswith(ending)), None)
    if axes is None:
        return indices
    grid = indices.reshape(parameter.flatten(0, 1).shape if parameter.dim() == 4 else parameter.shape)
    whole = [joined(*[axis] * length)[:, :length] for axis, length in zip(axes, grid.shape, strict=True)]
    return np.asarray(np.min([grid[np.ix_(*orders)].ravel() for orders in zip(*whole, strict=True)], 0))


@torch.no_grad()
def tie(module: nn.Module) -> None:
    for name, parameter in module.named_parameters():
        parameter.copy_(parameter.flatten()[leaders_of(name, parameter)].view_as(parameter))


def is_tied(module: nn.Module) -> bool:
    """Allows for the rounding errors of a long run."""
    weights = ((parameter.flatten(), leaders_of(name, parameter)) for name, parameter in module.named_parameters())
    return all((flat - flat[leaders]).norm() <= 0.01 * flat.norm() for flat, leaders in weights)


class Ties:
    """Gives tied weights one gradient, after which the optimiser moves them alike."""

    def __init__(self, module: nn.Module, device: torch.device) -> None:
        parts, start = [], 0
        for name, parameter in module.named_parameters():
            parts.append(start + leaders_of(name, parameter))
            start += parameter.numel()
        leaders = torch.from_numpy(np.concatenate(parts))
        self.leaders, self.counts = leaders.to(device), leaders.bincount()[leaders].float().to(device)

    def shared(self, gradient: Tensor) -> Tensor:
        """Of a `flat_gradient`."""
        sums = torch.zeros_like(gradient).index_add_(0, self.leaders, gradient)
        return sums.index_select(0, self.leaders) / self.counts
