"""Scores recipes for a bowl, and finds the best without scoring them all.

A recipe gains for each of the bowl's foods that it uses (more for rarer ones), for each tag that
it has, for using a top suggestion, and for lying close to the recipe decoder's vector. It loses
for each food that is missing. All but the vector's part is first added up for every recipe in
small integers, from the postings. Only the leaders are then scored in full.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.model import Floats
from recipebowl.foods.restrictions import Restriction
from recipebowl.ranking.entries import vector_scale
from recipebowl.ranking.index import RecipeIndex
from recipebowl.ranking.shelf import HEAD_START, Shelf
from recipebowl.results import RecipeMatch, Swap

# The weights, in points, chosen on validation recipes and by reading the results as a cook.
_USE = 8
_USE_PER_RARITY = 4.0
_RAREST = 1e-4
_OTHER_FORM = 0.45  # the share of a food's points for another form of it, such as thigh for breast
_MISSING = 2
_LENGTH = 2  # lost for every food that a recipe calls for, at hand or not
_TAG = 38  # for a lone tag; several share it, so that tags never outweigh the foods
_SUGGESTION = 2
_COSINE = 22.0
_POINTS_PER_SCORE = 10

_COARSE = 2  # the first pass counts in twos, so that most bowls' totals fit in a byte

LEADERS = 400
"""How many of the first pass's best recipes are scored in full."""
_SAMPLE = 4096
AGREEING_SUGGESTIONS = 3


class Term(NamedTuple):
    """Points for a recipe that uses any of `foods`."""

    foods: list[int]
    points: int


@dataclass(frozen=True, slots=True)
class Query:
    """A bowl as the recipe search sees it."""

    bowl: Sequence[int]
    terms: list[Term]
    """One for each food in the bowl, covering all of its forms."""
    suggested: list[int]
    tags: Sequence[int]
    costs: Floats
    """For each food, and then for "nothing": 0 if it is at hand, 1 if it is missing, and in
    between if it has a stand-in."""
    pantry: tuple[int, ...]
    """Foods at hand beyond the bowl and the default staples."""
    vector: Floats
    restriction: Restriction
    stand_ins: dict[int, int]
    """For a food that may be missing, the food at hand that can replace it."""


class RecipeRanker:
    """Searches shelves. Scores depend on the bundle alone, so shelves can be merged by score."""

    def __init__(self, bundle: Bundle) -> None:
        self._table = bundle.table
        self._counts = bundle.counts
        self._recipes = bundle.manifest["training"]["recipes"]
        self._terms: dict[int, Term] = {}

    def term(self, food: int) -> Term:
        """A food counts in recipes that ask for it, for something it satisfies, or for a form."""
        if food not in self._terms:
            table = self._table
            met = [other for other in table.satisfies(food) if not table.groups[other]]
            foods = list(dict.fromkeys((food, *met, *table.variants(food))))
            share = max((self._counts[food] + 1) / self._recipes, _RAREST)
            self._terms[food] = Term(foods, round(_USE - _USE_PER_RARITY * np.log(share)))
        return self._terms[food]

    def search(self, shelves: Sequence[Shelf], query: Query, k: int) -> tuple[RecipeMatch, ...]:
        """The best `k` recipes that use something in the bowl, or of all recipes if none does."""
        for overlapping in (True, False) if query.bowl else (False,):
            found: list[tuple[float, int, int]] = []
            for number, shelf in enumerate(shelves):
                depth = max(LEADERS, 20 * k)
                rows = _leaders(shelf, query, depth, overlapping)
                if len(rows):
                    scores = _score(shelf, query, rows)
                    best = np.flatnonzero(
                        scores >= np.partition(scores, -min(k, len(rows)))[-k:][0]
                    )
                    pairs = zip(scores[best].tolist(), rows[best].tolist(), strict=True)
                    found += [(-score, number, row) for score, row in pairs]
            if found:
                break
        return tuple(
            self.match(shelves[number].index, row, query, -cost)
            for cost, number, row in sorted(found)[:k]
        )

    def match(self, index: RecipeIndex, row: int, query: Query, score: float) -> RecipeMatch:
        """What to tell the cook about one recipe."""
        names = self._table.names
        recipe_id, title, unmatched = index.card(row)
        needs = index.needs_of(row)
        costs = query.costs.data  # several times faster than the array for single values
        unmet = [need for need in needs if costs[need[0]] and all(map(costs.__getitem__, need))]
        missing = [names[need[0]] for need in unmet]
        swaps: dict[str, Swap] = {}
        for name, need in zip(missing, unmet, strict=True):
            for food in need:
                if food in query.stand_ins:
                    swaps.setdefault(name, Swap(name, names[query.stand_ins[food]]))
        used = set().union(*needs)
        terms = zip(query.bowl, query.terms, strict=True)
        uses = tuple([names[food] for food, term in terms if not used.isdisjoint(term.foods)])
        lacking = tuple(dict.fromkeys(missing + unmatched))
        shown = round(score / _POINTS_PER_SCORE, 3)
        return RecipeMatch(recipe_id, title, lacking, shown, uses, tuple(swaps.values()))


def _tag_points(query: Query) -> int:
    return int(_TAG * len(query.tags) ** -0.7)


def _uses(query: Query, bonus: int = 0) -> list[Term]:
    """The bowl's terms, each split into a part for any form and a part for the very food."""
    uses = []
    for foods, points in query.terms:
        any_form = round(points * _OTHER_FORM) if len(foods) > 1 else 0
        uses += [Term(foods, any_form)] if any_form else []
        uses.append(Term(foods[:1], points - any_form + bonus))
    return uses


def small_totals(size: int, most: int) -> NDArray[Any]:
    """Zeros of the narrowest type that can count to `most`."""
    return np.zeros(size, np.min_scalar_type(most))


def highest(totals: NDArray[np.integer], depth: int) -> NDArray[np.intp]:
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


def _leaders(shelf: Shelf, query: Query, depth: int, overlapping: bool) -> NDArray[np.intp]:
    """About `depth` rows with the best estimated scores, among those that may be offered."""
    index, postings = shelf.index, shelf.index.postings
    # Having a food also saves its cost, which the recipe's size charges below.
    uses = _uses(query, _MISSING)
    extras = [([shelf.space.tags + tag], _tag_points(query)) for tag in query.tags]
    extras.append((query.suggested, _SUGGESTION))
    most = HEAD_START + sum(points // _COARSE for _, points in (*uses, *extras))
    totals = small_totals(len(index), most)
    for features, points in uses:
        postings.reward(totals, features, points // _COARSE)
    eligible, _ = shelf.offered(query.restriction)
    if overlapping:
        eligible = totals > 0 if eligible is None else (totals > 0) & eligible
    for features, points in extras:
        postings.reward(totals, features, points // _COARSE)
    totals += shelf.head_starts(query.pantry)
    if eligible is not None:
        totals *= eligible.view(np.uint8)
    return highest(totals, depth)


def _per_need(
    index: RecipeIndex, values: NDArray[Any], needs: NDArray[np.integer], either: np.ufunc
) -> NDArray[Any]:
    """Look up each need in a table of foods. `either` combines the alternatives of "A or B"."""
    found = values.take(needs, mode="clip")
    at = np.flatnonzero(needs >= len(values))
    choices = index.choices.take(needs[at] - len(values), axis=0).T
    found[at] = either.reduce(values[np.where(choices < 0, choices[0], choices)], axis=0)
    return found


def missing_costs(
    index: RecipeIndex, costs: Floats, needs: NDArray[np.integer], starts: NDArray[np.integer]
) -> Floats:
    """The summed cost of each run of needs, taking the cheapest of "A or B"."""
    return np.asarray(np.add.reduceat(_per_need(index, costs, needs, np.minimum), starts))


def _score(shelf: Shelf, query: Query, rows: NDArray[np.intp]) -> Floats:
    index = shelf.index
    needs, starts = index.need_runs(rows)
    scores = -_MISSING * (missing_costs(index, query.costs, needs, starts) + index.unmatched[rows])
    scores -= _LENGTH * (index.need_starts[rows + 1] - index.need_starts[rows])
    terms = [*_uses(query), Term(query.suggested, _SUGGESTION)]
    for first in range(0, len(terms), 32):  # as the bits of a word, so each term counts once
        chunk = terms[first : first + 32]
        bits = np.zeros(len(query.costs), "<u4")
        for bit, term in enumerate(chunk):
            bits[term.foods] |= 1 << bit
        hits = np.bitwise_or.reduceat(_per_need(index, bits, needs, np.bitwise_or), starts)
        for byte, at in enumerate(range(0, len(chunk), 8)):
            points = np.array([term.points for term in chunk[at : at + 8]], np.float32)
            scores += (_BITS[:, : len(points)] @ points).take(hits.view(np.uint8)[byte::4])
    for tag in query.tags:
        scores += (
            _tag_points(query) * index.postings.having([shelf.space.tags + tag], len(index))[rows]
        )
    vector = query.vector * np.float32(_COSINE / vector_scale(len(query.vector)))
    # einsum and not @, which would wake the BLAS thread pool and leave it spinning.
    scores += np.einsum("rd,d->r", index.vectors.take(rows, axis=0).astype(np.float32), vector)
    return np.asarray(scores, np.float32)


_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").astype(
    np.float32
)
