"""What the student needs only while a guide teaches it, and is thrown away after."""

import torch
from model import Trunks, projected
from torch import Tensor, nn
from torch.nn import functional

DEPTHS = 5
POINT_STEP = 7
RIDGE = 0.003


def sampled(trunks: list[Tensor]) -> Tensor:
    """Some points of the trunk at evenly spaced depths: [depth, board, point, channel]."""
    chosen = [trunks[max(0, len(trunks) * depth // DEPTHS - 1)] for depth in range(1, DEPTHS + 1)]
    return torch.stack([trunk.flatten(1, 2)[:, ::POINT_STEP] for trunk in chosen])


def points_of(student: Trunks) -> Tensor:
    """The student's `sampled` trunk, with the points of all boards in one row: [depth, point, channel]."""
    points = sampled(student.after)
    return (points + student.offset[:, None].to(points.dtype)).flatten(1, 2)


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

    @torch.no_grad()
    def fit(self, batches: list[tuple[Trunks, Tensor]]) -> None:
        """Sets the maps by least squares. Wrong ones would pull a trained student's trunk out of shape."""
        points = torch.cat([points_of(student) for student, _ in batches], 1).float()
        targets = torch.cat([self.targets(guide) for _, guide in batches], 1)
        centre = points.mean(1, keepdim=True)
        gram = (points - centre).mT @ (points - centre)
        ridge = RIDGE * gram.diagonal(dim1=1, dim2=2).mean(1, keepdim=True).expand(-1, gram.shape[1])
        self.maps.copy_(torch.linalg.solve(gram + ridge.diag_embed(), (points - centre).mT @ targets))
        self.biases.copy_(targets.mean(1, keepdim=True) - centre @ self.maps)

    def targets(self, guide: Tensor) -> Tensor:
        return (guide.flatten(1, 2) - self.means) * self.scales

    def forward(self, student: Trunks, guide: Tensor, rounding: torch.dtype | None) -> Tensor:
        """The share of the variance of the guide's `sampled` trunk that the student misses."""
        points = points_of(student).to(dtype=rounding)
        return functional.mse_loss(projected(points, self.maps) + self.biases, self.targets(guide))
