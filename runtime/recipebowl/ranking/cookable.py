"""What can be cooked with what is at hand. Every recipe is counted, so the answer is exact."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.model import Floats
from recipebowl.foods.courses import Courses
from recipebowl.index.collection import Collection, Proposal
from recipebowl.index.filters import Flags
from recipebowl.index.needs import NeedRuns, over_needs
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.at_hand import Query
from recipebowl.ranking.matching import Matcher
from recipebowl.results import Cookable, Unknown

MEAL, BESIDE, SWEET = range(3)


def places_at_table(shelf: Shelf, courses: Courses) -> NDArray[np.int8]:
    """MEAL, BESIDE or SWEET for each recipe. One of no known course may well be a meal."""
    tags = (courses.tags(name) for name in ("beside", "sweet", "meal"))
    return np.asarray(shelf.worked_out(_Places(*tags)))


@dataclass(frozen=True)
class _Places:
    beside: tuple[int, ...]
    sweet: tuple[int, ...]
    meal: tuple[int, ...]

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> NDArray[np.int8]:
        places = np.full(len(index), MEAL, np.int8)
        for place, tags in ((BESIDE, self.beside), (SWEET, self.sweet), (MEAL, self.meal)):
            places[index.having(space.tag_features(tags))] = place
        return places


def with_ingredients(index: RecipeIndex, offered: Flags | None) -> Flags:
    """For each recipe, whether it may be offered and has ingredients at all."""
    rows = (np.diff(index.need_starts) > 1) | (index.unmatched > 0)
    return np.asarray(rows if offered is None else rows & offered)


def cookable(
    matcher: Matcher,
    collection: Collection,
    query: Query,
    unknown: tuple[Unknown, ...],
    max_missing: int,
    k: int,
) -> Cookable:
    """Meals first; then by fewest missing foods, and by most use of what is at hand.

    The household's leanings count beside the missing foods, each point as one.
    """
    whole_number(k, "k")
    whole_number(max_missing, "max_missing", least=0, most=None)
    stocked = np.ones_like(query.costs)
    wanted = [food for forms in query.forms for food in forms.any]
    stocked[wanted] = query.costs[wanted]
    total = 0

    def propose(shelf: Shelf, offered: Flags | None) -> Proposal | None:
        nonlocal total
        index = shelf.index
        rows, missing = _within(index, with_ingredients(index, offered), query, max_missing)
        total += len(rows)
        if not len(rows):
            return None
        places = places_at_table(shelf, matcher.bundle.courses)[rows]
        leans = query.leanings or shelf.favourites
        costs = missing - shelf.worked_out(query.leanings)[rows] if leans else missing
        order = places * np.float64(1 << 32) + costs
        near = order <= np.partition(order, min(k, len(rows)) - 1)[min(k, len(rows)) - 1]
        rows, missing, places, costs = rows[near], missing[near], places[near], costs[near]
        runs = NeedRuns(index, rows)
        used = runs.combined(1 - stocked, np.maximum)
        return Proposal(rows, [places, costs, -used, -runs.counts - index.unmatched[rows], missing])

    matches = tuple(
        matcher.match(found, query, 1 + found.keys[4] / found.keys[3])
        for found in islice(collection.best(propose), k)
    )
    restriction = collection.filters.restriction
    rest = (restriction.labels, unknown, restriction.read_as, collection.unclassified)
    return Cookable(matches, total, collection.unchecked, *rest)


def _within(index: RecipeIndex, offered: Flags, query: Query, limit: int) -> tuple[Rows, Rows]:
    """The rows that lack at most `limit` things, and how many each lacks."""
    # Plain foods alone give a floor, which rules out most recipes in one pass.
    plain = np.concatenate([query.costs, np.zeros(len(index.choices))]).astype(np.int32)
    near = over_needs(index, plain, np.add) + index.unmatched <= min(limit, 1 << 30)
    rows = np.flatnonzero(near & offered)
    missing = _count_names(index, query.costs, rows) + index.unmatched[rows]
    return rows[missing <= limit], missing[missing <= limit]


def lacking(index: RecipeIndex, costs: Floats, rows: Rows) -> tuple[Rows, Rows]:
    """Each need of some recipes that is not met, and its recipe's place in `rows`."""
    needs, starts = index.need_runs(rows)
    places = np.repeat(np.arange(len(rows)), np.diff(starts, append=len(needs)))
    either = np.where(index.choices < 0, 1, costs[index.choices]).min(axis=1, initial=1)
    unmet = (np.concatenate([costs, either]) > 0)[needs]
    return needs[unmet], places[unmet]


def _count_names(index: RecipeIndex, costs: Floats, rows: Rows) -> Rows:
    """How many foods each recipe lacks. "Butter" and "butter or ghee" are both butter."""
    needs, places = lacking(index, costs, rows)
    firsts = np.concatenate([np.arange(len(costs)), index.choices[:, 0]])
    pairs = np.sort(places * len(costs) + firsts[needs], kind="stable")
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] // len(costs), minlength=len(rows))
