"""Larger networks that keep what a smaller one knows."""

import copy

import torch
from model import Block, Network


@torch.no_grad()
def widened(net: Network, width: int) -> Network:
    """The outputs stay the same, since nothing reads the new channels yet."""
    wider = Network(len(net.blocks), max(width, net.width))
    for name, old in net.named_parameters():
        new = wider.get_parameter(name)
        if old.dim() == 1:
            new[: len(old)] = old
        else:
            new[..., old.shape[-2] :, : old.shape[-1]] = 0
            new[..., : old.shape[-2], : old.shape[-1]] = old
    for before, after in zip(net.blocks, wider.blocks, strict=True):
        assert isinstance(before, Block) and isinstance(after, Block)
        # The pooled channels stay the last.
        rest = after.first[..., len(before.middle) :]
        rest.copy_(rest.roll(-before.pooled, 3))
    return wider


@torch.no_grad()
def deepened(net: Network, blocks: int) -> Network:
    """Repeats the last pairs of blocks, each copy adding half as much.

    New blocks that start as the identity would not do: at first they add only noise, and training silences them.
    """
    deeper, added = copy.deepcopy(net), max(0, blocks - len(net.blocks))
    if added % 2 or (added and added > len(net.blocks) - 2):
        raise SystemExit(f"{len(net.blocks)} blocks can only grow by pairs, to at most {2 * len(net.blocks) - 2}")
    for end in range(len(net.blocks), len(net.blocks) - added, -2):
        for offset, block in enumerate(deeper.blocks[end - 2 : end]):
            block.get_parameter("last").mul_(0.5)
            deeper.blocks.insert(end + offset, copy.deepcopy(block))
    return deeper
