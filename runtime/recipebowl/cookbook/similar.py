"""The recipes whose vectors lie closest to a recipe's."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.model import Floats
from recipebowl.cookbook.results import Similar
from recipebowl.foods.restrictions import Restriction
from recipebowl.ranking.entries import content_key
from recipebowl.ranking.shelf import Shelf
from recipebowl.recipe import Recipe

_BLOCK = 1 << 10  # as floats, this many vectors stay in the processor's cache
_SPARE = 100


def similar(
    bundle: Bundle, shelves: Sequence[Shelf], recipe: Recipe, restriction: Restriction, k: int
) -> tuple[Similar, ...]:
    """Up to `k` other recipes that the restriction allows, the closest first."""
    k = whole_number(k, "k", most=None)
    vector = bundle.model.embed([bundle.featurize(recipe)])[0]
    found: list[tuple[float, int, int]] = []
    for number, shelf in enumerate(shelves):
        vectors, (offered, _) = shelf.index.vectors, shelf.offered(restriction)
        rows = _leaders(vectors, vector, offered, k + _SPARE)
        # Rounding to bytes moved each vector's length a little, which the leaders now account for.
        near = vectors[rows].astype(np.float32)
        costs = -np.einsum("rd,d->r", near, vector) / np.linalg.norm(near, axis=1).clip(min=1)
        found += zip(costs.tolist(), [number] * len(rows), rows.tolist(), strict=True)
    itself = content_key(recipe)
    return tuple(
        Similar(*shelves[number].index.card(row)[:2], round(-cost, 3))
        for cost, number, row in sorted(found)[: k + 1]
        if content_key(shelves[number].recipe(row)) != itself
    )[:k]


def _leaders(
    vectors: NDArray[np.int8], vector: Floats, offered: NDArray[np.bool_] | None, depth: int
) -> NDArray[np.intp]:
    """Up to `depth` offered rows with the highest products."""
    products = np.empty(len(vectors), np.float32)
    for start in range(0, len(vectors), _BLOCK):
        block = slice(start, start + _BLOCK)
        np.einsum("rd,d->r", vectors[block].astype(np.float32), vector, out=products[block])
    rows = np.arange(len(vectors)) if offered is None else np.flatnonzero(offered)
    if len(rows) <= depth:
        return rows
    return rows[np.argpartition(products if offered is None else products[rows], -depth)[-depth:]]
