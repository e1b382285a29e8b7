"""Finds the recipes that score best under some terms, without scoring them all.

The first pass adds up the terms' estimates for every recipe, in small integers, from the postings.
Only its leaders are then scored in full.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipebowl.foods.table import FoodTable
from recipebowl.index.collection import Collection, Found, Proposal
from recipebowl.index.filters import Flags
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.terms import Candidates, Standing, Term

LEADERS = 400
"""How many of the first pass's best recipes are scored in full."""

_STEP = 0.2  # the first pass counts in these, so that most bowls' totals fit in a byte
_HEAD_START = 64  # in steps; it does not tell apart the recipes that stand lower than this
_SAMPLE = 4096
_LEADERS_A_RESULT = 20

# Two recipes are near-copies when they share this much of their foods, staples aside.
_ALIKE, _ALIKE_NAMESAKES = 0.75, 0.4
_FEWEST_TO_COMPARE = 4
_COMPARED = 30


@dataclass(frozen=True)
class HeadStart:
    """Some terms' standings for every recipe, in steps from 1 up. A shelf remembers it."""

    standings: tuple[Standing, ...]
    step: float = _STEP

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> NDArray[np.uint8]:
        total = sum((each(index, space) for each in self.standings), np.zeros(len(index)))
        steps = np.rint((total - total.max()) / self.step) + _HEAD_START
        return np.asarray(np.maximum(steps, 1), np.uint8)


def search(
    collection: Collection, terms: Sequence[Term], using: Sequence[int], k: int
) -> Iterator[Found]:
    """Recipes by score, whose key is minus the score. With `using`, each has one of those foods."""
    depth = max(LEADERS, _LEADERS_A_RESULT * k)

    def propose(shelf: Shelf, offered: Flags | None) -> Proposal | None:
        if using:
            overlapping = shelf.index.having(using)
            offered = overlapping if offered is None else overlapping & offered
        rows = _leaders(shelf, terms, offered, depth)
        if not len(rows):
            return None
        candidates = Candidates(shelf, rows)
        return Proposal(rows, [-sum((t.score(candidates) for t in terms), np.zeros(len(rows)))])

    return collection.best(propose)


def _leaders(shelf: Shelf, terms: Sequence[Term], offered: Flags | None, depth: int) -> Rows:
    """About `depth` rows with the best estimated scores, among those that may be offered."""
    size = len(shelf.index)
    if (size if offered is None else np.count_nonzero(offered)) <= depth:
        return np.arange(size) if offered is None else np.flatnonzero(offered)
    rewards = [(f, round(points / _STEP)) for t in terms for f, points in t.rewards(shelf.space)]
    head_start = shelf.worked_out(HeadStart(tuple(t.standing for t in terms if t.standing)))
    totals = head_start.astype(np.min_scalar_type(_HEAD_START + sum(n for _, n in rewards)))
    for features, steps in rewards:
        if steps:
            shelf.index.postings.reward(totals, features, steps)
    if offered is not None:
        totals *= offered.view(np.uint8)
    return highest(totals, depth)


def highest(totals: NDArray[Any], depth: int) -> Rows:
    """In order of row: at most `depth` rows with the highest small totals, and none with 0."""
    cut = 1
    if len(totals) > max(_SAMPLE, 4 * depth):
        # A sample gives a cut-off that lets about twice as many through, without sorting them all.
        reaching = np.bincount(totals[:: max(1, depth // 12)])[::-1].cumsum()
        cut = max(1, len(reaching) - 1 - int(reaching.searchsorted(24)))
    rows = np.flatnonzero(totals >= cut)
    if len(rows) < depth // 2 and cut > 1:
        rows = np.flatnonzero(totals > 0)
    if len(rows) > depth:
        rows = np.sort(rows[np.argsort(totals[rows], kind="stable")[-depth:]])
    return rows


def unlike(table: FoodTable, found: Iterator[Found], k: int) -> list[Found]:
    """The first `k` recipes, less each that is a near-copy of one before it."""
    return list(islice(_without_near_copies(table, found), k))


def _without_near_copies(table: FoodTable, found: Iterator[Found]) -> Iterator[Found]:
    staples = table.staples.data
    shown: list[tuple[str, set[int]]] = []
    for each in found:
        index = each.shelf.index
        title = index.card(each.row)[1].casefold()
        foods = {need[0] for need in index.needs_of(each.row) if not staples[need[0]]}
        # With few foods, two dishes can have the same ones. Then only a title tells them apart.
        few = len(foods) < _FEWEST_TO_COMPARE and index.written[each.row] > 0
        for other_title, others in shown[-_COMPARED:]:
            shared = len(foods & others)
            likeness = shared / (len(foods) + len(others) - shared) if shared else 0
            if likeness >= (_ALIKE_NAMESAKES if title == other_title else 2 if few else _ALIKE):
                break
        else:
            shown.append((title, foods))
            yield each
