"""The recipes whose vectors lie closest to a recipe's."""

from collections.abc import Sequence

import numpy as np

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.cookbook.results import Similar
from recipebowl.foods.restrictions import Restriction
from recipebowl.ranking.entries import content_key
from recipebowl.ranking.shelf import Shelf
from recipebowl.recipe import Recipe

_BLOCK = 1 << 14


def similar(
    bundle: Bundle, shelves: Sequence[Shelf], recipe: Recipe, restriction: Restriction, k: int
) -> tuple[Similar, ...]:
    """Up to `k` other recipes that the restriction allows, the closest first."""
    k = whole_number(k, "k", most=None)
    vector = bundle.model.embed([bundle.featurize(recipe)])[0]
    found: list[tuple[float, int, int]] = []
    for number, shelf in enumerate(shelves):
        offered, _ = shelf.offered(restriction)
        rows = np.arange(len(shelf.index)) if offered is None else np.flatnonzero(offered)
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            vectors = shelf.index.vectors[block].astype(np.float32)
            lengths = np.sqrt(np.einsum("rd,rd->r", vectors, vectors)).clip(min=1)
            costs = -np.einsum("rd,d->r", vectors, vector) / lengths
            best = np.argpartition(costs, min(k, len(costs) - 1))[: k + 1]
            found += [(float(costs[at]), number, int(block[at])) for at in best]
    itself = content_key(recipe)
    return tuple(
        Similar(*shelves[number].index.card(row)[:2], round(-cost, 3))
        for cost, number, row in sorted(found)[: k + 1]
        if content_key(shelves[number].recipe(row)) != itself
    )[:k]
