"""What makes some dinners a good plan, as a `Problem` to solve. One food to buy costs 1.

Whatever dinners can have in common is a column: a food to buy, a food that must go, a protein, a
cuisine. A food costs only the first time, and sameness costs more each time.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import words
from recipebowl.bundle.model import Floats
from recipebowl.index.filters import Flags
from recipebowl.index.guessing import title_clues
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.ranking.at_hand import AtHand, Forms
from recipebowl.ranking.cookable import lacking
from recipebowl.ranking.dinners import Traits, get_dinners
from recipebowl.ranking.keeping import get_keeping
from recipebowl.ranking.leanings import Going, Leanings
from recipebowl.ranking.plan_search import Problem
from recipebowl.ranking.terms import ToBuy

# What each time costs: the first, the second and so on. The last is repeated.
_TO_BUY = (1.0, 0.0)
_PERISHABLE = (1.3, -0.3, 0.0)  # the rest of the bunch is wasted, unless another dinner uses it
_VEGETABLE = (1.3, -0.3, 0.7)  # a third dinner of cauliflower needs another one, and palls
_BY_WEIGHT = (1.0, 0.6)  # a second dinner of salmon needs more salmon
_TREAT = (3.0, 2.0)
_HELD = (0.0, 0.0, 1.0, 2.5)  # the one can in the pantry does not make four dinners
_FLAVOUR = (0.0, 0.0, 1.2, 3.0)
_IN_THE_TITLE = (0.0, 0.0, 2.0)
_PROTEIN = (0.0, 1.5, 3.0, 4.5)
_CUISINE = (0.0, 0.5, 1.2, 2.0)
_BASE = (0.0, 0.2, 1.2, 2.5)
_DISH = (0.0, 1.2, 2.5, 4.0)
_TITLE = (0.0, 8.0)
_TWIN = (0.0, 1.0, 2.0)
_TWINS, _TWIN_COSINE = 3, 0.66  # pork and chicken katsu have 0.8, and two stews about 0.5

_UNKNOWN_FOOD = 1.5
_FEWEST_FOODS, _EACH_FOOD_SHORT = 6, 1.2  # a shorter list saves nothing, and is seldom a dinner
_NO_PROTEIN, _NO_VEGETABLE = 1.5, 1.0
_LONG_MINUTES, _EACH_HOUR_MORE, _MOST_FOR_TIME = 60, 1.0, 2.0
_NEEDS_LEFTOVERS = 3.0
_GONE = 2.0  # the shopping list takes such a food to be at hand, so it is easily forgotten
_OWN_RECIPE = 2.0
_TASTE = 1.3  # foods to buy for each of a leaning's points
_PERISHES_WITHIN = 14

_ESTIMATED_A_PROTEIN = 400
_SEARCHED, _SEARCHED_A_PROTEIN = 1500, 100


@dataclass(frozen=True)
class Wants:
    """A household's side of the aim."""

    at_hand: AtHand
    going: tuple[Going, ...]
    """The foods that must go, each with what it is worth to use it."""
    taste: Leanings
    lately: Mapping[str, float]
    """For the id of a recipe that was eaten lately, what it costs to have it again."""
    gone: Sequence[int] = ()
    """Foods of the pantry that will have been eaten, or have gone off, by the first day."""


class Dinner(NamedTuple):
    """A recipe on a shelf."""

    shelf: Shelf
    row: int


class Aim:
    """`problem` has a row for each of `dinners`. The `fixed` ones are counted in its steps."""

    def __init__(
        self,
        bundle: Bundle,
        offered: Sequence[tuple[Shelf, Flags]],
        fixed: Sequence[Dinner],
        wants: Wants,
        count: int,
    ) -> None:
        self._bundle, self._wants, self._sorts = bundle, wants, get_dinners(bundle)
        self._schedules = self._food_schedules()
        held = (food for food in wants.at_hand.pantry if food in self._sorts.run_out)
        self._held = {food: Forms.of(bundle.table, food).same for food in held}
        self._named: dict[tuple[object, ...], int] = {}
        self.dinners: list[Dinner] = []
        own, columns, proteins = [], [], []
        for shelf, flags in offered:
            costs = self._own_costs(shelf)
            rows = self._promising(shelf, np.flatnonzero(flags), costs)
            self.dinners += [Dinner(shelf, row) for row in rows.tolist()]
            own.append(costs[rows])
            columns += self._columns(shelf, rows)
            proteins.append(shelf.worked_out(self._sorts).protein[rows])
        alone = np.concatenate(own)
        kept = self._searched(alone, columns, np.concatenate(proteins), count)
        self.dinners = [self.dinners[at] for at in kept]
        self.problem = self._problem(alone[kept], [columns[at] for at in kept], fixed, count)

    def _food_schedules(self) -> list[tuple[float, ...]]:
        """The steps of the first columns: none, and then each food."""
        rows, days = self._bundle.table.rows, get_keeping(self._bundle.table).days
        proteins, vegetables = (
            set().union(*self._sorts.proteins.values()),
            {*self._sorts.vegetables},
        )
        foods: list[tuple[float, ...]] = [_TO_BUY] * len(rows)
        for food in np.flatnonzero((days > 0) & (days <= _PERISHES_WITHIN)).tolist():
            if food in proteins and rows[food].aisle != "dairy":
                foods[food] = _BY_WEIGHT
            else:
                foods[food] = _VEGETABLE if food in vegetables else _PERISHABLE
        for food in self._sorts.treats:
            foods[food] = _TREAT
        return [(0.0,), *foods]

    def _column(self, schedule: tuple[float, ...], name: object) -> int:
        if (schedule, name) not in self._named:
            self._named[schedule, name] = len(self._schedules)
            self._schedules.append(schedule)
        return self._named[schedule, name]

    def _own_costs(self, shelf: Shelf) -> Floats:
        """What each recipe costs, whatever else is in the plan."""
        costs = shelf.worked_out(_AsDinner(self._bundle)) - np.float32(_OWN_RECIPE * shelf.own)
        if self._wants.taste or shelf.favourites:
            costs -= _TASTE * shelf.worked_out(self._wants.taste)
        leftovers = self._sorts.leftovers.difference(self._wants.at_hand.pantry)
        costs[shelf.index.having(sorted(leftovers))] += _NEEDS_LEFTOVERS
        for food in self._wants.gone:
            costs[shelf.index.having(Forms.of(self._bundle.table, food).same)] += _GONE
        for row in shelf.index.rows_of(self._wants.lately).tolist():
            costs[row] += self._wants.lately[shelf.index.card(row)[0]]
        return np.asarray(costs, np.float32)

    def _promising(self, shelf: Shelf, rows: Rows, own: Floats) -> Rows:
        """Of many recipes, those of each protein that look cheapest from the postings alone."""
        if len(rows) <= _SEARCHED:
            return rows
        estimate = own - shelf.worked_out(ToBuy(self._wants.at_hand.met, 1))
        for going in self._wants.going:
            estimate[shelf.index.having(going.forms)] -= going.points
        proteins = shelf.worked_out(self._sorts).protein[rows]
        return rows[_best_of_each(proteins, estimate[rows], _ESTIMATED_A_PROTEIN)]

    def _columns(self, shelf: Shelf, rows: Rows) -> list[set[int]]:
        index, sorts = shelf.index, self._sorts
        found: list[set[int]] = [set() for _ in rows]
        needs, places = lacking(index, self._wants.at_hand.costs, rows)
        foods = 1 + np.append(sorts.bought_as, sorts.bought_as[index.choices[:, 0]])[needs]
        for place, food in zip(places.tolist(), foods.tolist(), strict=True):
            found[place].add(food)
        for column, forms in self._shared_foods():
            for place in np.flatnonzero(index.having(forms)[rows]).tolist():
                found[place].add(column)
        traits: Traits = shelf.worked_out(sorts)
        for schedule, names, values in (
            (_PROTEIN, [*sorts.proteins, "none"] if sorts.proteins else [], traits.protein),
            (_CUISINE, [*sorts.cuisines], traits.cuisine),
            (_BASE, [*sorts.bases], traits.base),
            (_DISH, [f"dish {name}" for name in sorts.dishes], traits.dish),
        ):
            columns = [self._column(schedule, name) for name in names]
            for held, value in zip(found, values[rows].tolist(), strict=True):
                held.update(columns[value : value + 1])
        return found

    def _shared_foods(self) -> Iterator[tuple[int, Sequence[int]]]:
        """The columns that a recipe is in for having any of some foods, each with those foods."""
        for going in self._wants.going:
            # What is used up once would have to be bought for a second dinner.
            yield self._column((-going.points, _TO_BUY[0]), going.food), going.forms
        for food, forms in self._held.items():
            yield self._column(_HELD, food), forms
        for name, forms in self._sorts.flavours.items():
            yield self._column(_FLAVOUR, name), forms

    def _title_columns(self, dinner: Dinner) -> set[int]:
        """Two recipes for one dish have the same title, last word, or word such as "pizza".

        A food in the title is a main one, so "Corned Beef and Egg Silog" is an egg dinner too.
        """
        title = list(words(self._bundle.table.language, dinner.shelf.index.card(dinner.row)[1]))
        dishes = [clue for clue in title_clues(title) if clue.startswith("dish ")]
        dishes += [f"dish {word}" for word in title if word in self._sorts.dishes]
        proteins = self._sorts.title_proteins
        foods = self._sorts.title_foods.intersection(title).difference(proteins)
        return {
            self._column(_TITLE, frozenset(title)),
            *(self._column(_DISH, dish) for dish in dishes),
            *(self._column(_PROTEIN, proteins[word]) for word in title if word in proteins),
            *(self._column(_IN_THE_TITLE, word) for word in sorted(foods)),
        }

    def _twin_columns(self, dinners: Sequence[Dinner]) -> list[set[int]]:
        """One dish goes by many titles. So each dinner shares a column with its nearest twins."""
        vectors = np.array([each.shelf.index.vectors[each.row] for each in dinners], np.float32)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)
        cosines, places = vectors @ vectors.T, np.arange(len(dinners))
        np.fill_diagonal(cosines, 0)
        found: list[set[int]] = [set() for _ in dinners]
        for _ in range(_TWINS):
            nearest = cosines.argmax(axis=1)
            for place in np.flatnonzero(cosines[places, nearest] > _TWIN_COSINE).tolist():
                column = self._column(_TWIN, twin := int(nearest[place]))
                found[place].add(column)
                found[twin].add(column)
            cosines[places, nearest] = 0
        return found

    def _searched(
        self, own: Floats, columns: list[set[int]], proteins: NDArray[np.uint8], count: int
    ) -> list[int]:
        """The places of the dinners to search among. A food that many need is likely shared."""
        if len(own) <= _SEARCHED:
            return list(range(len(own)))
        flat = np.array([column for held in columns for column in held])
        firsts = np.array([schedule[0] for schedule in self._schedules])
        sharing = 1 + (count - 1) * np.bincount(flat, minlength=len(firsts)) / len(own)
        places = np.repeat(np.arange(len(own)), list(map(len, columns)))
        estimate = own + np.bincount(places, (firsts / sharing)[flat], len(own))
        return list(_best_of_each(proteins, estimate, _SEARCHED_A_PROTEIN).tolist())

    def _problem(
        self, own: Floats, columns: list[set[int]], fixed: Sequence[Dinner], count: int
    ) -> Problem:
        dinners = [*self.dinners, *fixed]
        columns = columns + [self._columns(each.shelf, np.array([each.row]))[0] for each in fixed]
        whole = [
            sorted(each | twins | self._title_columns(dinner))
            for dinner, each, twins in zip(
                dinners, columns, self._twin_columns(dinners), strict=True
            )
        ]
        held, taken = whole[: len(own)], whole[len(own) :]
        padded = np.zeros((len(held), 1 + max(map(len, held))), np.intp)
        for row, each in zip(padded, held, strict=True):
            row[: len(each)] = each
        used, places = np.unique(padded, return_inverse=True)
        steps = []
        for column in used.tolist():
            schedule = self._schedules[column]
            rest = schedule[sum(column in each for each in taken) :]
            steps.append((*rest, *schedule[-1:] * count)[:count])
        return Problem(own, places.reshape(padded.shape)[:, :-1], np.array(steps, np.float32))


@dataclass(frozen=True)
class _AsDinner:
    """How far each recipe is from a whole weeknight dinner, for any household."""

    bundle: Bundle

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        sorts = get_dinners(self.bundle)
        traits = sorts(index, space)
        hours = np.nan_to_num((index.minutes - _LONG_MINUTES) / 60)
        costs = np.clip(hours * _EACH_HOUR_MORE, 0, _MOST_FOR_TIME)
        costs += _EACH_FOOD_SHORT * np.maximum(_FEWEST_FOODS - index.sizes.astype(np.int16), 0)
        costs += _NO_PROTEIN * (traits.protein == len(sorts.proteins))
        costs += _NO_VEGETABLE * ~traits.vegetable
        return np.asarray(costs + _UNKNOWN_FOOD * index.unmatched, np.float32)


def _best_of_each(groups: NDArray[np.uint8], costs: NDArray[np.floating], most: int) -> Rows:
    """In order: the places of the `most` cheapest of each group."""
    members = (np.flatnonzero(groups == group) for group in np.flatnonzero(np.bincount(groups)))
    return np.sort(np.concatenate([m[np.argsort(costs[m], kind="stable")[:most]] for m in members]))
