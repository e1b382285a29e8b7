"""Finds versions of one dish that differ in one food."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recipebowl.bundle.features import PAD
from recipebowl_trainer.corpus import Corpus, Rows

_WIDTH = 20
_PARTNERS = 6  # so that a dish with a thousand versions does not drown the rest
_SHARED_WITH_TITLE = 2
_BEYOND_CHANCE = 1.5


def count_versions(corpus: Corpus) -> sparse.csr_array:
    """For each two foods, the pairs of recipes that differ only in having one or the other.

    Staples do not count as a difference. Two recipes are one dish if they share their title and
    two foods, or if they share foods so telling that chance would not bring them together twice.
    """
    width = len(corpus.vocabulary.foods)
    foods = corpus.foods.copy()
    foods[np.isin(foods, corpus.vocabulary.staples)] = PAD
    sizes = np.count_nonzero(foods != PAD, axis=1)
    foods = np.sort(foods, axis=1)[:, -_WIDTH:]
    rows, columns = np.nonzero((foods != PAD) & (sizes <= _WIDTH)[:, None])
    odd = foods[rows, columns]
    # Summed random codes stand for a set: here, a recipe's foods without one of them.
    random = np.random.default_rng(0)
    codes, word_codes = (
        np.append(random.integers(1 << 56, size=size), 0)
        for size in (width, len(corpus.vocabulary.words))
    )
    rest = codes[foods].sum(axis=1)[rows] - codes[odd]
    titles = word_codes[corpus.title].sum(axis=1)[rows]
    rarity = np.append(np.log(len(corpus) / corpus.counts.clip(min=1)), 0).astype(np.float32)
    telling = rarity[foods].sum(axis=1)[rows] - rarity[odd] > _BEYOND_CHANCE * np.log(len(corpus))
    usable = telling | ((sizes[rows] > _SHARED_WITH_TITLE) & (titles != 0))
    first, second = (odd[usable][at] for at in _matches((rest + titles * ~telling)[usable]))
    differ = first != second
    counts = sparse.csr_array(
        (np.ones(differ.sum(), np.int32), (first[differ], second[differ])), shape=(width, width)
    )
    return counts + counts.T


def _matches(keys: NDArray[np.int64]) -> tuple[Rows, Rows]:
    """Pairs of places that hold the same key."""
    order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    found = [
        (at := np.flatnonzero(ordered[:-gap] == ordered[gap:]), at + gap)
        for gap in range(1, _PARTNERS + 1)
    ]
    first, second = (order[np.concatenate(side)] for side in zip(*found, strict=True))
    return first, second
