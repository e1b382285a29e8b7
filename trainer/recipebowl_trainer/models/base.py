"""What every preset provides, so that one loop trains it and one exporter writes it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipebowl.bundle.features import PAD


class Batch(NamedTuple):
    """Whole recipes. Each model makes its own bowls and targets from them."""

    foods: Tensor  # [B, N] ids, PAD last
    tags: Tensor  # [B, M] ids, PAD last
    title: Tensor  # [B, W] ids, PAD last
    recipe: Tensor  # [B, R] the frozen recipe encoder's unit vectors


def multi_hot(ids: Tensor, width: int) -> Tensor:
    """[B, N] padded ids as [B, width] zeros and ones."""
    return torch.zeros(len(ids), width + 1, device=ids.device).scatter_(1, ids + 1, 1.0)[:, 1:]


def rows_or_zeros(table: Tensor, rows: Tensor) -> Tensor:
    """Some rows of a table, with zeros for PAD."""
    return torch.cat([table, torch.zeros_like(table[:1])])[rows]


def by_size(pool: Callable[[Tensor, Tensor], Tensor], table: Tensor, foods: Tensor) -> Tensor:
    """Pool padded bowls [B, N].

    A CPU takes them in groups of like size, so that little work goes on padding. Another device
    takes them whole, since it would have to stop to tell the host their sizes.
    """
    if not foods.is_cpu:
        return pool(F.embedding(foods.clamp(min=0), table), (foods != PAD).to(table.dtype))
    sizes, order = (foods != PAD).sum(1).sort()
    groups = 4 if len(foods) >= 128 else 1
    bowls = [
        foods[rows, : max(1, int(size[-1]))]
        for rows, size in zip(order.chunk(groups), sizes.chunk(groups), strict=True)
    ]
    # One look-up for all groups: each look-up's gradient is as large as the table.
    flat = F.embedding(torch.cat([bowl.flatten() for bowl in bowls]).clamp(min=0), table)
    pooled = [
        pool(vectors.view(*bowl.shape, -1), (bowl != PAD).to(table.dtype))
        for bowl, vectors in zip(bowls, torch.split(flat, [b.numel() for b in bowls]), strict=True)
    ]
    return torch.cat(pooled)[order.argsort()]


class BowlModel(nn.Module, ABC):
    """A set encoder and a two-way decoder. Calling it on a Batch gives the training loss."""

    @abstractmethod
    def start_from(self, vectors: Tensor) -> None:
        """Initialise the food tables from pretrained unit vectors."""

    @abstractmethod
    def food_table(self) -> Tensor:
        """[V, D]: the vector that stands for each food in a bowl."""

    @abstractmethod
    def pool(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """Sets [B, N, D], with 1 in `mask` [B, N] for each real food, as one vector each."""

    @abstractmethod
    def attention(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """[B, N]: each food's share of the first attention in `pool`, over all of its heads."""

    @abstractmethod
    def context(self, pooled: Tensor, tags: Tensor) -> Tensor:
        """Join pooled sets and their tags [B, T] into what both decoders read."""

    @abstractmethod
    def food_query(self, context: Tensor) -> Tensor:
        """[B, Q]: the predicted ingredient vector."""

    @abstractmethod
    def food_targets(self) -> tuple[Tensor, Tensor]:
        """Weights [V, Q] and biases [V] that turn a query into logits."""

    @abstractmethod
    def recipe_query(self, context: Tensor) -> Tensor:
        """[B, R]: the predicted recipe vector, of unit length."""

    def encode(self, foods: Tensor, tags: Tensor) -> Tensor:
        """The context of padded bowls [B, N] with multi-hot tags [B, T]."""
        return self.context(by_size(self.pool, self.food_table(), foods), tags)

    def logits(self, context: Tensor) -> Tensor:
        """[B, V]: a score for every food."""
        return F.linear(self.food_query(context), *self.food_targets())
