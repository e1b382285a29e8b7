"""What makes several processes, each with a batch, compute the loss of one large batch."""

from typing import Any

import torch
from torch import Tensor, distributed
from torch.nn import functional as F


def _is_shared() -> bool:
    return distributed.is_available() and distributed.is_initialized()


class _Gather(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor) -> Tensor:
        parts = [rows.new_empty(rows.shape) for _ in range(distributed.get_world_size())]
        distributed.all_gather(parts, rows.contiguous())
        return torch.cat(parts)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        total = gradient.clone(memory_format=torch.contiguous_format)
        distributed.all_reduce(total)
        return total.chunk(distributed.get_world_size())[distributed.get_rank()]


def gathered(rows: Tensor) -> Tensor:
    """The rows of every process, in order. Each row's gradient goes back to its own."""
    return _Gather.apply(rows) if _is_shared() else rows  # type: ignore[no-untyped-call]


def in_batch_loss(scores: Tensor) -> Tensor:
    """The cross-entropy of each row picking its own partner among `gathered` columns."""
    first = distributed.get_rank() * len(scores) if _is_shared() else 0
    own = torch.arange(first, first + len(scores), device=scores.device)
    return F.cross_entropy(scores.float(), own)


def mean_count(count: Tensor) -> Tensor:
    """The mean over the processes of what a loss is divided by."""
    return gathered(count.float()[None]).mean()
