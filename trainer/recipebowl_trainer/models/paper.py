"""RecipeBowl as published (Gim et al., 2021), with the authors' settings."""

from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipebowl.bundle.features import PAD
from recipebowl_trainer.models.base import Batch, BowlModel, multi_hot
from recipebowl_trainer.models.parallel import gathered, in_batch_loss
from recipebowl_trainer.models.set_transformer import SetTransformer

FOOD_WIDTH = 300
HIDDEN = 128
RECIPE_WIDTH = 600
TEMPERATURE = 2.0
COSINE_TO_LOGIT = 20.0  # the paper only ranks by cosine; a softmax needs a scale


def _layer(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.ReLU(), nn.LayerNorm(outputs))


def rarity(counts: Tensor) -> Tensor:
    """Each food's place from commonest to rarest, which orders foods as their Tf-Idf does."""
    return counts.argsort(descending=True, stable=True).argsort()


def hide_rarest(foods: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
    """Take the Tf-Idf target out of each recipe: the bowls [B, N] and the targets [B]."""
    at = places[foods].masked_fill(foods == PAD, -1).argmax(1, keepdim=True)
    columns = torch.arange(foods.shape[1], device=foods.device)
    bowls = F.pad(foods, (0, 1), value=PAD).gather(1, columns + (columns >= at))
    return bowls, foods.gather(1, at)[:, 0]


class PaperModel(BowlModel):
    """Set Transformer, tag vector and two-way decoder, trained on Tf-Idf targets."""

    places: Tensor

    def __init__(self, counts: Tensor, tags: int) -> None:
        super().__init__()
        self.tags = tags
        self.register_buffer("places", rarity(counts))
        self.inputs = nn.Parameter(torch.randn(len(counts), FOOD_WIDTH) * FOOD_WIDTH**-0.5)
        self.targets = nn.Parameter(self.inputs.detach().clone())
        self.input_layer = _layer(FOOD_WIDTH, HIDDEN)
        self.target_layer = _layer(FOOD_WIDTH, FOOD_WIDTH)
        self.encoder: nn.Module = SetTransformer(HIDDEN)
        self.food_decoder: nn.Module = nn.Sequential(
            _layer(HIDDEN + tags, FOOD_WIDTH), nn.Linear(FOOD_WIDTH, FOOD_WIDTH)
        )
        self.recipe_decoder: nn.Module = nn.Sequential(
            _layer(HIDDEN + tags, FOOD_WIDTH), nn.Linear(FOOD_WIDTH, RECIPE_WIDTH)
        )

    @torch.no_grad()
    def start_from(self, vectors: Tensor) -> None:
        known = vectors.any(1)
        self.inputs[known] = self.targets[known] = vectors[known]

    def food_table(self) -> Tensor:
        table: Tensor = self.input_layer(self.inputs)
        return table

    def pool(self, vectors: Tensor, mask: Tensor) -> Tensor:
        pooled: Tensor = self.encoder(vectors, mask)
        return pooled

    def attention(self, vectors: Tensor, mask: Tensor) -> Tensor:
        isab = cast(SetTransformer, self.encoder).isab
        return isab.gather.attention(isab.points, vectors, mask).mean((1, 2))

    def context(self, pooled: Tensor, tags: Tensor) -> Tensor:
        return torch.cat([pooled, tags], dim=1)

    def food_query(self, context: Tensor) -> Tensor:
        return F.normalize(self.food_decoder(context), dim=1)

    def food_targets(self) -> tuple[Tensor, Tensor]:
        weights = F.normalize(self.target_layer(self.targets), dim=1) * COSINE_TO_LOGIT
        return weights, weights.new_zeros(len(weights))

    def recipe_query(self, context: Tensor) -> Tensor:
        return F.normalize(self.recipe_decoder(context), dim=1)

    def closeness(self, predicted: Tensor, actual: Tensor) -> Tensor:
        """[B, B]: the negative Euclidean distance of every pair (equation 12)."""
        return -torch.cdist(predicted, actual)

    def food_loss(self, predicted: Tensor, actual: Tensor) -> Tensor:
        """Softmax with in-batch negatives (equation 13)."""
        return in_batch_loss(
            self.closeness(predicted.float(), gathered(actual.float())) / TEMPERATURE
        )

    def recipe_loss(self, context: Tensor, actual: Tensor) -> Tensor:
        """One minus the cosine (equation 15)."""
        return 1 - (self.recipe_query(context) * actual).sum(1).mean()

    def forward(self, batch: Batch) -> Tensor:
        bowls, hidden = hide_rarest(batch.foods, self.places)
        context = self.encode(bowls, multi_hot(batch.tags, self.tags))
        actual = self.target_layer(F.embedding(hidden, self.targets))
        food_loss = self.food_loss(self.food_decoder(context), actual)
        return food_loss + self.recipe_loss(context, batch.recipe)
