"""Hong and Lee's recommender: recipes that use as many of a cook's foods as go together."""

from functools import cache
from itertools import compress, islice

import numpy as np

from recipebowl.arguments import whole_number
from recipebowl.foods.bowl import Bowl
from recipebowl.index.collection import Collection, Proposal
from recipebowl.index.filters import Flags
from recipebowl.index.needs import NeedRuns
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.pairing.harmony import best_subset, mpmi, pmi
from recipebowl.ranking.at_hand import AtHand, Query
from recipebowl.ranking.matching import Matcher
from recipebowl.ranking.recipes import head_start, highest
from recipebowl.ranking.terms import ToBuy
from recipebowl.results import Dish, UseUp

_LEADERS = 200
_TIED = 10


def use_up(matcher: Matcher, collection: Collection, bowl: Bowl, at_hand: AtHand, k: int) -> UseUp:
    """Rank by the foods used that go together, all foods used, what is missing, and then MPMI."""
    whole_number(k, "k")
    restriction = collection.filters.restriction
    names = tuple(matcher.bundle.table.names[food] for food in bowl.foods)
    scores, query = pmi(matcher.bundle, bowl.foods), matcher.query(bowl.foods, at_hand, restriction)

    @cache
    def judge(used: tuple[int, ...]) -> tuple[int, int, float]:
        among = scores[np.ix_(used, used)]
        return max(1, len(best_subset(among))), len(used), mpmi(among)

    def propose(shelf: Shelf, offered: Flags | None) -> Proposal | None:
        rows = _using_most(shelf, offered, query, max(_LEADERS, 2 * k))
        if not len(rows):
            return None
        index, places = shelf.index, range(len(names))
        costs = NeedRuns(index, rows).combined(query.costs, np.minimum) + index.unmatched[rows]
        uses = np.array([index.having(forms.any)[rows] for forms in query.forms])
        best = np.lexsort((rows, costs, -uses.sum(axis=0)))[: max(_LEADERS, 2 * k)]
        judged = [judge(tuple(compress(places, used))) for used in uses.T[best].tolist()]
        together, used, harmony = np.array(judged).T
        return Proposal(rows[best], [-together, -used, costs[best], -harmony])

    dishes = []
    for found in islice(collection.best(propose), k):
        match, score = matcher.match(found, query, 0), -found.keys[3]
        left = tuple(name for name in names if name not in match.uses)
        rest = (left, match.uses, match.swaps, match.minutes)
        dishes.append(Dish(match.id, match.title, match.missing, score, *rest))
    return UseUp(
        tuple(dishes),
        names,
        tuple(names[at] for at in best_subset(scores)),
        bowl.unknown,
        restriction.labels,
        collection.unchecked,
        restriction.read_as,
        collection.unclassified,
    )


def _using_most(shelf: Shelf, offered: Flags | None, query: Query, depth: int) -> Rows:
    """At least `depth` rows that use most of the foods, if so many use any."""
    totals = np.zeros(len(shelf.index), np.min_scalar_type(len(query.forms)))
    for forms in query.forms:
        shelf.index.postings.reward(totals, forms.any, 1)
    if offered is not None:
        totals *= offered.view(np.uint8)
    least = int(totals.max(initial=0))
    if not least:
        return np.empty(0, np.intp)
    while least > 1 and np.count_nonzero(totals >= least) < depth:
        least -= 1
    # A common food ties thousands of recipes. Those with the shortest shopping lists go on.
    short = head_start(shelf, (ToBuy(query.pantry, 1),), step=1)
    tied = highest(short * (totals == least).view(np.uint8), _TIED * depth)
    return np.concatenate([np.flatnonzero(totals > least), tied])
