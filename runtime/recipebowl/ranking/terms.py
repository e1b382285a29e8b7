"""The terms of a recipe's score, in units of log-probability.

Each term gives its exact `score` for a few candidates. For the search's first pass over every
recipe it also gives an estimate: `rewards` for having some feature, and a `standing` that does not
depend on the bowl's foods, so that a shelf can remember it.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.model import Floats
from recipebowl.index.entries import vector_scale
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.at_hand import Query, missing_costs, per_need


class Weights(NamedTuple):
    """Fitted on validation recipes, and checked by reading the results as a cook."""

    own_share: float = 0.75
    """Of a bowl's foods, the share taken to come from the recipe; the model draws the rest."""
    stray: float = 0.1
    """The share taken to have nothing to do with it, as a fridge holds all sorts."""
    other_form: float = 0.5
    missing: float = 0.15
    missing_meat: float = 0.4
    tag: float = 3.5
    resemblance: float = 12.0
    foods_to_come: float = 10.0
    closeness: float = 4.0
    written: float = 0.4
    meal: float = 0.8
    sweet: float = 8.0


WEIGHTS = Weights()

_FEWEST_FOODS, _USUAL_FOODS = 6, 10  # a shorter recipe explains a bowl no better than one of six
_RAREST, _USUAL_RARITY, _SHARE_OF_A_FOOD = 1e-3, 10.0, 0.08
_WORD = 32  # foods whose two bits each fit one machine word

Reward = tuple[Sequence[int], float]
"""Points for a recipe that has any of some features."""
Standing = Callable[[RecipeIndex, FeatureSpace], Floats]


class Candidates:
    """The rows of a shelf that are scored in full."""

    def __init__(self, shelf: Shelf, rows: Rows) -> None:
        self.shelf, self.index, self.rows = shelf, shelf.index, rows
        self.needs, self.starts = shelf.index.need_runs(rows)
        self._firsts = shelf.index.first_choices(self.needs)

    def total(self, values: Floats) -> Floats:
        """For each, the sum of its foods' values, taking the first of "A or B"."""
        return np.asarray(np.add.reduceat(values.take(self._firsts), self.starts))

    def tagged(self, tags: Iterable[int]) -> NDArray[np.bool_]:
        """For each, whether it has any of some tags."""
        return np.asarray(self.index.having(self.shelf.space.tag_features(tags))[self.rows])


class Term:
    """One part of the score. Without `rewards` or `standing`, the first pass does not see it."""

    standing: Standing | None = None

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        """Its estimate, by feature."""
        return ()

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        """Its value for each candidate."""
        raise NotImplementedError


class Likelihood(Term):
    """How likely the recipe makes the bowl: salmon is likely beside cod, not beside lemonade."""

    def __init__(self, bundle: Bundle, query: Query) -> None:
        self._space, self._query = bundle.profile_space, query
        self._usual = np.exp(bundle.baseline.take(query.foods))
        self.standing = _Length(min(len(query.foods), 3))

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        drawn = (1 - WEIGHTS.own_share + WEIGHTS.stray) * self._usual
        for forms, elsewhere in zip(self._query.forms, drawn.tolist(), strict=True):
            odds = WEIGHTS.own_share / _USUAL_FOODS / elsewhere
            gain = math.log1p(odds)
            any_form = math.log1p(odds * WEIGHTS.other_form) * (len(forms.any) > len(forms.same))
            yield forms.any, any_form
            yield forms.same, gain - any_form

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        profiles = candidates.index.profiles.take(candidates.rows, axis=0)
        chances = np.exp(np.minimum(self._space.log_probabilities(profiles, self._query.foods), 0))
        chances *= 1 - WEIGHTS.own_share
        chances += WEIGHTS.stray * self._usual[:, None]
        sizes = np.maximum(_food_counts(candidates.index, candidates.rows), _FEWEST_FOODS)
        chances += self._uses(candidates) * (np.float32(WEIGHTS.own_share) / sizes)
        # Against the food's usual chance, so that a score above 0 means a better fit than most.
        return np.asarray(np.log(chances).sum(axis=0) - np.log(self._usual).sum())

    def _uses(self, candidates: Candidates) -> Floats:
        """[F, N]: 1 where a recipe uses the food, and less where it uses another form of it."""
        shares, forms = [], self._query.forms
        values = np.array([0, WEIGHTS.other_form, 1, 1], np.float32)
        for first in range(0, len(forms), _WORD):
            chunk, bits = forms[first : first + _WORD], np.zeros(len(self._query.costs), np.uint64)
            for place, each in enumerate(chunk):
                bits[each.any] |= np.uint64(1 << 2 * place)
                bits[each.same] |= np.uint64(2 << 2 * place)
            each_need = per_need(candidates.index, bits, candidates.needs, np.bitwise_or)
            hits = np.bitwise_or.reduceat(each_need, candidates.starts)
            shifts = np.arange(0, 2 * len(chunk), 2, dtype=np.uint64)[:, None]
            shares.append(values.take((hits >> shifts & np.uint64(3)).view(np.int64)))
        return np.concatenate(shares)


def _food_counts(index: RecipeIndex, rows: Rows) -> Floats:
    needs = index.need_starts[rows + 1] - index.need_starts[rows] - 1
    return np.asarray(needs + index.unmatched[rows], np.float32)


@dataclass(frozen=True)
class _Length:
    """Each food that a recipe uses is a smaller share of a long recipe."""

    used: int

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        sizes = np.maximum(_food_counts(index, np.arange(len(index))), _FEWEST_FOODS)
        return np.asarray(-self.used * np.log(sizes))


class Missing(Term):
    """Each food to buy counts against a recipe, and its meat or fish most of all.

    That is doubly so when the bowl is `savoury`: a cook with chicken is not asking about pork.
    """

    def __init__(self, query: Query, meats: NDArray[np.intp], *, savoury: bool) -> None:
        self._costs = query.costs * np.float32(WEIGHTS.missing)
        self._costs[meats] = query.costs[meats] * (WEIGHTS.missing_meat * (1 + savoury))
        self.standing = ToBuy(query.pantry, WEIGHTS.missing)

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        index = candidates.index
        missing = missing_costs(index, self._costs, candidates.needs, candidates.starts)
        return np.asarray(-missing - WEIGHTS.missing * index.unmatched[candidates.rows])


@dataclass(frozen=True)
class ToBuy:
    """About how many foods each recipe needs beyond a pantry, times minus `weight`."""

    pantry: tuple[int, ...]
    weight: float

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        met = np.zeros(len(index), np.int16)
        for food in self.pantry:
            index.postings.reward(met, [food], 1)
        return np.asarray(-self.weight * np.maximum(index.sizes - met, 0), np.float32)


class Tags(Term):
    """Each tag asked for. Several share the points, so that they never outweigh the foods."""

    def __init__(self, tags: Sequence[int]) -> None:
        self._tags, self._points = tags, WEIGHTS.tag * len(tags) ** -0.7

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        return (([feature], self._points) for feature in space.tag_features(self._tags))

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        return np.asarray(self._points * sum(candidates.tagged([tag]) for tag in self._tags))


class Resemblance(Term):
    """How much the recipe is like the dish that the model expects the bowl to become.

    It is a cosine over foods, each weighted by its rarity, so the recipe's other foods are the
    ones that would be suggested. The first pass sees only the top suggestions.
    """

    def __init__(self, rarity: Floats, chances: Floats, query: Query, top: Sequence[int]) -> None:
        expected = np.minimum(chances * np.float32(WEIGHTS.foods_to_come), 1)
        expected[[food for forms in query.forms for food in forms.any]] = 1
        self._rarity, self._expected, self._top = rarity, np.append(expected, 0) * rarity, top
        in_bowl = rarity.take(query.foods).sum()
        self._length = math.sqrt(max(in_bowl + WEIGHTS.foods_to_come * _USUAL_RARITY, 1))

    def rewards(self, space: FeatureSpace) -> Iterable[Reward]:
        return [(self._top, WEIGHTS.resemblance * _SHARE_OF_A_FOOD)]

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        shared, own = (candidates.total(values) for values in (self._expected, self._rarity))
        own += _USUAL_RARITY * candidates.index.unmatched[candidates.rows]
        return np.asarray(WEIGHTS.resemblance / self._length * shared / np.sqrt(np.maximum(own, 1)))


def rarity_of(bundle: Bundle) -> Floats:
    """For each food, and then for "nothing": its idf squared, or 0 for a staple."""
    shares = np.maximum(bundle.counts / bundle.manifest["training"]["recipes"], _RAREST)
    return np.append(np.log(shares) ** 2 * ~bundle.table.staples, 0).astype(np.float32)


class Closeness(Term):
    """The cosine of the recipe's vector and the recipe decoder's."""

    def __init__(self, vector: Floats) -> None:
        self._vector = vector * np.float32(WEIGHTS.closeness / vector_scale(len(vector)))

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        vectors = candidates.index.vectors.take(candidates.rows, axis=0).astype(np.float32)
        # einsum and not @, which would wake the BLAS thread pool and leave it spinning.
        return np.asarray(np.einsum("rd,d->r", vectors, self._vector))


class Dinner(Term):
    """A recipe to cook from beats a list of foods, and a meal beats what goes beside one.

    A dessert or a drink is no answer to a bowl that is `savoury`.
    """

    def __init__(self, bundle: Bundle, *, course_chosen: bool, savoury: bool) -> None:
        courses = bundle.courses
        meals = () if course_chosen else courses.tags("meal")
        sweets = courses.tags("sweet") if savoury and not course_chosen else ()
        self.standing = self._worth = _Worth(meals, sweets, WEIGHTS)

    def score(self, candidates: Candidates) -> NDArray[np.floating]:
        return np.asarray(candidates.shelf.worked_out(self._worth)[candidates.rows])


@dataclass(frozen=True)
class _Worth:
    meals: tuple[int, ...]
    sweets: tuple[int, ...]
    weights: Weights

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        meal, sweet = (index.having(space.tag_features(t)) for t in (self.meals, self.sweets))
        worth = self.weights.written * index.written + self.weights.meal * meal
        return np.asarray(worth - self.weights.sweet * (sweet & ~meal), np.float32)
