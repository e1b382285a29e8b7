"""Finds held-out recipes that a training recipe nearly repeats."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recipebowl.bundle.features import PAD
from recipebowl_trainer.corpus import Corpus
from recipebowl_trainer.food_vectors import incidence

SHARED = 0.7
"""Two recipes are near-duplicates when they share this much of the foods that either has."""
_CHUNK = 256


def _rarest(recipes: Corpus, counts: NDArray[np.intp]) -> sparse.csr_array:
    """So many of each recipe's rarest foods that two near-duplicates must have one in common."""
    places = np.append(counts.argsort(kind="stable").argsort(), len(counts))  # PAD comes last
    foods = np.take_along_axis(recipes.foods, places[recipes.foods].argsort(axis=1), axis=1)
    kept = recipes.sizes - np.floor(SHARED * recipes.sizes - 1e-9)
    return incidence(np.where(np.arange(foods.shape[1]) < kept[:, None], foods, PAD), len(counts))


def near_duplicates(recipes: Corpus, train: Corpus) -> NDArray[np.bool_]:
    """For each recipe, whether some training recipe is a near-duplicate of it."""
    width = len(train.counts)
    own, others = _rarest(recipes, train.counts), _rarest(train, train.counts).T.tocsr()
    whole, other_whole = incidence(recipes.foods, width), incidence(train.foods, width)
    found = np.zeros(len(recipes), bool)
    for start in range(0, len(recipes), _CHUNK):
        rows, columns = (own[start : start + _CHUNK] @ others).nonzero()
        rows = rows + start
        sizes, other_sizes = recipes.sizes[rows], train.sizes[columns]
        alike = np.minimum(sizes, other_sizes) / np.maximum(sizes, other_sizes) >= SHARED
        rows, columns = rows[alike], columns[alike]
        shared = whole[rows].multiply(other_whole[columns]).sum(axis=1).astype(np.intp)
        found[rows[shared / ((sizes + other_sizes)[alike] - shared) >= SHARED]] = True
    return found
