"""Finds the recipes that score best under some terms, without scoring them all.

The first pass adds up the terms' estimates for every recipe, in small integers, from the postings.
Only its leaders are then scored in full.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.model import Floats
from recipebowl.foods.table import FoodTable
from recipebowl.index.collection import Collection, Found, Proposal
from recipebowl.index.filters import Flags
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.terms import Candidates, Standing, Term

LEADERS = 240
"""How many of the first pass's best recipes are scored in full."""

_STEP, _LARGEST_STEP = 0.2, 0.4  # what the first pass counts in
_HEAD_START = 64  # in steps; it does not tell apart the recipes that stand lower than this
_GROUP = 48
_LEADERS_A_RESULT = 12

# Two recipes are near-copies when they share this much of their foods, staples aside.
_ALIKE, _ALIKE_NAMESAKES = 0.8, 0.5
_FEWEST_TO_COMPARE = 4
_COMPARED = 30


@dataclass(frozen=True)
class _HeadStart:
    standings: tuple[Standing, ...]
    step: float
    worked_out: Callable[[Standing], Floats] = field(compare=False)
    """The shelf's memory, since a new pantry changes only one of the standings."""

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> NDArray[np.uint8]:
        total = np.zeros(len(index), np.float32)
        for each in self.standings:
            total += self.worked_out(each)
        total -= total.max()
        total /= self.step
        np.rint(total, out=total)
        total += _HEAD_START
        return total.clip(1, _HEAD_START, out=total).astype(np.uint8)


def head_start(shelf: Shelf, standings: tuple[Standing, ...], step: float) -> NDArray[np.uint8]:
    """Some standings for every recipe, in steps from 1 up. The shelf remembers them."""
    return np.asarray(shelf.worked_out(_HeadStart(standings, step, shelf.worked_out)))


def search(collection: Collection, terms: Sequence[Term], k: int) -> Iterator[Found]:
    """Recipes in order of score. Each one's key is minus its score."""
    depth = max(LEADERS, _LEADERS_A_RESULT * k)

    def propose(shelf: Shelf, offered: Flags | None) -> Proposal | None:
        estimates = _estimates(shelf, terms, offered)
        rows = highest(estimates, depth)
        for term in terms:
            if (named := term.nominees(shelf)) is not None:
                rows = np.union1d(rows, named[estimates[named] > 0])
        if not len(rows):
            return None
        candidates, costs = Candidates(shelf, rows), np.zeros(len(rows), np.float32)
        for term in terms:
            costs -= term.score(candidates)
        return Proposal(rows, [costs])

    return collection.best(propose)


def _estimates(shelf: Shelf, terms: Sequence[Term], offered: Flags | None) -> NDArray[Any]:
    """Every recipe's estimated score in steps, from 1 up, or 0 if it may not be offered."""
    rewards = [(t.required, *reward) for t in terms for reward in t.rewards(shelf.space)]
    # Bytes are twice as fast as anything wider, so a long bowl is counted in larger steps.
    step, points = _STEP, sum(reward[2] for reward in rewards)
    while step < _LARGEST_STEP and points / step + len(rewards) + _HEAD_START > 255:
        step *= 2
    required = [(f, max(1, round(points / step))) for must, f, points in rewards if must]
    others = [(f, round(points / step)) for must, f, points in rewards if not must]
    most = _HEAD_START + sum(steps for _, steps in (*required, *others))
    totals = np.zeros(len(shelf.index), np.min_scalar_type(most))
    for features, steps in required:
        shelf.index.postings.reward(totals, features, steps)
    if required:
        offered = totals > 0 if offered is None else (totals > 0) & offered
    for features, steps in others:
        if steps > 1:
            shelf.index.postings.reward(totals, features, steps)
    totals += head_start(shelf, tuple(t.standing for t in terms if t.standing), step)
    if offered is not None:
        totals *= offered.view(np.uint8)
    return totals


def highest(totals: NDArray[Any], depth: int) -> Rows:
    """In order of row: at most `depth` rows with the highest small totals, and none with 0."""
    rows = np.flatnonzero(totals > 0) if len(totals) < _GROUP * depth else _peaks(totals, depth)
    if len(rows) > depth:
        rows = np.sort(rows[np.argsort(totals[rows], kind="stable")[-depth:]])
    return rows


def _peaks(totals: NDArray[Any], depth: int) -> Rows:
    """Some rows that include the highest. Only groups with high peaks are looked into."""
    groups, odd = divmod(len(totals), _GROUP)
    grid = totals[odd:].reshape(_GROUP, groups)
    peaks = grid.max(axis=0)
    reaching = np.bincount(peaks)[::-1].cumsum()
    cut = max(1, len(reaching) - 1 - int(reaching.searchsorted(depth)))
    best = np.flatnonzero(peaks >= cut)
    lines, places = np.divmod(np.flatnonzero(grid.take(best, axis=1) >= cut), len(best) or 1)
    return np.concatenate(
        [np.flatnonzero(totals[:odd] >= cut), odd + lines * groups + best[places]]
    )


def without_near_copies(table: FoodTable, found: Iterable[Found]) -> Iterator[Found]:
    """The recipes, less each that is a near-copy of one before it."""
    staples = table.staples.data
    shown: deque[tuple[str, set[int]]] = deque(maxlen=_COMPARED)
    for each in found:
        title = each.card.title.casefold()
        foods = {need[0] for need in each.card.needs if not staples[need[0]]}
        # With few foods, two dishes can have the same ones. Then only a title tells them apart.
        few = len(foods) < _FEWEST_TO_COMPARE and each.shelf.index.written[each.row] > 0
        alike = math.inf if few else _ALIKE
        for other_title, others in shown:
            shared = len(foods & others)
            least = _ALIKE_NAMESAKES if title == other_title else alike
            if shared and shared >= least * (len(foods) + len(others) - shared):
                break
        else:
            shown.append((title, foods))
            yield each
