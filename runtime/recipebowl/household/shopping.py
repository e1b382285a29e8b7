"""The shopping list: what some recipes need that is not at hand."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import groupby

from recipebowl.cookbook.database import Database
from recipebowl.errors import RecipeNotFoundError
from recipebowl.foods.reader import LONGEST_LINE
from recipebowl.foods.table import FoodTable
from recipebowl.household.context import Context
from recipebowl.household.items import Chosen, Item, Planned
from recipebowl.household.settings import Setting, Stored
from recipebowl.index.entries import shown_title
from recipebowl.lines.factors import read_factor
from recipebowl.lines.portions import Portion, portions_of
from recipebowl.lines.results import Factor
from recipebowl.lines.scaling import scale_line
from recipebowl.lines.sums import add_up
from recipebowl.ranking.line_status import unmet
from recipebowl.recipe import Recipe
from recipebowl.text.language import Language
from recipebowl.text.spelling import inflect

AISLES = (
    *("produce", "bakery", "meat", "seafood", "dairy", "dry goods", "canned", "international"),
    *("condiments", "spices", "baking", "snacks", "drinks", "alcohol", "frozen", "other"),
)
"""In the order of a walk through a shop. Lines that name no known food are under "other"."""


def with_factors(
    language: Language, recipes: Chosen, find: Callable[[Recipe | str], Recipe]
) -> Iterator[tuple[Recipe, Fraction]]:
    """Recipes or ids, each alone or in a pair with its factor, as recipes with exact factors."""
    if isinstance(recipes, Mapping):
        recipes = recipes.items()
    elif isinstance(recipes, str) or not isinstance(recipes, Iterable):
        recipes = [recipes]
    for chosen in recipes:
        recipe, factor = chosen if isinstance(chosen, tuple) and len(chosen) == 2 else (chosen, 1)
        yield find(recipe), read_factor(language, factor)


def shopping_list(context: Context, recipes: Iterable[tuple[Recipe, Fraction]]) -> tuple[Item, ...]:
    """The items for some recipes, each times its factor, by aisle and then by name."""
    parser, restriction, costs = (
        context.readers.parser,
        context.restriction(),
        context.at_hand.costs,
    )
    wanted: dict[int, list[tuple[Portion, Fraction]]] = {}
    items = []
    for line, factor in _factor_of_each_line(recipes).items():
        reading = parser.reader.read(line)
        if reading.optional:
            continue
        if reading.name and not reading.needs:
            text = line if len(line) > LONGEST_LINE else scale_line(parser, line, factor)
            items.append(Item(text, (), "other", text, "not checked" if restriction else ""))
        foods = [
            next((food for food in need if restriction.allows[food]), need[0])
            for need in unmet(reading, costs)
        ]
        for portion in portions_of(parser, line, foods):
            wanted.setdefault(portion.food, []).append((portion, factor))
    for food, portions in wanted.items():
        warning = "" if restriction.allows[food] else "may hold something avoided"
        items.append(_item(parser.reader.table, food, portions, warning))
    return tuple(sorted(items, key=lambda item: (AISLES.index(item.aisle), item.name)))


def _factor_of_each_line(recipes: Iterable[tuple[Recipe, Fraction]]) -> dict[str, Fraction]:
    lines: dict[str, Fraction] = {}
    for recipe, factor in recipes:
        for line in map(str.strip, recipe.ingredients):
            lines[line] = lines.get(line, Fraction(0)) + factor
    return lines


def _item(
    table: FoodTable, food: int, portions: list[tuple[Portion, Fraction]], warning: str
) -> Item:
    """One food's portions, each times its factor, as one thing to buy."""
    name, aisle, language = table.names[food], table.rows[food].aisle, table.language
    plural = any(portion.plural for portion, _ in portions)
    sums = add_up(part.times(factor) for portion, factor in portions for part in portion.parts)
    # A plain count decides the name's number. Otherwise the name is as the recipes have it.
    amounts = {said: plural if total.unit else total.most > 1 for total, said in sums}
    if amounts and not all(portion.parts for portion, _ in portions):
        amounts["some"] = plural
    text = " + ".join(
        language.grammar.line(amount, inflect(language, name, True) if many else name)
        for amount, many in (amounts or {"": plural}).items()
    )
    return Item(name, tuple(amounts), aisle if aisle in AISLES else "other", text, warning)


def _as_text(items: Iterable[Item]) -> str:
    """The list as plain text, with a heading for each aisle."""

    def block(aisle: str, group: Iterable[Item]) -> Iterator[str]:
        yield aisle.capitalize()
        for item in group:
            yield f"- {' '.join(item.text.split())}" + (f" ({item.warning})" * bool(item.warning))

    aisles = groupby(items, lambda item: item.aisle)
    return "\n\n".join("\n".join(block(aisle, group)) for aisle, group in aisles)


class Shopping:
    """The recipes chosen for shopping. The items follow the recipes and the pantry as they are."""

    def __init__(
        self,
        context: Callable[[], Context],
        database: Database | None,
        recipe: Callable[[str], Recipe],
    ) -> None:
        self._context, self._recipe = context, recipe
        # For each recipe id, its title and its factor.
        self._setting = Setting(database, "shopping")

    def add(self, recipe_id: str, factor: Factor = 1) -> None:
        """Put a recipe on the list. If it is there already, this sets its factor.

        Args:
            recipe_id: Its id.
            factor: What to multiply its amounts by.
        Example:
            rb.shopping.add("starter:shrimp-pad-thai", factor=2)
        """
        language = self._context().readers.bundle.table.language
        times, recipe = read_factor(language, factor), self._recipe(recipe_id)
        self._setting.change(lambda stored: stored | {recipe.id: [recipe.title, str(times)]})

    def remove(self, recipe_id: str) -> None:
        """Take a recipe off the list.

        Args:
            recipe_id: Its id.
        Example:
            rb.shopping.remove("starter:shrimp-pad-thai")
        """

        def without(stored: Stored) -> Stored:
            if stored.pop(str(recipe_id), None) is None:
                message = f"{recipe_id!r} is not on the list. `rb shop` shows the ids."
                raise RecipeNotFoundError(message, str(recipe_id))
            return stored

        self._setting.change(without)

    def clear(self) -> None:
        """Take every recipe off the list.

        Example:
            rb.shopping.clear()
        """
        self._setting.change(lambda _: {})

    @property
    def recipes(self) -> tuple[Planned, ...]:
        """The recipes on the list, in the order in which they were added."""
        return tuple(planned for planned, _ in self._planned())

    def items(self) -> tuple[Item, ...]:
        """Work out what to buy.

        Returns:
            The items, in aisle order.
        Example:
            rb.shopping.items()
        """
        recipes = [(recipe, planned.factor) for planned, recipe in self._planned() if recipe]
        return shopping_list(self._context(), recipes)

    def text(self) -> str:
        """Write the list out.

        Returns:
            Plain text by aisle, which names any recipe that could not be counted.
        Example:
            rb.shopping.text()
        """
        gone = [f"- {each.title or each.id}" for each in self.recipes if not each.found]
        note = "\n".join(["Not counted, because the recipe is gone", *gone]) if gone else ""
        return "\n\n".join(filter(None, [_as_text(self.items()), note]))

    def _planned(self) -> Iterator[tuple[Planned, Recipe | None]]:
        readers = self._context().readers
        for recipe_id, (title, factor) in self._setting.decode(self._setting.text()).items():
            try:
                recipe = self._recipe(recipe_id)
            except RecipeNotFoundError:
                yield Planned(recipe_id, title, Fraction(factor), False), None
            else:
                shown = shown_title(readers.bundle, readers.foods, recipe)
                yield Planned(recipe_id, shown, Fraction(factor), True), recipe
