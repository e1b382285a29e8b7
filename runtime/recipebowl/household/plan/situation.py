"""What a request for a plan means for one household on one day."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

import numpy as np

from recipebowl.errors import PlanError
from recipebowl.foods.table import FoodTable
from recipebowl.household.context import Context
from recipebowl.household.leaning import stored_food
from recipebowl.household.plan.request import Request
from recipebowl.household.stock import PantryItem
from recipebowl.index.collection import Collection
from recipebowl.index.filters import Filters, Flags
from recipebowl.index.shelf import Shelf
from recipebowl.lines.portions import portions_of
from recipebowl.ranking.at_hand import AtHand, Forms
from recipebowl.ranking.cookable import with_ingredients
from recipebowl.ranking.dinners import get_dinners
from recipebowl.ranking.line_status import to_buy
from recipebowl.recipe import Recipe

_DINNER = "main dish"
_WRITTEN = 2  # it has both a title and steps


class Due(NamedTuple):
    """A food at hand that has to be used `by` a day. One that was `asked` for comes first."""

    food: int
    forms: frozenset[int]
    by: date
    dated: bool
    """The day is from the pantry. Otherwise it only says "early"."""
    stated: bool
    """It is the food's own date, and not a guess."""
    asked: bool


class Situation:
    """A request, with the household's pantry and limits."""

    def __init__(
        self, context: Context, request: Request, today: date, pantry: Sequence[PantryItem]
    ) -> None:
        self.context, self.request, self.today, self.pantry = context, request, today, pantry
        self.table = context.readers.bundle.table
        self.bowl = context.readers.bowls.read(request.use_first).whole()
        self.restriction = context.restriction(request.avoid, request.diet, self.bowl)
        self.servings = request.servings or context.profile.servings

    @cached_property
    def at_hand(self) -> AtHand:
        """The pantry, and the foods to use first."""
        held = self.context.at_hand
        staples = np.flatnonzero(held.staples).tolist()
        return AtHand.of(self.table, staples, sorted({*held.pantry, *self.bowl.foods}))

    def left_on(self, day: date, before: Iterable[Recipe]) -> AtHand:
        """What is at hand on a day: not what has gone off, nor what the meals `before` use up."""
        eaten = {food for recipe in before for food in foods_of(self, recipe).used}
        run_out = get_dinners(self.context.readers.bundle).run_out.intersection(self.at_hand.pantry)
        gone = {food for food in run_out if not eaten.isdisjoint(self.table.meets(food))}
        gone |= {due.food for due in self.due(day) if due.by < day}
        gone -= set(self.bowl.foods)
        if not gone:
            return self.at_hand
        staples = np.flatnonzero(self.at_hand.staples).tolist()
        return AtHand.of(self.table, staples, [f for f in self.at_hand.pantry if f not in gone])

    @cached_property
    def collection(self) -> Collection:
        """The recipes behind the request's filters."""
        asked = self.request
        course = asked.course or _DINNER
        return self.context.collection(
            asked.avoid, asked.diet, asked.max_minutes, course, self.bowl, asked.nutrients
        )

    def due(self, start: date) -> list[Due]:
        """The foods with a day, earliest first. One to use first is due when the plan starts."""
        days = {food: (start + timedelta(1), False, False) for food in self.bowl.foods}
        for item in self.pantry:
            food = stored_food(self.table, item.name)
            if food is None or item.use_by is None:
                continue
            if food not in days or not item.guessed or start <= item.use_by <= days[food][0]:
                days[food] = item.use_by, True, not item.guessed
        found = (
            Due(food, frozenset(Forms.of(self.table, food).same), *day, food in self.bowl.foods)
            for food, day in days.items()
        )
        return sorted(found, key=lambda each: (each.by, each.food))

    def dinners(self, count: int, without: set[str]) -> list[tuple[Shelf, Flags]]:
        """The recipes that keep every limit, or PlanError if there are fewer than `count`.

        One that does not say how many it serves cannot be scaled. It is offered only if it is a
        favourite, or if the others are too few.
        """
        offered = _dinners(self.collection, without)
        if _count(offered) < count:
            raise self._obstacle(count, without)
        scalable = self._scalable(offered)
        return scalable if _count(scalable) >= count else offered

    def unscalable(self) -> int:
        """How many of the cook's own dinners are passed over for not saying how many they serve."""
        if self.servings is None or not any(shelf.own for shelf in self.context.shelves):
            return 0
        own = [(shelf, rows) for shelf, rows in _dinners(self.collection, set()) if shelf.own]
        return _count(own) - _count(self._scalable(own))

    def _scalable(self, dinners: list[tuple[Shelf, Flags]]) -> list[tuple[Shelf, Flags]]:
        if self.servings is None:
            return dinners
        liked = self.context.at_hand.leanings.liked
        return [
            (s, rows & (s.index.having([s.space.serves]) | liked(s.index, s.space)))
            for s, rows in dinners
        ]

    def _obstacle(self, count: int, without: set[str]) -> PlanError:
        """Names a limit without which there would be enough. An allergy comes last."""
        shelves, filters = self.collection.shelves, self.collection.filters
        fitting = _count(_dinners(self.collection, without))
        needed = f"{count} {'more ' * bool(without)}dinner{'s' * (count > 1)}"
        start = f"Cannot plan {needed}: {f'only {fitting}' if fitting else 'none'} can be found."
        freed = [
            (_count(_dinners(Collection(shelves, lifted), without)), limit, text)
            for limit, text, lifted in self._liftings()
            if lifted != filters
        ]
        for enough, limit, text in freed:
            if enough >= count:
                message = f"{start} {text} stands in the way: without it there are {enough:,}."
                return PlanError(message, limit)
        unlimited = Collection(shelves, Filters(self.context.readers.restriction()))
        if _count(_dinners(unlimited, without)) >= count:
            limits = "; ".join(text.lower() for _, _, text in freed)
            return PlanError(f"{start} These stand in the way together: {limits}.", freed[0][1])
        fix = "Plan fewer days, or add recipes."
        return PlanError(f"{start} Too few recipes have a title and steps. {fix}", "days")

    def _liftings(self) -> Iterator[tuple[str, str, Filters]]:
        """Each limit's argument, its words, and the filters without it, easiest first."""
        filters, readers = self.collection.filters, self.context.readers
        minutes = f"The limit of {filters.max_minutes or 0:g} minutes"
        yield "max_minutes", minutes, replace(filters, max_minutes=None)
        for limit in filters.nutrients:
            others = tuple(each for each in filters.nutrients if each != limit)
            yield "nutrients", f"The limit of {limit}", replace(filters, nutrients=others)
        profile, asked = self.context.profile, self.request
        avoid = (*profile.avoid, *asked.avoid, *self.bowl.avoid)
        diet = (*profile.diet, *asked.diet, *self.bowl.diet)
        for name in dict.fromkeys(diet):
            rest = readers.restriction(avoid, [each for each in diet if each != name])
            yield "diet", f"The {name} diet", replace(filters, restriction=rest)
        for name in dict.fromkeys(avoid):
            rest = readers.restriction([each for each in avoid if each != name], diet)
            yield "avoid", f"Avoiding {name}", replace(filters, restriction=rest)
        course = f"The course {asked.course or _DINNER!r}"
        yield "course", course, replace(filters, course=None)


class Foods(NamedTuple):
    """A recipe's foods, in the order of its lines."""

    used: list[int]
    """Those at hand."""
    bought: list[int]
    unknown: list[str]
    """What the lines that name no known food ask for."""


def foods_of(situation: Situation, recipe: Recipe) -> Foods:
    """By the same rule as ranking and the shopping list."""
    readers, costs = situation.context.readers, situation.at_hand.costs
    read = {text: readers.foods.read(text) for text in map(str.strip, recipe.ingredients)}
    needed = {text: line for text, line in read.items() if not line.optional}
    lines = needed.values()
    used = (food for line in lines for need in line.needs for food in need if not costs[food])
    bought: list[int] = []
    for text, line in needed.items():
        lacking = to_buy(line, costs, situation.restriction)
        bought += (portion.food for portion in portions_of(readers.parser, text, lacking))
    unknown = (line.name for line in lines if line.name and not line.needs)
    in_the_basket = (_as_sold(situation.table, food) for food in bought)
    return Foods(list(dict.fromkeys(used)), list(dict.fromkeys(in_the_basket)), list(unknown))


def _as_sold(table: FoodTable, food: int) -> int:
    """Lemon juice and lemon zest are one lemon."""
    source = (*table.rows[food].made_from, food)[0]
    return source if table.rows[source].aisle == table.rows[food].aisle == "produce" else food


def _dinners(collection: Collection, without: set[str]) -> list[tuple[Shelf, Flags]]:
    found = []
    for shelf, offered in collection.offered():
        rows = with_ingredients(shelf.index, offered) & (shelf.index.written == _WRITTEN)
        rows[shelf.index.rows_of(without)] = False
        found.append((shelf, rows))
    return found


def _count(dinners: list[tuple[Shelf, Flags]]) -> int:
    return sum(int(np.count_nonzero(rows)) for _, rows in dinners)
