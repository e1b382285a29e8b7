"""What can be cooked with what is at hand. Every recipe is counted, so the answer is exact."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.model import Floats
from recipebowl.foods.restrictions import Restriction
from recipebowl.ranking.index import RecipeIndex
from recipebowl.ranking.recipes import Query, RecipeRanker, missing_costs
from recipebowl.ranking.shelf import Shelf
from recipebowl.results import RecipeMatch, Unknown

Rows = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Cookable:
    """The first recipes of the `total` within the limit. A score is the share of foods at hand.

    `unchecked` counts the recipes left out because the check could not tell what they contain.
    """

    recipes: tuple[RecipeMatch, ...]
    total: int
    unchecked: int
    restrictions: tuple[str, ...]
    unknown: tuple[Unknown, ...]


def offered_rows(shelf: Shelf, restriction: Restriction) -> NDArray[np.bool_]:
    """For each recipe, whether it may be offered and has ingredients at all."""
    index, (offered, _) = shelf.index, shelf.offered(restriction)
    rows = (np.diff(index.need_starts) > 1) | (index.unmatched > 0)
    return np.asarray(rows if offered is None else rows & offered)


def cookable(
    ranker: RecipeRanker,
    shelves: Sequence[Shelf],
    query: Query,
    unknown: tuple[Unknown, ...],
    max_missing: int,
    k: int,
) -> Cookable:
    """Recipes by fewest missing foods, and then by most use of what is at hand beyond staples."""
    whole_number(k, "k")
    whole_number(max_missing, "max_missing", least=0, most=None)
    stocked = np.ones_like(query.costs)
    wanted = [food for term in query.terms for food in term.foods]
    stocked[wanted] = query.costs[wanted]
    found: list[tuple[int, int, int, int, int]] = []
    total = 0
    for number, shelf in enumerate(shelves):
        if not len(shelf.index):
            continue
        rows, missing = _within(shelf, query, max_missing)
        total += len(rows)
        if len(rows) > k:
            near = missing <= np.partition(missing, k - 1)[k - 1]
            rows, missing = rows[near], missing[near]
        if len(rows):
            needs, starts = shelf.index.need_runs(rows)
            sizes = np.diff(starts, append=len(needs))
            used = sizes - missing_costs(shelf.index, stocked, needs, starts).astype(np.intp)
            sizes += shelf.index.unmatched[rows].astype(np.intp) - 1
            for at in np.lexsort((-sizes, -used, missing))[:k]:
                found.append((missing[at], -used[at], -sizes[at], number, int(rows[at])))
    matches = (
        replace(
            ranker.match(shelves[number].index, row, query, 0),
            score=round(float(1 + missing / size), 3),
        )
        for missing, _, size, number, row in sorted(found)[:k]
    )
    unchecked = sum(shelf.offered(query.restriction)[1] for shelf in shelves)
    return Cookable(tuple(matches), total, unchecked, query.restriction.labels, unknown)


def _within(shelf: Shelf, query: Query, limit: int) -> tuple[Rows, Rows]:
    """The rows that lack at most `limit` things, and how many each lacks."""
    index = shelf.index
    # Plain foods alone give a floor, which rules out most recipes in one pass.
    plain = np.concatenate([query.costs, np.zeros(len(index.choices))]).astype(np.uint8)
    floor = np.add.reduceat(plain.take(index.needs), index.need_starts[:-1], dtype=np.int32)
    near = floor + index.unmatched <= min(limit, 1 << 30)
    rows = np.flatnonzero(near & offered_rows(shelf, query.restriction))
    missing = _count_names(index, query.costs, rows) + index.unmatched[rows]
    return rows[missing <= limit], missing[missing <= limit]


def lacking(index: RecipeIndex, costs: Floats, rows: Rows) -> tuple[Rows, Rows]:
    """Each need of some recipes that is not met, and its recipe's place in `rows`."""
    needs, starts = index.need_runs(rows)
    places = np.repeat(np.arange(len(rows)), np.diff(starts, append=len(needs)))
    every = np.arange(len(costs) + len(index.choices))
    unmet = (missing_costs(index, costs, every, every) > 0)[needs]
    return needs[unmet], places[unmet]


def _count_names(index: RecipeIndex, costs: Floats, rows: Rows) -> Rows:
    """How many foods each recipe lacks. "Butter" and "butter or ghee" are both butter."""
    needs, places = lacking(index, costs, rows)
    firsts = np.concatenate([np.arange(len(costs)), index.choices[:, 0]])
    pairs = np.sort(places * len(costs) + firsts[needs], kind="stable")
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] // len(costs), minlength=len(rows))
