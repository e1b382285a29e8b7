"""From the stored pantry dates and taste to what ranking leans on."""

from collections.abc import Iterable

from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.table import FoodTable
from recipebowl.household.settings import Stored
from recipebowl.household.stock import PantryItem
from recipebowl.ranking.at_hand import Forms
from recipebowl.ranking.leanings import GOES_SOON, Going, Leanings

FAVOURITES, NOT_FAVOURITES = "favourites", "not favourites"
LESS_FOODS, LESS_RECIPES = "less of foods", "less of recipes"

_A_DAY_MORE, _A_GUESS = 0.85, 0.7  # what is left of a food's points


def stored_food(table: FoodTable, name: str) -> int | None:
    """The food with a stored name, which another model's table may have as an alias."""
    if name in table.ids:
        return table.ids[name]
    return table.lexicon.food(phrase_key(table.language, name))


def leanings_of(table: FoodTable, stored: Stored, items: Iterable[PantryItem]) -> Leanings:
    """A food that is past its date raises nothing."""
    soon = []
    for item in items:
        if item.soon and (food := stored_food(table, item.name)) is not None:
            points = GOES_SOON * _A_DAY_MORE ** (item.days_left or 0) * _A_GUESS**item.guessed
            soon.append(Going(food, tuple(Forms.of(table, food).same), points))
    disliked = (stored_food(table, name) for name in stored.get(LESS_FOODS, ()))
    return Leanings(
        tuple(sorted(soon, key=lambda going: -going.points)),
        frozenset(stored.get(FAVOURITES, ())),
        frozenset(stored.get(NOT_FAVOURITES, ())),
        tuple((food, *table.descendants(food)) for food in disliked if food is not None),
        frozenset(stored.get(LESS_RECIPES, ())),
    )
