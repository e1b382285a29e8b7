"""Hong and Lee's recommender: recipes that use as many of a cook's foods as go together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress

import numpy as np

from recipebowl.arguments import whole_number
from recipebowl.foods.bowl import Bowl
from recipebowl.foods.restrictions import Restriction
from recipebowl.pairing.harmony import best_subset, mpmi, pmi
from recipebowl.ranking.recipes import Query, highest, missing_costs, small_totals
from recipebowl.ranking.recommender import Kitchen, Recommender
from recipebowl.ranking.shelf import Shelf
from recipebowl.results import Swap, Unknown

_LEADERS = 200
_TIED = 10


@dataclass(frozen=True, slots=True)
class Dish:
    """A recipe, the cook's foods that it `uses` with their MPMI as `score`, and the rest."""

    id: str
    title: str
    missing: tuple[str, ...]
    score: float
    left_over: tuple[str, ...]
    uses: tuple[str, ...]
    swaps: tuple[Swap, ...]


@dataclass(frozen=True, slots=True)
class UseUp:
    """The recipes for some `foods`, of which `best` is the largest subset that goes together.

    `unchecked` counts the recipes left out because the check could not tell what they contain.
    """

    recipes: tuple[Dish, ...]
    foods: tuple[str, ...]
    best: tuple[str, ...]
    unknown: tuple[Unknown, ...]
    restrictions: tuple[str, ...]
    unchecked: int


def use_up(
    recommender: Recommender,
    bowl: Bowl,
    restriction: Restriction,
    kitchen: Kitchen,
    shelves: Sequence[Shelf],
    k: int,
) -> UseUp:
    """Rank by the foods used that go together, all foods used, what is missing, and then MPMI."""
    whole_number(k, "k")
    names = tuple(recommender.bundle.table.names[food] for food in bowl.foods)
    scores = pmi(recommender.bundle, bowl.foods)
    query = recommender.query(bowl, restriction, kitchen, recommender.steered([bowl])[1][0], [])

    @cache
    def judge(used: tuple[int, ...]) -> tuple[int, float]:
        among = scores[np.ix_(used, used)]
        return max(1, len(best_subset(among))), mpmi(among)

    found = []
    for number, shelf in enumerate(shelves):
        for row, cost, used in _leaders(shelf, query, max(_LEADERS, 2 * k)):
            together, score = judge(used)
            found.append((-together, -len(used), cost, -score, number, row))
    dishes = []
    for *_, discord, number, row in sorted(found)[:k]:
        match = recommender.recipes.match(shelves[number].index, row, query, 0)
        left = tuple(name for name in names if name not in match.uses)
        dishes.append(
            Dish(match.id, match.title, match.missing, -discord, left, match.uses, match.swaps)
        )
    return UseUp(
        tuple(dishes),
        names,
        tuple(names[at] for at in best_subset(scores)),
        bowl.unknown,
        restriction.labels,
        sum(shelf.offered(restriction)[1] for shelf in shelves),
    )


def _leaders(shelf: Shelf, query: Query, depth: int) -> list[tuple[int, float, tuple[int, ...]]]:
    """The rows that use most of the bowl: each with what it lacks, and the places of its foods."""
    index = shelf.index
    totals = small_totals(len(index), len(query.terms))
    for term in query.terms:
        index.postings.reward(totals, term.foods, 1)
    offered, _ = shelf.offered(query.restriction)
    if offered is not None:
        totals *= offered.view(np.uint8)
    least = int(totals.max(initial=0))
    if not least:
        return []
    while least > 1 and np.count_nonzero(totals >= least) < depth:
        least -= 1
    rows = np.flatnonzero(totals > least)
    # A common food ties thousands of recipes. Those with the shortest shopping lists go on.
    tied = shelf.head_starts(query.pantry) * (totals == least).view(np.uint8)
    rows = np.concatenate([rows, highest(tied, _TIED * depth)])
    costs = missing_costs(index, query.costs, *index.need_runs(rows)) + index.unmatched[rows]
    best = np.lexsort((costs, -totals[rows]))[:depth]
    uses = np.array([index.postings.having(t.foods, len(index))[rows[best]] for t in query.terms])
    places = range(len(query.terms))
    return [
        (row, cost, tuple(compress(places, used)))
        for row, cost, used in zip(
            rows[best].tolist(), costs[best].tolist(), uses.T.tolist(), strict=True
        )
    ]
