"""The part of a recipe's score that comes from a household's leanings."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.model import Floats
from recipebowl.index.collection import Collection
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.at_hand import Query
from recipebowl.ranking.leanings import Leanings
from recipebowl.ranking.terms import Candidates, Reward, Term
from recipebowl.ranking.weights import Weights, weights_for

_A_POINT = 1.3  # times the weight of the bowl's likelihood, which sets the scale of a score
_SOONEST = 3


class Leaning(Term):
    """Favourites are always scored in full, so that one is found among any number of recipes."""

    def __init__(self, leanings: Leanings, weights: Weights) -> None:
        self._leanings, self._scale = leanings, _A_POINT * weights.likelihood
        if leanings.less_foods:
            self.standing = _Disliked(leanings, self._scale)

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        return ((each.forms, self._scale * each.points) for each in self._leanings.soon[:_SOONEST])

    def nominees(self, shelf: Shelf) -> Rows:
        return np.asarray(shelf.worked_out(_Liked(self._leanings)))

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        points = candidates.shelf.worked_out(self._leanings)
        return np.asarray(self._scale * points[candidates.rows])


@dataclass(frozen=True)
class _Disliked:
    leanings: Leanings
    scale: float

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        return np.asarray(self.scale * np.minimum(self.leanings(index, space), 0), np.float32)


@dataclass(frozen=True)
class _Liked:
    leanings: Leanings

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Rows:
        return np.flatnonzero(self.leanings.liked(index, space))


def household_terms(query: Query, collection: Collection) -> list[Term]:
    """No term at all for a household that leans nowhere, so that it pays no time."""
    if query.leanings or any(shelf.favourites for shelf in collection.shelves):
        return [Leaning(query.leanings, weights_for(len(query.foods)))]
    return []
