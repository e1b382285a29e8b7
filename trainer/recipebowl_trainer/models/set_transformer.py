"""The Set Transformer's blocks (Lee et al., 2019), with masks for padded sets."""

import torch
from torch import Tensor, nn

MASKED = -1e4  # finite, so that an empty set attends evenly instead of giving NaN


class MAB(nn.Module):
    """Multihead attention block: equations 1 to 5 of the RecipeBowl paper."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))
        self.feedforward = nn.Sequential(nn.Linear(width, width), nn.ReLU())
        self.norm1, self.norm2 = nn.LayerNorm(width), nn.LayerNorm(width)

    def _heads(self, x: Tensor) -> Tensor:
        """[B, N, width] as [B, heads, N, width / heads]."""
        return torch.unflatten(x, 2, (self.heads, -1)).transpose(1, 2)

    def attention(self, x: Tensor, y: Tensor, mask: Tensor | None) -> Tensor:
        """[B, heads, X, Y]: how much each row of `x` attends to each row of `y`."""
        query, key = self._heads(self.query(x)), self._heads(self.key(y))
        scores: Tensor = query @ key.transpose(2, 3) * query.shape[-1] ** -0.5
        if mask is not None:
            scores = scores + (1 - mask[:, None, None, :]) * MASKED
        return scores.softmax(-1)

    def forward(self, x: Tensor, y: Tensor, mask: Tensor | None = None) -> Tensor:
        attended = self.attention(x, y, mask) @ self._heads(self.value(y))
        h = self.norm1(x + self.out(attended.transpose(1, 2).flatten(2)))
        out: Tensor = self.norm2(h + self.feedforward(h))
        return out


def _points(count: int, width: int) -> nn.Parameter:
    return nn.Parameter(nn.init.xavier_uniform_(torch.empty(count, width))[None])


class ISAB(nn.Module):
    """Induced set attention block: equation 7."""

    def __init__(self, width: int, heads: int, points: int) -> None:
        super().__init__()
        self.points = _points(points, width)
        self.gather, self.scatter = MAB(width, heads), MAB(width, heads)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        out: Tensor = self.scatter(x, self.gather(self.points, x, mask))
        return out


class PMA(nn.Module):
    """Pooling by multihead attention: MAB(seeds, RFF(Z)). Equation 8 has the arguments swapped."""

    def __init__(self, width: int, heads: int, seeds: int) -> None:
        super().__init__()
        self.seeds = _points(seeds, width)
        self.feedforward = nn.Sequential(nn.Linear(width, width), nn.ReLU())
        self.block = MAB(width, heads)

    def forward(self, z: Tensor, mask: Tensor) -> Tensor:
        out: Tensor = self.block(self.seeds, self.feedforward(z), mask)
        return out


class SetTransformer(nn.Module):
    """The paper's set encoder: one ISAB, then one PMA (equation 9)."""

    def __init__(self, width: int, heads: int = 4, points: int = 32) -> None:
        super().__init__()
        self.isab = ISAB(width, heads, points)
        self.linear = nn.Linear(width, width)
        self.pma = PMA(width, heads, seeds=1)
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        pooled = self.pma(self.linear(self.isab(x * mask[..., None], mask)), mask)[:, 0]
        out: Tensor = self.norm(pooled.relu())
        return out
