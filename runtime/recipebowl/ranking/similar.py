"""The recipes whose vectors lie closest to a recipe's."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.model import Floats
from recipebowl.foods.reader import FoodReader
from recipebowl.index.collection import Collection, Proposal
from recipebowl.index.entries import content_key
from recipebowl.index.filters import Flags
from recipebowl.index.shelf import Shelf
from recipebowl.recipe import Recipe
from recipebowl.results import Similar

_BLOCK = 1 << 10  # as floats, this many vectors stay in the processor's cache
_SPARE = 100


def similar(
    bundle: Bundle, reader: FoodReader, collection: Collection, recipe: Recipe, k: int
) -> tuple[Similar, ...]:
    """Up to `k` other recipes, the closest first."""
    k = whole_number(k, "k", most=None)
    vector = bundle.model.embed([bundle.featurize(reader, recipe)])[0]
    itself = np.frombuffer(content_key(recipe)[:8], "<u8")

    def propose(shelf: Shelf, offered: Flags | None) -> Proposal:
        rows = _leaders(shelf.index.vectors, vector, offered, k + _SPARE)
        rows = np.sort(rows[shelf.index.content_hashes[rows] != itself])
        # Rounding to bytes moved each vector's length a little, which the leaders now account for.
        near = shelf.index.vectors[rows].astype(np.float32)
        lengths = np.linalg.norm(near, axis=1).clip(min=1)
        return Proposal(rows, [-np.einsum("rd,d->r", near, vector) / lengths])

    return tuple(
        Similar(card.id, card.title, round(-keys[0], 3), shelf.index.time(row))
        for shelf, row, keys, card in islice(collection.best(propose), k)
    )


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
