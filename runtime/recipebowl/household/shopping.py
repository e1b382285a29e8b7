"""The stored shopping list: recipes, the cook's own items, and ticks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from recipebowl.arguments import MAX_ENTRIES, Texts, entries
from recipebowl.cookbook.database import Database
from recipebowl.errors import InputError, RecipeNotFoundError
from recipebowl.household.context import Context
from recipebowl.household.items import Item, Planned
from recipebowl.household.listing import ItemRow, as_text, in_aisle_order, rows_for, typed_row
from recipebowl.household.pantry import Pantry
from recipebowl.household.settings import Setting, Stored
from recipebowl.index.entries import shown_title
from recipebowl.lines.factors import read_factor, usual_factor
from recipebowl.lines.results import Factor
from recipebowl.recipe import Recipe


class Shopping:
    """What to buy. The recipes' items follow the recipes and the pantry as they are."""

    def __init__(
        self,
        context: Callable[[], Context],
        database: Database | None,
        recipe: Callable[[str], Recipe],
        pantry: Pantry,
    ) -> None:
        self._context, self._recipe, self._pantry = context, recipe, pantry
        # For each recipe id, its title and its factor.
        self._setting = Setting(database, "shopping")
        # The text of each of the cook's own items.
        self._own = Setting(database, "shopping items")
        # For the name of each ticked item, its size when it was ticked.
        self._ticks = Setting(database, "shopping ticks")

    def add(self, recipe_id: str, factor: Factor | None = None, *, more: bool = False) -> None:
        """Put a recipe on the list.

        Args:
            recipe_id: Its id.
            factor: What to multiply its amounts by in all. Without it, the recipe counts once
                more than it did, at the household's size.
            more: Add `factor` to the one that the recipe has, and do not replace that.
        Example:
            rb.shopping.add("starter:shrimp-pad-thai", factor=2)
        """
        context = self._context()
        language = context.readers.bundle.table.language
        given = None if factor is None else read_factor(language, factor)
        recipe = self._recipe(recipe_id)
        times = given or usual_factor(language, recipe, context.profile.servings)

        def edit(stored: Stored) -> Stored:
            adds = recipe.id in stored and (more or factor is None)
            total = read_factor(language, times + Fraction(stored[recipe.id][1])) if adds else times
            return stored | {recipe.id: [recipe.title, str(total)]}

        self._setting.change(edit)

    def remove(self, recipe_id: str) -> None:
        """Take a recipe off the list, with the ticks of what only it needed.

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
        self._drop_stale_ticks()

    def add_item(self, items: Texts) -> None:
        """Put anything on the list, food or not. It is listed whatever the pantry holds.

        Args:
            items: The words for one item, or for each of several.
        Example:
            rb.shopping.add_item(["2 l milk", "bin bags"])
        """
        texts = [" ".join(text.split()) for text in entries(items, "items")]
        if not texts:
            raise InputError('Say what to put on the list, such as "bin bags".', "items")

        def edit(stored: Stored) -> Stored:
            stored |= {text: [] for text in texts}
            if len(stored) > MAX_ENTRIES:
                raise InputError(f"The list holds at most {MAX_ENTRIES} items of your own.")
            return stored

        self._own.change(edit)
        self._ticks.change(lambda ticks: _without(ticks, texts))

    def remove_item(self, name: str) -> None:
        """Take off the list an item that `add_item` put there.

        Args:
            name: Its words, or the food that it is.
        Example:
            rb.shopping.remove_item("bin bags")
        """
        names = [row.item.name for row in _named([r for r in self._rows() if r.item.own], name)]
        self._own.change(lambda stored: _without(stored, names))
        self._drop_stale_ticks()

    def tick(self, name: str, on: bool = True) -> None:
        """Tick an item as bought, or as checked. The tick lapses if more of it comes to be needed.

        Args:
            name: The item's name or text, or any name of its food.
            on: False takes the tick away.
        Example:
            rb.shopping.tick("milk")
        """
        sizes = {row.item.name: [repr(row.size)] for row in self._found(name)}
        self._ticks.change(lambda ticks: ticks | sizes if on else _without(ticks, list(sizes)))

    def put_away(self) -> tuple[str, ...]:
        """Move the ticked foods to the pantry, and take your own ticked items off the list.

        Returns:
            The names of the foods that were moved.
        Example:
            rb.shopping.put_away()
        """
        bought = [row for row in self._rows() if row.item.ticked and not row.covered]
        for row in bought:
            if row.foods and row.item.own:
                self._pantry.add(row.item.text)
            elif row.foods:
                self._pantry.add(row.foods, amount=next(iter(row.item.amounts), None))
        self._own.change(lambda stored: _without(stored, [row.item.name for row in bought]))
        self._drop_stale_ticks()
        return tuple(dict.fromkeys(food for row in bought for food in row.foods))

    def clear(self) -> None:
        """Take every recipe, item and tick off the list.

        Example:
            rb.shopping.clear()
        """
        for setting in (self._setting, self._own, self._ticks):
            setting.change(lambda _: {})

    @property
    def recipes(self) -> tuple[Planned, ...]:
        """The recipes on the list, in the order in which they were added."""
        return tuple(planned for planned, _ in self._planned())

    def items(self) -> tuple[Item, ...]:
        """Work out what to buy.

        Returns:
            The items, ticked or not, in aisle order.
        Example:
            rb.shopping.items()
        """
        return tuple(row.item for row in self._rows() if not row.covered)

    def to_check(self) -> tuple[Item, ...]:
        """Work out how much the recipes need of what is at hand.

        Returns:
            The pantry's foods that they use, and any staple of which they use much.
        Example:
            rb.shopping.to_check()
        """
        held = {item.name: item.amount for item in self._pantry.items}
        covered = (row.item for row in self._rows() if row.covered)
        return tuple(replace(item, at_home=held.get(item.name, "")) for item in covered)

    def text(self) -> str:
        """Write the list out.

        Returns:
            Plain text by aisle, then what to check, and any recipe that could not be counted.
        Example:
            rb.shopping.text()
        """
        gone = [f"- {each.title or each.id}" for each in self.recipes if not each.found]
        note = "\n".join(["Not counted, because the recipe is gone", *gone]) if gone else ""
        return "\n\n".join(filter(None, [as_text(self.items(), self.to_check()), note]))

    def _rows(self) -> list[ItemRow]:
        context, ticks = self._context(), self._ticks.decode(self._ticks.text())
        recipes = [(recipe, planned.factor) for planned, recipe in self._planned() if recipe]
        own = (typed_row(context, text) for text in self._own.decode(self._own.text()))
        return [
            replace(row, item=replace(row.item, ticked=_holds(ticks.get(row.item.name), row.size)))
            for row in in_aisle_order([*rows_for(context, recipes), *own])
        ]

    def _found(self, name: str) -> list[ItemRow]:
        """The rows that some words mean, the smallest first."""
        reader, rows = self._context().readers.foods, self._rows()
        reading = reader.read(str(name))
        foods = [reader.table.names[need[0]] for need in reading.needs if not reading.unread]
        return sorted(_named(rows, name, *foods[:1]), key=lambda row: row.size)

    def _drop_stale_ticks(self) -> None:
        if self._ticks.decode(self._ticks.text()):
            listed = {row.item.name for row in self._rows()}
            self._ticks.change(lambda ticks: {k: v for k, v in ticks.items() if k in listed})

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


def _holds(tick: list[str] | None, size: float) -> bool:
    """Whether a tick was made when at least this much was needed."""
    return any(float(then) >= size * 0.99 for then in tick or ())


def _without(stored: Stored, keys: list[str]) -> Stored:
    return {key: value for key, value in stored.items() if key not in keys}


def _named(rows: list[ItemRow], *names: str) -> list[ItemRow]:
    """The rows that the first name to match any stands for: by their words, or else their food."""
    for name in (" ".join(str(each).casefold().split()) for each in names):
        exact = [r for r in rows if name in (r.item.name.casefold(), r.item.text.casefold())]
        if found := exact or [row for row in rows if name in row.foods]:
            return found
    listed = ", ".join(row.item.name for row in rows[:40]) or "nothing"
    raise InputError(f"{str(names[0])[:60]!r} is not among these items: {listed}.", "name")
