"""The blocks of KataGo's transformers, read from a file as functions of a trunk, [board, y, x, channel]."""

import functools
from collections.abc import Callable

import torch
from fusion import fused
from katago_file import Tokens
from torch import Tensor
from torch.nn import functional

Function = Callable[[Tensor], Tensor]


@fused
def rms_normed(rows: Tensor, gain: Tensor, epsilon: float) -> Tensor:
    x = rows.float()
    return (gain * x * (x.square().mean(1, keepdim=True) + epsilon).rsqrt()).to(rows.dtype)


def rms(tokens: Tokens) -> Function:
    """For rows, [point, channel]."""
    (channels,) = tokens.header(1)
    epsilon = float(tokens.word())
    gain = tokens.floats(channels)
    return lambda rows: rms_normed(rows, gain, epsilon)


def rms_tip(tokens: Tokens) -> Function:
    """Without the activation that follows it."""
    (channels,) = tokens.header(1)
    epsilon = float(tokens.word())
    whole_board, _ = tokens.numbers(2)
    gain = tokens.floats(channels)
    bias = tokens.floats(channels)
    over = (1, 2, 3) if whole_board else (3,)
    return lambda x: gain * x * (x.square().mean(over, keepdim=True) + epsilon).rsqrt() + bias


@fused
def gated(rows: Tensor) -> Tensor:
    activated, linear = rows.chunk(2, 1)
    return functional.silu(activated) * linear


def feed_forward(tokens: Tokens) -> Function:
    """SwiGLU. Its two first matrices are joined into one."""
    tokens.numbers(3)
    norm = rms(tokens)
    first = torch.cat([tokens.matrix(), tokens.matrix()], 1)
    last = tokens.matrix()

    def block(trunk: Tensor) -> Tensor:
        rows = trunk.flatten(0, 2)
        return torch.addmm(rows, gated(norm(rows) @ first), last).view_as(trunk)

    return block


def rope_steps(tokens: Tokens, heads: int, width: int, *, learned: bool) -> Tensor:
    """For each key head and pair of channels, the radians for a step to the right and for a step down."""
    if learned:
        return tokens.floats(*tokens.header(3))
    tokens.word()
    theta = float(tokens.word())
    pairs = width // 2
    downward_pairs = width // 4
    frequencies = [theta ** (-4 * pair / width) for pair in range(pairs)]
    steps: list[tuple[float, float]] = [(0, frequency) for frequency in frequencies[:downward_pairs]]
    steps += [(frequency, 0) for frequency in frequencies[: pairs - downward_pairs]]
    return torch.tensor([steps] * heads, device=tokens.device)


def rope_tables(steps: Tensor, height: int, width: int) -> tuple[Tensor, Tensor]:
    """The cosines and the signed sines that `rotated` takes, [point, channel]."""
    rows = torch.arange(height, device=steps.device)
    columns = torch.arange(width, device=steps.device)
    angles = columns[:, None, None] * steps[..., 0] + rows[:, None, None, None] * steps[..., 1]
    angles = torch.cat([-angles, angles], 3).view(height * width, -1)
    return angles.cos(), angles.sin()


@fused
def rotated(x: Tensor, cos: Tensor, sin: Tensor, head_width: int) -> Tensor:
    """Rotary position encoding of `x`, [board, point, channel]. A head's first half is paired with its second."""
    partners = torch.unflatten(x, 2, (-1, 2, head_width // 2)).flip(3).flatten(2)
    return (x * cos + partners * sin).to(x.dtype)


def attention(tokens: Tokens) -> Function:
    heads, key_heads, key_width, value_width, has_rope, learned = tokens.numbers(6)
    sharing = heads // key_heads

    def unshared(matrix: Tensor, width: int) -> Tensor:
        """Gives each query head its own copy of the keys or values that it shares."""
        return matrix.view(-1, key_heads, width).repeat_interleave(sharing, 1).flatten(1)

    norm = rms(tokens)
    to_queries = tokens.matrix()
    to_keys = unshared(tokens.matrix(), key_width)
    # The file pairs neighbouring channels. Queries and keys are reordered alike, which leaves their products alone.
    to_both = torch.cat([to_queries, to_keys], 1).view(-1, 2 * heads, key_width // 2, 2).mT.flatten(1)
    to_values = unshared(tokens.matrix(), value_width)
    last = tokens.matrix()
    tables = None
    if has_rope:
        steps = rope_steps(tokens, key_heads, key_width, learned=bool(learned)).repeat_interleave(sharing, 0)
        tables = functools.cache(functools.partial(rope_tables, steps.repeat(2, 1, 1)))

    def block(trunk: Tensor) -> Tensor:
        boards, height, width, _ = trunk.shape
        rows = trunk.flatten(0, 2)
        x = norm(rows).view(boards, height * width, -1)
        both = x @ to_both
        if tables:
            both = rotated(both, *tables(height, width), key_width)
        parts = (*both.chunk(2, 2), x @ to_values)
        # Attention takes [board, head, point, channel].
        queries, keys, values = (torch.unflatten(part, 2, (heads, -1)).transpose(1, 2) for part in parts)
        mixed = functional.scaled_dot_product_attention(queries, keys, values)
        return torch.addmm(rows, mixed.transpose(1, 2).reshape(len(rows), -1), last).view_as(trunk)

    return block
