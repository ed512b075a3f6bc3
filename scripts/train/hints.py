"""What the student needs only while a guide teaches it, and is thrown away after."""

import torch
from model import Trunks, projected
from torch import Tensor, nn
from torch.nn import functional

DEPTHS = 5
POINT_STEP = 7


def sampled(trunks: list[Tensor]) -> Tensor:
    """Some points of the trunk at evenly spaced depths: [depth, board, point, channel]."""
    chosen = [trunks[max(0, len(trunks) * depth // DEPTHS - 1)] for depth in range(1, DEPTHS + 1)]
    return torch.stack([trunk.flatten(1, 2)[:, ::POINT_STEP] for trunk in chosen])


class Hints(nn.Module):
    """Linear maps from the student's trunk to the guide's, which tell each block what it is for."""

    means: Tensor
    scales: Tensor

    def __init__(self, width: int, guide_width: int) -> None:
        super().__init__()
        self.maps = nn.Parameter(torch.zeros(DEPTHS, width, guide_width))
        self.biases = nn.Parameter(torch.zeros(DEPTHS, 1, guide_width))
        # Tells the student when it is to imitate the guide, so that the teacher's labels alone decide how it plays.
        self.context = nn.Parameter(torch.zeros(width))
        self.register_buffer("means", torch.zeros(DEPTHS, 1, guide_width))
        self.register_buffer("scales", torch.ones(DEPTHS, 1, guide_width))

    def calibrate(self, batches: list[Tensor]) -> None:
        """From the guide's `sampled` trunks, so that every channel counts alike."""
        points = torch.cat([trunks.flatten(1, 2) for trunks in batches], 1).float()
        self.means.copy_(points.mean(1, keepdim=True))
        variances = points.var(1, keepdim=True)
        self.scales.copy_((variances + 0.01 * variances.mean(2, keepdim=True)).rsqrt())

    def forward(self, student: Trunks, guide: Tensor, rounding: torch.dtype | None) -> Tensor:
        """The share of the variance of the guide's `sampled` trunk that the student misses."""
        points = sampled(student.after)
        points = (points + student.offset[:, None].to(points.dtype)).flatten(1, 2).to(dtype=rounding)
        targets = (guide.flatten(1, 2) - self.means) * self.scales
        return functional.mse_loss(projected(points, self.maps) + self.biases, targets)
