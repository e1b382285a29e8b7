"""The few foods that together let the most recipes be cooked.

A recipe has gaps, and each gap can be filled by some foods: cheddar fills "cheese", and a lemon
fills both "lemon juice" and "lemon zest". The search is branch and bound. Each recipe shares one
point among its gaps, so a set of foods unlocks at most as many recipes as it collects points. The
rarest gaps get most of the point, which keeps that bound tight for the commonest foods.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.model import Floats
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.index.collection import Collection, Proposal
from recipebowl.index.filters import Flags
from recipebowl.index.needs import over_needs
from recipebowl.index.recipe_index import RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.at_hand import Query
from recipebowl.ranking.cookable import MEAL, lacking, places_at_table, with_ingredients
from recipebowl.ranking.matching import Matcher
from recipebowl.results import Purchase, Unknown

MAX_FOODS = 3
_EFFORT = 60_000_000  # array elements looked at, after which the best so far is the answer
_LEAST_STEP = 5000
_NEARLY = 0.97  # a more usual kind of a food is named if it unlocks this share as much
_FAMILY_BITS = 16
_NO_PLACES = np.zeros(0, np.int8)


class _Gaps(NamedTuple):
    """One element for each gap of each recipe, a recipe's gaps side by side."""

    needs: Rows
    recipes: Rows
    apart: Flags
    """Set on gaps of a recipe of which no food fills two."""

    def only(self, kept: Flags) -> "_Gaps":
        places = np.flatnonzero(kept)
        return _Gaps(self.needs.take(places), self.recipes.take(places), self.apart.take(places))

    def runs(self) -> Rows:
        """For each gap, its recipe's number among those that are here."""
        runs = np.zeros(len(self.recipes), np.intp)
        np.cumsum(self.recipes[1:] != self.recipes[:-1], out=runs[1:])
        return runs

    def size(self) -> int:
        return int(np.count_nonzero(self.recipes[1:] != self.recipes[:-1])) + bool(
            len(self.recipes)
        )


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

    def best_foods(self, gaps: _Gaps, room: int, table: FoodTable) -> list[int]:
        """Up to `room` foods that fill all the gaps of the most recipes."""
        self.best, self.unlocks = (), 0
        self.run(gaps, np.arange(len(self.foods)), room, (), 0)
        return self.plainest(gaps, table)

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
        bought = list(self.best)
        for food in self.best:
            bought.remove(food)
            rest = self.left(gaps, bought)
            gains = {k: rest.size() - self.left(rest, [k]).size() for k in table.satisfies(food)}
            # Duck eggs unlock all that eggs do and one recipe more, yet no cook means them.
            enough = [kind for kind, gain in gains.items() if gain >= _NEARLY * gains[food] > 0]
            bought += sorted(enough, key=lambda kind: -self.popularity[kind])[:1]
        return bought


def what_to_buy(
    matcher: Matcher,
    collection: Collection,
    query: Query,
    unknown: tuple[Unknown, ...],
    n: int,
    k: int,
) -> Purchase:
    """At most `n` foods that the restriction allows, and the first `k` recipes that they unlock."""
    whole_number(k, "k")
    whole_number(n, "n", most=MAX_FOODS)
    bundle, restriction = matcher.bundle, collection.filters.restriction
    gaps, choices = _find_gaps(bundle.table, collection, query, n)
    shelves = [shelf for shelf, _ in collection.offered()]
    places = np.concatenate([_NO_PLACES, *(places_at_table(s, bundle.courses) for s in shelves)])
    search = _search_for(bundle, restriction, query, gaps, choices)
    bought: list[int] = []
    # The most meals first. What room that leaves goes to the most of any recipes.
    for wanted in (gaps.only(places[gaps.recipes] == MEAL), gaps):
        bought += search.best_foods(search.left(wanted, bought), n - len(bought), bundle.table)
    complete = np.zeros(len(places), bool)
    complete[gaps.recipes], complete[search.left(gaps, bought).recipes] = True, False
    unlocked = np.flatnonzero(complete)
    firsts = dict(zip(shelves, np.cumsum([0, *(len(s.index) for s in shelves)]), strict=False))

    def propose(shelf: Shelf, offered: Flags | None) -> Proposal:
        here = unlocked[(unlocked >= firsts[shelf]) & (unlocked < firsts[shelf] + len(shelf.index))]
        return Proposal(here - firsts[shelf], [places[here]])

    return Purchase(
        tuple(bundle.table.names[food] for food in bought),
        len(unlocked),
        tuple(matcher.match(found, query, 1.0) for found in islice(collection.best(propose), k)),
        search.effort <= _EFFORT,
        collection.unchecked,
        restriction.labels,
        unknown,
        restriction.read_as,
        collection.unclassified,
    )


def _search_for(
    bundle: Bundle, restriction: Restriction, query: Query, gaps: _Gaps, choices: list[list[int]]
) -> _Search:
    needs = np.flatnonzero(np.bincount(gaps.needs)).tolist()
    pairs = _fillers(bundle.table, restriction, len(query.costs), needs, choices)
    return _Search(*pairs, len(query.costs) + len(choices), bundle.counts)


@lru_cache(maxsize=4)
def _families(table: FoodTable) -> Rows:
    """A number for each food, shared by any two that one food can meet. Groups have -1."""
    leaders, groups = list(range(len(table))), table.groups.tolist()

    def leader(food: int) -> int:
        while leaders[food] != food:
            food = leaders[food]
        return food

    for food in range(len(table)):
        met = [leader(other) for other in table.meets(food) if not groups[other]]
        for other in met:
            leaders[other] = min(met)
    return np.where(table.groups, -1, [leader(food) for food in range(len(table))])


def _find_gaps(
    table: FoodTable, collection: Collection, query: Query, n: int
) -> tuple[_Gaps, list[list[int]]]:
    """The gaps of the recipes that `n` foods might unlock, and the foods of each "A or B".

    Recipes and choices are numbered on from one shelf to the next.
    """
    families, plain = _families(table), len(query.costs)
    parts = [_Gaps(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, bool))]
    choices: list[list[int]] = []
    first = 0
    for shelf, offered in collection.offered():
        index = shelf.index
        near = _fewest_families(index, families, query.costs) <= n
        rows = np.flatnonzero(near & with_ingredients(index, offered) & (index.unmatched == 0))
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


def _fewest_families(index: RecipeIndex, families: Rows, costs: Floats) -> NDArray[np.uint8]:
    """For each recipe, a floor on the families that it lacks, which rules most out in one pass."""
    bits = np.zeros(len(costs) + len(index.choices), np.uint16)
    lacked = np.flatnonzero((costs[:-1] > 0) & (families >= 0))
    bits[lacked] = 1 << families[lacked] % _FAMILY_BITS
    return np.asarray(np.bitwise_count(over_needs(index, bits, np.bitwise_or)))


def _fillers(
    table: FoodTable,
    restriction: Restriction,
    plain: int,
    needs: list[int],
    choices: list[list[int]],
) -> tuple[Rows, Rows]:
    """Pairs of a food that may be bought and a need that it fills. Choices start at `plain`."""
    asking: dict[int, list[int]] = {}
    for need in needs:
        for food in [need] if need < plain else choices[need - plain]:
            asking.setdefault(food, []).append(need)
    # Foods that fill the same needs are one choice: the broadest stands for the others.
    kinds: dict[frozenset[int], int] = {}
    allowed = np.flatnonzero(restriction.allows).tolist()
    for food in sorted(allowed, key=lambda food: len(table.satisfies(food))):
        kinds.setdefault(frozenset(asking.keys() & table.meets(food)), food)
    pairs = [
        (food, need)
        for met, food in kinds.items()
        for need in {need for each in met for need in asking[each]}
    ]
    foods, filled = np.array(pairs, np.intp).reshape(-1, 2).T
    return np.ascontiguousarray(foods), np.ascontiguousarray(filled)
