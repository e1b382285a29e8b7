"""A run's networks as the four graphs of a bundle, in the bundle's own food and tag ids."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from recipebowl.bundle.model import NEVER
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable
from recipebowl_trainer.corpus import Names
from recipebowl_trainer.models.base import BowlModel, rows_or_zeros
from recipebowl_trainer.models.recipe_encoder import RecipeEncoder


class SetEncoder(nn.Module):
    """Food vectors [B, N, D], their mask [B, N] and tags [B, T] to contexts [B, H]."""

    def __init__(self, model: BowlModel, tag_columns: Tensor, tag_known: Tensor) -> None:
        super().__init__()
        self.model, self.tag_columns, self.tag_known = model, tag_columns, tag_known
        self.same_ids = torch.equal(tag_columns, torch.arange(len(tag_columns)))

    def forward(self, vectors: Tensor, mask: Tensor, tags: Tensor) -> Tensor:
        if not (self.same_ids and tags.shape[1] == len(self.tag_columns)):
            tags = tags.index_select(1, self.tag_columns)
        return self.model.context(self.model.pool(vectors, mask), tags * self.tag_known)


class IngredientDecoder(nn.Module):
    """Contexts [B, H] to logits [B, V]."""

    def __init__(self, model: BowlModel, weights: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.model, self.weights, self.bias = model, nn.Parameter(weights), nn.Parameter(bias)

    def forward(self, context: Tensor) -> Tensor:
        return F.linear(self.model.food_query(context), self.weights, self.bias)


class RecipeDecoder(nn.Module):
    """Contexts [B, H] to unit recipe vectors [B, R]."""

    def __init__(self, model: BowlModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, context: Tensor) -> Tensor:
        return self.model.recipe_query(context)


class RecipeEmbedder(nn.Module):
    """Padded foods, title words and step words to unit recipe vectors [B, R]."""

    def __init__(self, encoder: RecipeEncoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, foods: Tensor, title: Tensor, steps: Tensor) -> Tensor:
        return self.encoder.embed(foods, title, steps)


@dataclass(frozen=True)
class Networks:
    """The torch side of a bundle."""

    food_vectors: Tensor
    counts: Tensor
    set_encoder: SetEncoder
    ingredient_decoder: IngredientDecoder
    recipe_decoder: RecipeDecoder
    recipe_encoder: RecipeEmbedder


@torch.no_grad()
def arrange(
    model: BowlModel,
    encoder: RecipeEncoder,
    names: Names,
    counts: NDArray[np.intp],
    table: FoodTable,
    tags: TagTable,
) -> Networks:
    """Reorder the trained tables by name, since the shipped tables may have changed since the run.

    In a bowl, a food that training never saw stands as its nearest seen relative, if it has one.
    """
    trained = {name: row for row, name in enumerate(names.foods) if counts[row]}
    own = torch.tensor([trained.get(name, -1) for name in table.names])
    seen = (own >= 0).numpy()
    relatives = [table.nearest(food, among=seen) for food in range(len(table))]
    stand_in = torch.cat([own, torch.tensor([-1])])[relatives]

    weights, bias = model.food_targets()
    encoder.foods = nn.Parameter(rows_or_zeros(encoder.foods, stand_in))
    ids = {name: tag for tag, name in enumerate(tags.names)}
    known = [name in ids for name in names.tags]
    # An unused tag is masked. It keeps its column, so that the graph need not reorder any.
    columns = torch.tensor([ids.get(n, min(at, len(ids) - 1)) for at, n in enumerate(names.tags)])
    return Networks(
        rows_or_zeros(model.food_table(), stand_in).half(),
        rows_or_zeros(torch.from_numpy(counts), own).int(),
        SetEncoder(model, columns, torch.tensor(known).float()).eval(),
        IngredientDecoder(
            model, rows_or_zeros(weights, own), rows_or_zeros(bias, own).masked_fill(own < 0, NEVER)
        ).eval(),
        RecipeDecoder(model).eval(),
        RecipeEmbedder(encoder).eval(),
    )
