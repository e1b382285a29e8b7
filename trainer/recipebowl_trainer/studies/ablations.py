"""The paper's model with one part taken out, as in its Table 3."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipebowl_trainer.models.paper import FOOD_WIDTH, HIDDEN, RECIPE_WIDTH, PaperModel


class WithoutTags(PaperModel):
    """Never sees a tag."""

    def context(self, pooled: Tensor, tags: Tensor) -> Tensor:
        return super().context(pooled, torch.zeros_like(tags))


class WithoutRecipeHead(PaperModel):
    """Learns from the ingredient loss alone."""

    def recipe_loss(self, context: Tensor, actual: Tensor) -> Tensor:
        return context.new_zeros(())


class WithoutDecoder(PaperModel):
    """Projects the context straight into the two spaces, with no hidden layer."""

    def __init__(self, counts: Tensor, tags: int) -> None:
        super().__init__(counts, tags)
        self.food_decoder = nn.Linear(HIDDEN + tags, FOOD_WIDTH)
        self.recipe_decoder = nn.Linear(HIDDEN + tags, RECIPE_WIDTH)


class WithDotProduct(PaperModel):
    """Trains on dot products in place of negative distances."""

    def closeness(self, predicted: Tensor, actual: Tensor) -> Tensor:
        return predicted @ actual.T


class WithoutNegatives(PaperModel):
    """Draws each prediction to its target, and pushes it from no other."""

    def food_loss(self, predicted: Tensor, actual: Tensor) -> Tensor:
        return F.pairwise_distance(predicted.float(), actual.float()).mean()
