"""The terms of a recipe's score, in units of log-probability.

Each term gives its exact `score` for a few candidates. For the search's first pass over every
recipe it also gives an estimate: `rewards` for having some feature, and a `standing` that does not
depend on the bowl's foods, so that a shelf can remember it.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.model import Floats
from recipebowl.foods.courses import Courses
from recipebowl.index.entries import vector_scale
from recipebowl.index.filters import Flags
from recipebowl.index.needs import NeedRuns
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.at_hand import Query
from recipebowl.ranking.weights import Weights

_USUALLY_USED = 3
_FEWEST_FOODS, _USUAL_FOODS = 6, 10  # a shorter recipe explains a bowl no better than one of six
_RAREST = 1e-4  # a food in a smaller share of recipes counts as this rare
_USUAL_RARITY = 30
_WORTH_A_PASS = 0.5
_WORD = 21  # foods whose three bits each fit one machine word

Reward = tuple[Sequence[int], float]
"""Points for a recipe that has any of some features."""
Standing = Callable[[RecipeIndex, FeatureSpace], Floats]


class Candidates:
    """The rows of a shelf that are scored in full."""

    def __init__(self, shelf: Shelf, rows: Rows) -> None:
        self.shelf, self.index, self.rows = shelf, shelf.index, rows
        self._runs = NeedRuns(shelf.index, rows)
        self.combined = self._runs.combined
        self.unmatched = shelf.index.unmatched[rows].astype(np.float32)
        self.sizes = self._runs.counts.astype(np.float32) + self.unmatched

    def tagged(self, tags: Iterable[int]) -> Flags:
        """For each, whether it has any of some tags."""
        return np.asarray(self.index.having(self.shelf.space.tag_features(tags))[self.rows])


class Term:
    """One part of the score. Without `rewards` or `standing`, the first pass does not see it."""

    standing: Standing | None = None
    required = False
    """Whether a recipe is offered only if it earns one of the rewards."""

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        """Its estimate, by feature."""
        return ()

    def nominees(self, shelf: Shelf) -> Rows | None:
        """Rows to score in full, whatever the first pass makes of them."""
        return None

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        """Its value for each candidate."""
        raise NotImplementedError


class Likelihood(Term):
    """How likely the recipe makes the bowl: salmon is likely beside cod, not beside lemonade.

    A food's chance is its share of the recipe, if that uses it, plus the model's P(food | recipe).
    """

    required = True

    def __init__(self, bundle: Bundle, query: Query, weights: Weights) -> None:
        self._space, self._query, self._weights = bundle.profile_space, query, weights
        shares = bundle.counts.take(query.foods) / bundle.manifest["training"]["recipes"]
        self._usual = (np.maximum(shares, _RAREST) / _USUAL_FOODS).astype(np.float32)
        self.standing = _Length(weights.likelihood * min(len(query.foods), _USUALLY_USED))

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        weights, query = self._weights, self._query
        for food, forms, usual in zip(query.foods, query.forms, self._usual.tolist(), strict=True):
            odds = (1 - weights.drawn) / _USUAL_FOODS / (usual * (weights.drawn + weights.stray))
            shares = (weights.other_form, weights.will_do, 1)
            gains = [weights.likelihood * math.log1p(odds * share) for share in shares]
            # Each set lies within the one before. One that adds little shares its reward.
            features, points, reached = forms.any, gains[0], 0.0
            for narrower, gain in zip((forms.same, [food]), gains[1:], strict=True):
                if len(narrower) < len(features) and gain - points > _WORTH_A_PASS:
                    yield features, points - reached
                    features, reached = narrower, points
                points = gain
            yield features, points - reached

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        weights, profiles = self._weights, candidates.index.profiles.take(candidates.rows, axis=0)
        chances = self._space.log_probabilities(profiles, self._query.foods)
        np.exp(np.minimum(chances, 0, out=chances), out=chances)
        chances *= weights.drawn
        chances += self._uses(candidates) / np.maximum(candidates.sizes, _FEWEST_FOODS)
        # Against the food's usual chance, so that a score above 0 means a better fit than most.
        chances /= self._usual[:, None]
        chances += weights.stray
        return np.asarray(np.add.reduce(np.log(chances, out=chances)) * weights.likelihood)

    def _uses(self, candidates: Candidates) -> Floats:
        """[F, N]: the recipe's share where it uses the food, and less for another form of it."""
        weights, query, shares = self._weights, self._query, []
        by_bits = [0, weights.other_form, *[weights.will_do] * 2, *[1] * 4]
        values = np.array(by_bits, np.float32) * np.float32(1 - weights.drawn)
        for first in range(0, len(query.foods), _WORD):
            chunk = slice(first, first + _WORD)
            bits = np.zeros(len(query.costs), np.int64)
            cells = bits.data  # several times faster than the array for single values
            for place, food in enumerate(query.foods[chunk]):
                forms = query.forms[first + place]
                for bit, foods in enumerate((forms.any, forms.same, (food,)), 3 * place):
                    for each in foods:
                        cells[each] |= 1 << bit
            hits = candidates.combined(bits, np.bitwise_or, np.bitwise_or)
            shifts = np.arange(0, 3 * len(query.foods[chunk]), 3)[:, None]
            shares.append(values.take(hits >> shifts & 7))
        return shares[0] if len(shares) == 1 else np.concatenate(shares)


@dataclass(frozen=True)
class _Length:
    """Each food that a recipe uses is a smaller share of a long recipe."""

    used: float

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        sizes = np.maximum(np.diff(index.need_starts) - 1 + index.unmatched, _FEWEST_FOODS)
        return np.asarray(-self.used * np.log(sizes, dtype=np.float32))


class Missing(Term):
    """Each food to buy counts against a recipe, and its meat or fish most of all.

    That is doubly so when the bowl is `savoury`: a cook with chicken is not asking about pork.
    """

    def __init__(self, query: Query, meats: Rows, weights: Weights, *, savoury: bool) -> None:
        self._each, self._costs = weights.missing, query.costs * np.float32(weights.missing)
        self._costs[meats] = query.costs[meats] * (weights.missing_meat * (1 + savoury))
        self.standing = ToBuy(query.pantry, weights.missing)

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        missing = candidates.combined(self._costs, np.minimum)
        return np.asarray(-missing - self._each * candidates.unmatched)


@dataclass(frozen=True)
class ToBuy:
    """About how many foods each recipe needs beyond a pantry, times minus `weight`."""

    pantry: tuple[int, ...]
    weight: float

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        met = np.zeros(len(index), np.uint8)
        for food in self.pantry:
            index.postings.reward(met, [food], 1)
        return np.asarray((index.sizes - np.minimum(index.sizes, met)) * np.float32(-self.weight))


class Tags(Term):
    """Each tag asked for. Several share the points, so that they never outweigh the foods."""

    def __init__(self, tags: Sequence[int], weight: float) -> None:
        self._tags, self._points = tags, weight * len(tags) ** -0.7

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        return (([feature], self._points) for feature in space.tag_features(self._tags))

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        return np.asarray(self._points * sum(candidates.tagged([tag]) for tag in self._tags))


class Suggested(Term):
    """Using one of the top suggestions, so that the two lists agree."""

    def __init__(self, foods: Sequence[int], weight: float) -> None:
        self._foods, self._weight = foods, weight

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        return [(self._foods, self._weight)]

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        points = np.zeros(candidates.shelf.space.tags + 1, np.float32)
        points[list(self._foods)] = self._weight
        return candidates.combined(points, np.maximum, np.maximum)


class OutOfPlace(Term):
    """A sweet is no answer to garlic or to rice, unless it uses them, as rice pudding does."""

    def __init__(self, foods: Sequence[int], courses: Courses, weights: Weights) -> None:
        self._foods, self._sweets, self._weight = foods, courses.tags("sweet"), weights.out_of_place

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        out = candidates.tagged(self._sweets)
        if out.any():
            out &= ~candidates.index.having(self._foods)[candidates.rows]
        return np.asarray(out * np.float32(-self._weight))


class Closeness(Term):
    """The cosine of the recipe's vector and the recipe decoder's."""

    def __init__(self, vector: Floats, weight: float) -> None:
        self._vector = vector * np.float32(weight / vector_scale(len(vector)))

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        vectors = candidates.index.vectors.take(candidates.rows, axis=0).astype(np.float32)
        # einsum and not @, which would wake the BLAS thread pool and leave it spinning.
        return np.asarray(np.einsum("rd,d->r", vectors, self._vector))


class Everyday(Term):
    """What a cook would make tonight, whatever the bowl's foods.

    A recipe to cook from beats a list of foods, a meal beats what goes beside one, familiar foods
    beat strange ones, and the cook's own recipe beats a shared one. A dessert or a drink is no
    answer to a bowl that is `savoury`.
    """

    def __init__(
        self, courses: Courses, weights: Weights, *, course_chosen: bool, savoury: bool
    ) -> None:
        meals = () if course_chosen else courses.tags("meal")
        sweets = courses.tags("sweet") if savoury and not course_chosen else ()
        self.standing = self._worth = _Worth(meals, sweets, weights)

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        shelf, worth = candidates.shelf, self._worth
        return np.asarray(shelf.worked_out(worth)[candidates.rows] + shelf.own * worth.weights.own)


@dataclass(frozen=True)
class _Worth:
    meals: tuple[int, ...]
    sweets: tuple[int, ...]
    weights: Weights

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        weights = self.weights
        meal, sweet = (index.having(space.tag_features(tags)) for tags in (self.meals, self.sweets))
        worth = np.log1p(index.rarity / np.float32(_USUAL_RARITY)) * -weights.strange
        worth += index.written * np.float32(weights.written) + meal * np.float32(weights.meal)
        worth -= (sweet & ~meal) * np.float32(weights.sweet)
        return np.asarray(worth)
