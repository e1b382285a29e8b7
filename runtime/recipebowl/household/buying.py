"""The few foods that together let the most recipes be cooked.

A recipe has gaps, and each gap can be filled by some foods: cheddar fills "cheese", and a lemon
fills both "lemon juice" and "lemon zest". The search is branch and bound. Each recipe shares one
point among its gaps, so a set of foods unlocks at most as many recipes as it collects points. The
rarest gaps get most of the point, which keeps that bound tight for the commonest foods.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.table import FoodTable
from recipebowl.household.cookable import Rows, lacking, offered_rows
from recipebowl.ranking.recipes import Query, RecipeRanker
from recipebowl.ranking.shelf import Shelf
from recipebowl.results import RecipeMatch, Unknown

MAX_FOODS = 3
_EFFORT = 60_000_000  # array elements looked at, after which the best so far is the answer
_LEAST_STEP = 5000

Flags = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Purchase:
    """Buying `foods` lets `unlocks` more recipes be cooked, of which `recipes` are the first.

    `exact` is false if the search ended before it had ruled out every better choice.
    """

    foods: tuple[str, ...]
    unlocks: int
    recipes: tuple[RecipeMatch, ...]
    exact: bool
    unchecked: int
    restrictions: tuple[str, ...]
    unknown: tuple[Unknown, ...]


class _Gaps(NamedTuple):
    """One element for each gap of each recipe, a recipe's gaps side by side."""

    needs: Rows
    recipes: Rows
    apart: Flags
    """Set on gaps of a recipe of which no food fills two."""

    def only(self, kept: Flags) -> "_Gaps":
        return _Gaps(self.needs[kept], self.recipes[kept], self.apart[kept])

    def runs(self) -> Rows:
        """For each gap, its recipe's number among those that are here."""
        return np.cumsum(np.diff(self.recipes, prepend=self.recipes[:1]) > 0)

    def size(self) -> int:
        return int(np.count_nonzero(np.diff(self.recipes, prepend=-1)))


class _Search:
    """Food `foods[i]` fills the need `needs[i]`."""

    def __init__(self, foods: Rows, needs: Rows, width: int, popularity: NDArray[np.int32]) -> None:
        self.foods, self.needs, self.width, self.popularity = foods, needs, width, popularity
        self.best: tuple[int, ...] = ()
        self.unlocks = 0
        self.effort = 0

    def left(self, gaps: _Gaps, bought: Sequence[int]) -> _Gaps:
        unfilled = np.ones(self.width, bool)
        for food in bought:
            unfilled[self.needs[self.foods == food]] = False
        return gaps.only(unfilled[gaps.needs])

    def run(self, gaps: _Gaps, pairs: Rows, room: int, bought: tuple[int, ...], done: int) -> None:
        """Try up to `room` more foods from `pairs`, after `bought` has unlocked `done` recipes."""
        if done > self.unlocks:
            self.best, self.unlocks = bought, done
        if not room or not len(gaps.needs):
            return
        self.effort += len(gaps.needs) + len(pairs) + _LEAST_STEP
        foods, needs = self.foods[pairs], self.needs[pairs]
        cost = np.full(self.width, room + 1)
        cost[needs] = 0
        runs = gaps.runs()
        gaps = gaps.only((np.bincount(runs, gaps.apart + cost[gaps.needs]) <= room)[runs])
        runs, count = gaps.runs(), gaps.size()
        rarity = 1 / np.bincount(gaps.needs)[gaps.needs] ** 2
        shares = rarity / np.bincount(runs, rarity)[runs]
        worth = np.bincount(gaps.needs, shares, self.width)[needs]
        points = np.bincount(foods, worth, len(self.popularity))
        useful = np.flatnonzero(points)
        order = useful[np.lexsort((-self.popularity[useful], -points[useful]))]
        places = np.zeros(len(points), np.intp)
        places[order] = np.arange(len(order))
        pairs, later = pairs[worth > 0], places[foods[worth > 0]]
        for at, food in enumerate(order.tolist()):
            bound = done + min(count, points[order[at : at + room]].sum() + 1e-6)
            if bound < self.unlocks + 1 or self.effort > _EFFORT:
                return
            rest = self.left(gaps, [food])
            self.effort += len(gaps.needs) + _LEAST_STEP
            self.run(rest, pairs[later > at], room - 1, (*bought, food), done + count - rest.size())

    def plainest(self, gaps: _Gaps, table: FoodTable) -> list[int]:
        """The best foods less any that add nothing, each as its most usual kind that will do."""
        bought, left = list(self.best), gaps.size() - self.unlocks
        for food in self.best:
            bought.remove(food)
            kinds = sorted(table.satisfies(food), key=lambda kind: -self.popularity[kind])
            bought += next(
                trial
                for trial in ([], *([kind] for kind in kinds))
                if self.left(gaps, bought + trial).size() <= left
            )
        return bought


def what_to_buy(
    bundle: Bundle,
    ranker: RecipeRanker,
    shelves: Sequence[Shelf],
    query: Query,
    unknown: tuple[Unknown, ...],
    n: int,
    k: int,
) -> Purchase:
    """At most `n` foods that the restriction allows, and the first `k` recipes that they unlock."""
    whole_number(k, "k")
    whole_number(n, "n", most=MAX_FOODS)
    table = bundle.table
    gaps, choices = _find_gaps(table, shelves, query, n)
    foods, needs = _fillers(table, query, np.unique(gaps.needs).tolist(), choices)
    search = _Search(foods, needs, len(query.costs) + len(choices), bundle.counts)
    search.run(gaps, np.arange(len(foods)), n, (), 0)
    bought = search.plainest(gaps, table)
    unlocked = np.setdiff1d(gaps.recipes, search.left(gaps, bought).recipes)
    firsts = np.cumsum([0, *(len(shelf.index) for shelf in shelves)])
    recipes = []
    for recipe in unlocked[:k].tolist():
        number = int(np.searchsorted(firsts, recipe, "right")) - 1
        match = ranker.match(shelves[number].index, recipe - int(firsts[number]), query, 0)
        recipes.append(replace(match, score=1.0))
    return Purchase(
        tuple(table.names[food] for food in bought),
        len(unlocked),
        tuple(recipes),
        search.effort <= _EFFORT,
        sum(shelf.offered(query.restriction)[1] for shelf in shelves),
        query.restriction.labels,
        unknown,
    )


def _families(table: FoodTable) -> Rows:
    """A number for each food, shared by any two that one food can satisfy. Groups have -1."""
    leaders = list(range(len(table)))

    def leader(food: int) -> int:
        while leaders[food] != food:
            food = leaders[food]
        return food

    for food in range(len(table)):
        met = [leader(other) for other in table.satisfies(food) if not table.groups[other]]
        for other in met:
            leaders[other] = min(met)
    return np.where(table.groups, -1, [leader(food) for food in range(len(table))])


def _find_gaps(
    table: FoodTable, shelves: Sequence[Shelf], query: Query, n: int
) -> tuple[_Gaps, list[list[int]]]:
    """The gaps of the recipes that `n` foods might unlock, and the foods of each "A or B".

    Recipes and choices are numbered on from one shelf to the next.
    """
    families, plain = _families(table), len(query.costs)
    parts = [_Gaps(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, bool))]
    choices: list[list[int]] = []
    first = 0
    for shelf in shelves:
        index = shelf.index
        rows = np.flatnonzero(offered_rows(shelf, query.restriction) & (index.unmatched == 0))
        needs, places = lacking(index, query.costs, rows)
        family = np.concatenate([families, np.full(1 + len(index.choices), -1)])[needs]
        keys = places * plain + family + 1
        order = np.argsort(keys, kind="stable")
        needs, places = needs[order], places[order]
        apart = (np.diff(keys[order], prepend=-1) > 0) & (family[order] >= 0)
        needs[needs >= plain] += len(choices)
        near = np.bincount(places, apart)[places] <= n
        parts.append(_Gaps(needs, rows[places] + first, apart).only(near))
        choices += index.choices.tolist()
        first += len(index)
    needs, recipes, flags = map(np.concatenate, zip(*parts, strict=True))
    return _Gaps(needs, recipes, flags), choices


def _fillers(
    table: FoodTable, query: Query, needs: list[int], choices: list[list[int]]
) -> tuple[Rows, Rows]:
    """Pairs of a food that may be bought and a need that it fills."""
    plain = len(query.costs)
    asking: dict[int, list[int]] = {}
    for need in needs:
        for food in [need] if need < plain else choices[need - plain]:
            asking.setdefault(food, []).append(need)
    # Foods that fill the same needs are one choice: the broadest stands for the others.
    kinds: dict[frozenset[int], int] = {}
    allowed = np.flatnonzero(query.restriction.allows).tolist()
    for food in sorted(allowed, key=lambda food: len(table.satisfies(food))):
        kinds.setdefault(frozenset(asking.keys() & table.satisfies(food)), food)
    pairs = [
        (food, need)
        for met, food in kinds.items()
        for need in {need for each in met for need in asking[each]}
    ]
    foods, filled = np.array(pairs, np.intp).reshape(-1, 2).T
    return np.ascontiguousarray(foods), np.ascontiguousarray(filled)
