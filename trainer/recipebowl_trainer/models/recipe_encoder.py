"""The recipe encoder, in the role of Reciptor: ingredients, title and steps to one vector."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipebowl.bundle.features import PAD
from recipebowl_trainer.models.parallel import gathered, in_batch_loss

WIDTH = 96
_SHARPNESS = 10.0


def _bag(table: Tensor, ids: Tensor) -> Tensor:
    """The sum of the vectors of padded ids [B, N], over the root of their number."""
    present = ids != PAD
    # ONNX has no bag operator, and picking out the ids that are present makes a GPU wait.
    if torch.compiler.is_exporting() or not ids.is_cpu:
        total = (F.embedding(ids.clamp(min=0), table) * present[..., None]).sum(1)
    else:
        sizes = present.sum(1)
        total = F.embedding_bag(ids[present], table, sizes.cumsum(0) - sizes, mode="sum")
    return total * present.sum(1, keepdim=True).clamp(min=1).float().rsqrt()


def _thin(ids: Tensor, keep_item: float, keep_field: Tensor) -> Tensor:
    kept = (torch.rand(ids.shape, device=ids.device) < keep_item) & keep_field
    return ids.masked_fill(~kept, PAD)


class RecipeEncoder(nn.Module):
    """A bag for each field, mixed by a small network. Calling it gives the contrastive loss."""

    def __init__(self, foods: int, words: int, outputs: int) -> None:
        super().__init__()
        self.foods = nn.Parameter(torch.randn(foods, WIDTH) * 0.01)
        self.words = nn.Parameter(torch.randn(max(words, 1), WIDTH) * 0.01)
        self.mix = nn.Sequential(nn.Linear(3 * WIDTH, 256), nn.GELU(), nn.Linear(256, outputs))
        self.skip = nn.Linear(3 * WIDTH, outputs, bias=False)

    def embed(self, foods: Tensor, title: Tensor, steps: Tensor) -> Tensor:
        """Unit vectors [B, R] for padded ids."""
        bags = [_bag(self.foods, foods), _bag(self.words, title), _bag(self.words, steps)]
        x = torch.cat(bags, dim=1)
        return F.normalize(self.mix(x) + self.skip(x), dim=1)

    def forward(self, foods: Tensor, title: Tensor, steps: Tensor) -> Tensor:
        """Two views of a recipe should meet: each drops foods, words and whole fields at random."""
        chance = torch.rand(5, len(foods), 1, device=foods.device)
        always = chance[0] >= 0
        # The title goes to one view at most, or matching titles would solve the task alone.
        first = self.embed(
            _thin(foods, 0.7, always),
            _thin(title, 1, chance[0] < 0.3),
            _thin(steps, 0.7, chance[1] < 0.3),
        )
        titled = chance[0] > 0.4
        words_only = titled & (title[:, :1] != PAD) & (chance[2] < 0.5)
        second = self.embed(
            _thin(foods, 0.6, ~words_only),
            _thin(title, 1, titled),
            _thin(steps, 0.7, chance[1] > 0.6),
        )
        there = in_batch_loss(first @ gathered(second).T * _SHARPNESS)
        return (there + in_batch_loss(second @ gathered(first).T * _SHARPNESS)) / 2
