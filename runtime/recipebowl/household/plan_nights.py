"""The nights of a plan, and what each one's recipe takes from the pantry and the shop."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Literal, NamedTuple

from recipebowl.household.plan_request import Situation
from recipebowl.ranking.dinners import get_dinners
from recipebowl.ranking.line_status import unmet
from recipebowl.recipe import Recipe

LEFTOVERS_KEEP = 3
"""Days. FoodKeeper gives a cooked dish three or four."""


class Night(NamedTuple):
    """What is stored for a day. A night of leftovers has no recipe of its own."""

    id: str
    title: str
    kind: Literal["", "pinned", "leftovers"] = ""


Nights = dict[date, Night]
LEFTOVERS = Night("", "", "leftovers")


def cooked_for(nights: Mapping[date, Night], day: date) -> date | None:
    """The day whose meal is finished on `day`: the last one cooked, if it still keeps."""
    before = (day - timedelta(back) for back in range(1, LEFTOVERS_KEEP + 1))
    return next((each for each in before if nights.get(each, LEFTOVERS) != LEFTOVERS), None)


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
    bought_as = get_dinners(readers.bundle).bought_as
    lines = [line for line in map(readers.foods.read, recipe.ingredients) if not line.optional]
    used = (food for line in lines for need in line.needs for food in need if not costs[food])
    allows = situation.restriction.allows
    bought = (
        int(bought_as[next((food for food in need if allows[food]), need[0])])
        for line in lines
        for need in unmet(line, costs)
    )
    unknown = (line.name for line in lines if line.name and not line.needs)
    return Foods(list(dict.fromkeys(used)), list(dict.fromkeys(bought)), list(unknown))
