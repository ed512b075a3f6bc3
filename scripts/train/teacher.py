"""Runs a KataGo network in PyTorch, so that it can label positions as the student meets them, and show its trunk."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import torch
import transformer
from data import Labels, Positions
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
    return ACTIVATIONS[norm.activation](torch.addcmul(norm.bias.to(x.dtype), x, norm.scale.to(x.dtype)))


class Teacher:
    def __init__(self, path: Path, layers: Layers, device: torch.device, *, bfloat16: bool) -> None:
        self.tokens = tokens = Tokens(path, device)
        self.layers, self.bfloat16, self.name, self.version = layers, bfloat16, tokens.name, tokens.version
        if 8 < self.version < 14:
            raise SystemExit(f"{path} has version {self.version}; a guide needs version 8, or 14 and up")
        tokens.numbers(2)
        self.multipliers = [float(tokens.word()) for _ in range(7)] if self.version >= 13 else [20.0] * 7
        if self.version >= 15 and any(tokens.numbers(8)[:2]):
            raise SystemExit(f"{path} needs other inputs than the student's")
        count, self.width, *_ = tokens.header(6)
        has_rms_tip = self.version >= 15 and tokens.numbers(6)[0]
        self.stem, self.globals = tokens.conv(), tokens.matrix()
        self.blocks = [self.block() for _ in range(count)]
        self.tip = self.rms_tip() if has_rms_tip else self.plain_tip()
        self.policy, self.value = self.policy_head(), self.value_head()
        del self.tokens

    @torch.no_grad()
    def __call__(self, positions: Positions) -> tuple[Labels, list[Tensor]]:
        """The labels, and the trunk after each block."""
        device, trunks = positions.planes.device.type, []
        with torch.autocast(device, torch.bfloat16, cache_enabled=False) if self.bfloat16 else nullcontext():
            trunk = convolve_plainly(positions.planes[..., :PLANES], self.stem)
            trunk = trunk + (positions.inputs @ self.globals)[:, None, None]
            for block in self.blocks:
                trunk = block(trunk)
                trunks.append(trunk)
        tip = self.tip(trunk)
        labels = as_labels(Outputs(*self.policy(tip), *self.value(tip)), positions, self.multipliers)
        return labels._replace(optimistic=None, errors=None) if self.version == 8 else labels, trunks

    def normed_conv(self, norm: Norm, filters: Tensor) -> NormedConv:
        if filters.shape[:2] == (3, 3) and norm.activation == "ACTIVATION_RELU":
            convolve = self.layers.frozen(filters)
            # Only on a CPU is it worth a look at the values to save a pass over the boards.
            is_scaled = not (norm.scale.is_cpu and bool((norm.scale == 1).all()))

            def fused(x: Tensor, term: Tensor | None, residual: Tensor | None) -> Tensor:
                bias = norm.bias.expand(len(x), -1) if term is None else term * norm.scale + norm.bias
                return convolve(x * norm.scale.to(x.dtype) if is_scaled else x, bias, residual)

            return fused

        def plain(x: Tensor, term: Tensor | None, residual: Tensor | None) -> Tensor:
            y = convolve_plainly(activated(norm, x if term is None else x + term[:, None, None]), filters)
            return y if residual is None else residual.float() + y

        return plain

    def block(self) -> Function:
        readers: dict[str, Callable[[], Function]] = {
            "ordinary_block": self.ordinary_block,
            "gpool_block": self.pooling_block,
            "nested_bottleneck_block": self.nested_block,
            "transformer_attention_block": lambda: transformer.attention(self.tokens),
            "transformer_ffn_block": lambda: transformer.feed_forward(self.tokens),
        }
        kind, _name = self.tokens.word(), self.tokens.word()
        return readers[kind]()

    def ordinary_block(self) -> Function:
        entry, filters, middle = self.tokens.norm(), self.tokens.conv(), self.tokens.norm()
        # The middle scale is folded into the filters before it, which saves a pass over the boards.
        first = self.normed_conv(entry, filters * middle.scale)
        last = self.normed_conv(middle._replace(scale=torch.ones_like(middle.scale)), self.tokens.conv())
        return lambda trunk: last(first(trunk, None, None), None, trunk)

    def pooling_block(self) -> Function:
        entry, regular, pooled = self.tokens.norm(), self.tokens.conv(), self.tokens.conv()
        first, count = self.normed_conv(entry, torch.cat([regular, pooled], 3)), regular.shape[3]
        pool_norm, to_term = self.tokens.norm(), self.tokens.matrix()
        last = self.normed_conv(self.tokens.norm(), self.tokens.conv())

        def block(trunk: Tensor) -> Tensor:
            x = first(trunk, None, None)
            return last(x[..., :count], pool(activated(pool_norm, x[..., count:])) @ to_term, trunk)

        return block

    def nested_block(self) -> Function:
        (count,), down = self.tokens.numbers(1), self.normed_conv(self.tokens.norm(), self.tokens.conv())
        inner = [self.block() for _ in range(count)]
        up = self.normed_conv(self.tokens.norm(), self.tokens.conv())

        def block(trunk: Tensor) -> Tensor:
            x = down(trunk, None, None).float()
            for step in inner:
                x = step(x)
            return up(x, None, trunk)

        return block

    def plain_tip(self) -> Function:
        norm = self.tokens.norm()
        return lambda trunk: activated(norm, trunk)

    def rms_tip(self) -> Function:
        norm, activation = transformer.rms_tip(self.tokens), ACTIVATIONS[self.tokens.activation()]
        return lambda trunk: activation(norm(trunk))

    def dense(self, *, activates: bool) -> Function:
        matrix, bias = self.tokens.matrix(), self.tokens.bias()
        activation = ACTIVATIONS[self.tokens.activation() if activates else "ACTIVATION_IDENTITY"]
        return lambda x: activation(x @ matrix + bias)

    def policy_head(self) -> Callable[[Tensor], tuple[Tensor, Tensor]]:
        tokens = self.tokens
        tokens.header(4 if self.version >= 17 else 0)
        first, to_pooled, pool_norm, to_term = tokens.conv(), tokens.conv(), tokens.norm(), tokens.matrix()
        norm, to_points = tokens.norm(), tokens.conv()
        hidden = self.dense(activates=True) if self.version >= 15 else ACTIVATIONS["ACTIVATION_IDENTITY"]
        to_pass, optimistic = tokens.matrix(), int(self.version >= 12)

        def head(tip: Tensor) -> tuple[Tensor, Tensor]:
            pooled = pool(activated(pool_norm, projected(tip, to_pooled[0, 0])))
            x = activated(norm, projected(tip, first[0, 0]) + (pooled @ to_term)[:, None, None])
            logits = torch.cat([convolve_plainly(x, to_points).flatten(1, 2), (hidden(pooled) @ to_pass)[:, None]], 1)
            return logits[..., 0], logits[..., optimistic]

        return head

    def value_head(self) -> Callable[[Tensor], tuple[Tensor, Tensor, Tensor]]:
        self.tokens.header(3 if self.version >= 17 else 0)
        first, norm, to_hidden = self.tokens.conv(), self.tokens.norm(), self.dense(activates=True)
        outcome, score, ownership = self.dense(activates=False), self.dense(activates=False), self.tokens.conv()

        def head(tip: Tensor) -> tuple[Tensor, Tensor, Tensor]:
            x = activated(norm, projected(tip, first[0, 0]))
            hidden = to_hidden(pool(x, for_value=True))
            scores = score(hidden)
            scores = functional.pad(scores, (0, 6 - scores.shape[1]))
            return outcome(hidden), scores, convolve_plainly(x, ownership).flatten(1)

        return head
