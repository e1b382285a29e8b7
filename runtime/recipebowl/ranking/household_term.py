"""The part of a recipe's score that comes from a household's leanings."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recipebowl.index.collection import Collection
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.leanings import Leanings
from recipebowl.ranking.terms import Candidates, Term


class Leaning(Term):
    """Favourites are always scored in full, so that one is found among any number of recipes."""

    def __init__(self, leanings: Leanings) -> None:
        self.standing = self._leanings = leanings

    def nominees(self, shelf: Shelf) -> Rows:
        return np.asarray(shelf.worked_out(_Liked(self._leanings)))

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        return np.asarray(candidates.shelf.worked_out(self._leanings)[candidates.rows])


@dataclass(frozen=True)
class _Liked:
    leanings: Leanings

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Rows:
        return np.flatnonzero(self.leanings.liked(index, space))


def household_terms(leanings: Leanings, collection: Collection) -> list[Term]:
    """No term at all for a household that leans nowhere, so that it pays no time."""
    if leanings or any(shelf.favourites for shelf in collection.shelves):
        return [Leaning(leanings)]
    return []
