"""The online teacher: a KataGo network in PyTorch, which labels positions as the student meets them.

Each method that is named for a layer reads that layer from the file, and returns a function that runs it. So the order
of the reads is the file's format.
"""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import torch
import transformer
from data import Labels, Positions
from fusion import fused
from katago_file import Norm, Tokens
from layers import Layers, convolve_plainly
from model import PLANES, Outputs, pool, projected
from objective import as_labels
from torch import Tensor
from torch.nn import functional
from transformer import Function

ACTIVATIONS: dict[str, Function] = {
    "ACTIVATION_IDENTITY": lambda x: x,
    "ACTIVATION_RELU": functional.relu,
    "ACTIVATION_MISH": functional.mish,
    "ACTIVATION_SILU": functional.silu,
}
# From an input, a term to add to each board of it, and a residual.
NormedConv = Callable[[Tensor, Tensor | None, Tensor | None], Tensor]


def activated(norm: Norm, x: Tensor) -> Tensor:
    return ACTIVATIONS[norm.activation](torch.addcmul(norm.bias, x, norm.scale)).to(x.dtype)


@fused
def activated_rows(rows: Tensor, scale: Tensor, bias: Tensor, activation: str) -> Tensor:
    return activated(Norm(scale, bias, activation), rows)


class Teacher:
    def __init__(self, path: Path, layers: Layers, device: torch.device, *, half: bool) -> None:
        """With `half`, the trunk is in 16-bit floats, as KataGo itself runs it on a GPU."""
        tokens = Tokens(path, device)
        self.tokens = tokens
        self.layers = layers
        self.half = half
        self.version = tokens.version
        if 8 < self.version < 14:
            raise SystemExit(f"{path} has version {self.version}; a guide needs version 8, or 14 and up")
        _planes, _globals = tokens.numbers(2)
        self.multipliers = [float(tokens.word()) for _ in range(7)] if self.version >= 13 else [20.0] * 7
        if self.version >= 15 and any(tokens.numbers(8)[:2]):
            raise SystemExit(f"{path} needs other inputs than the student's")

        count, self.width, *_ = tokens.header(6)
        has_rms_tip = self.version >= 15 and tokens.numbers(6)[0]
        self.stem = tokens.conv()
        self.globals = tokens.matrix()
        self.blocks = [self.block() for _ in range(count)]
        self.tip = self.rms_tip() if has_rms_tip else self.plain_tip()
        self.policy = self.policy_head()
        self.value = self.value_head()
        # This frees the file's bytes.
        del self.tokens

    @torch.no_grad()
    def __call__(self, positions: Positions) -> tuple[Labels, list[Tensor]]:
        """The labels, and the trunk after each block."""
        device = positions.planes.device.type
        trunks = []
        with torch.autocast(device, torch.float16, cache_enabled=False) if self.half else nullcontext():
            trunk = convolve_plainly(positions.planes[..., :PLANES], self.stem)
            trunk = trunk + (positions.inputs @ self.globals)[:, None, None]
            for block in self.blocks:
                trunk = block(trunk)
                trunks.append(trunk)
        tip = self.tip(trunk.float())
        labels = as_labels(Outputs(*self.policy(tip), *self.value(tip)), positions, self.multipliers)
        if self.version == 8:
            labels = labels._replace(optimistic=None, errors=None)
        return labels, trunks

    def normed_conv(self, norm: Norm, filters: Tensor) -> NormedConv:
        """A norm, its activation and a convolution, as one call of the kernels where they can do it."""
        if filters.shape[:2] == (3, 3) and norm.activation == "ACTIVATION_RELU":
            convolve = self.layers.frozen(filters)
            # Only on a CPU is it worth a look at the values to save a pass over the boards.
            is_scaled = not (norm.scale.is_cpu and bool((norm.scale == 1).all()))

            def in_one_call(x: Tensor, term: Tensor | None, residual: Tensor | None) -> Tensor:
                bias = norm.bias.expand(len(x), -1) if term is None else term * norm.scale + norm.bias
                return convolve(x * norm.scale.to(x.dtype) if is_scaled else x, bias, residual)

            return in_one_call

        def plain(x: Tensor, term: Tensor | None, residual: Tensor | None) -> Tensor:
            x = x if term is None else x + term[:, None, None]
            y = convolve_plainly(activated_rows(x.flatten(0, 2), *norm).view_as(x), filters)
            return y if residual is None else residual + y

        return plain

    def block(self) -> Function:
        readers: dict[str, Callable[[], Function]] = {
            "ordinary_block": self.ordinary_block,
            "gpool_block": self.pooling_block,
            "nested_bottleneck_block": self.nested_block,
            "transformer_attention_block": lambda: transformer.attention(self.tokens),
            "transformer_ffn_block": lambda: transformer.feed_forward(self.tokens),
        }
        kind = self.tokens.word()
        _name = self.tokens.word()
        return readers[kind]()

    def ordinary_block(self) -> Function:
        entry = self.tokens.norm()
        filters = self.tokens.conv()
        middle = self.tokens.norm()
        # The middle scale is folded into the filters before it, which saves a pass over the boards.
        first = self.normed_conv(entry, filters * middle.scale)
        last = self.normed_conv(middle._replace(scale=torch.ones_like(middle.scale)), self.tokens.conv())
        return lambda trunk: last(first(trunk, None, None), None, trunk)

    def pooling_block(self) -> Function:
        entry = self.tokens.norm()
        regular = self.tokens.conv()
        pooled = self.tokens.conv()
        pool_norm = self.tokens.norm()
        to_term = self.tokens.matrix()
        # The two convolutions read the same input, so they are run as one.
        first = self.normed_conv(entry, torch.cat([regular, pooled], 3))
        regular_channels = regular.shape[3]
        last = self.normed_conv(self.tokens.norm(), self.tokens.conv())

        def block(trunk: Tensor) -> Tensor:
            x = first(trunk, None, None)
            term = pool(activated(pool_norm, x[..., regular_channels:])) @ to_term
            return last(x[..., :regular_channels], term, trunk)

        return block

    def nested_block(self) -> Function:
        (count,) = self.tokens.numbers(1)
        down = self.normed_conv(self.tokens.norm(), self.tokens.conv())
        inner = [self.block() for _ in range(count)]
        up = self.normed_conv(self.tokens.norm(), self.tokens.conv())

        def block(trunk: Tensor) -> Tensor:
            x = down(trunk, None, None)
            for step in inner:
                x = step(x)
            return up(x, None, trunk)

        return block

    def plain_tip(self) -> Function:
        norm = self.tokens.norm()
        return lambda trunk: activated(norm, trunk)

    def rms_tip(self) -> Function:
        norm = transformer.rms_tip(self.tokens)
        activation = ACTIVATIONS[self.tokens.activation()]
        return lambda trunk: activation(norm(trunk))

    def dense(self, *, activates: bool) -> Function:
        matrix = self.tokens.matrix()
        bias = self.tokens.bias()
        activation = ACTIVATIONS[self.tokens.activation() if activates else "ACTIVATION_IDENTITY"]
        return lambda x: activation(x @ matrix + bias)

    def policy_head(self) -> Callable[[Tensor], tuple[Tensor, Tensor]]:
        tokens = self.tokens
        tokens.header(4 if self.version >= 17 else 0)
        first = tokens.conv()
        to_pooled = tokens.conv()
        pool_norm = tokens.norm()
        to_term = tokens.matrix()
        norm = tokens.norm()
        to_points = tokens.conv()
        hidden = self.dense(activates=True) if self.version >= 15 else ACTIVATIONS["ACTIVATION_IDENTITY"]
        to_pass = tokens.matrix()
        # Before version 12 there is one policy, which serves as both.
        optimistic = 1 if self.version >= 12 else 0

        def head(tip: Tensor) -> tuple[Tensor, Tensor]:
            pooled = pool(activated(pool_norm, projected(tip, to_pooled[0, 0])))
            x = activated(norm, projected(tip, first[0, 0]) + (pooled @ to_term)[:, None, None])
            points = convolve_plainly(x, to_points).flatten(1, 2)
            passing = hidden(pooled) @ to_pass
            logits = torch.cat([points, passing[:, None]], 1)
            return logits[..., 0], logits[..., optimistic]

        return head

    def value_head(self) -> Callable[[Tensor], tuple[Tensor, Tensor, Tensor]]:
        self.tokens.header(3 if self.version >= 17 else 0)
        first = self.tokens.conv()
        norm = self.tokens.norm()
        to_hidden = self.dense(activates=True)
        outcome = self.dense(activates=False)
        score = self.dense(activates=False)
        ownership = self.tokens.conv()

        def head(tip: Tensor) -> tuple[Tensor, Tensor, Tensor]:
            x = activated(norm, projected(tip, first[0, 0]))
            hidden = to_hidden(pool(x, for_value=True))
            scores = score(hidden)
            # Version 8 has no outputs for the errors.
            scores = functional.pad(scores, (0, 6 - scores.shape[1]))
            return outcome(hidden), scores, convolve_plainly(x, ownership).flatten(1)

        return head
