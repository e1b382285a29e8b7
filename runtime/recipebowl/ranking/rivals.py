"""Which foods would repeat each other in a list of suggestions, and which make poor ones."""

from functools import cached_property

from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import data_sections, split_list


class Rivals:
    """A language's `suggestions.txt`, under the ids of one food table."""

    def __init__(self, table: FoodTable) -> None:
        self._table = table
        self._sections = data_sections(table.language.data("suggestions.txt"))
        self._roles: dict[int, list[set[int]]] = {}
        for role in map(self._foods, self._sections.get("roles", ())):
            for food in role:
                self._roles.setdefault(food, []).append(role)
        self._own_right = self._section("ingredients in their own right")
        self.ready_made = self._section("ready-made")
        self.no_ideas = self._section("no ideas")

    def _foods(self, line: str) -> set[int]:
        found: set[int] = set()
        for name in split_list(line):
            if (food := self._table.ids.get(name.removeprefix("-"))) is not None:
                change = found.difference_update if name[0] == "-" else found.update
                change((food, *self._table.descendants(food)))
        return found

    def _section(self, name: str) -> set[int]:
        return self._foods(",".join(self._sections.get(name, ())))

    def of(self, food: int) -> set[int]:
        """The foods that add little beside this one: the same role, or the same taste."""
        alike = {*self.products(food)} - self._own_right
        # A ready-made product never keeps out the fresh food that it tastes of.
        if food not in self._own_right and food not in self.ready_made:
            for source in self._sources(food):
                alike |= {*self._table.variants(source), *self.products(source)} - self._own_right
        return alike.union(*self._roles.get(food, ()))

    def products(self, food: int) -> list[int]:
        """What is made of this food and named after it, as strawberry jam is."""
        table = self._table
        kinds = (*table.variants(food), *table.ancestors(food))
        return [product for kind in kinds for product in self._products.get(kind, ())]

    def _sources(self, food: int) -> list[int]:
        # Stock holds onion too, but only a product that bears the name tastes mainly of it.
        row, names = self._table.rows[food], self._table.names
        name = row.name
        return [part for part in row.made_with + row.maybe_with if names[part] in name]

    @cached_property
    def _products(self) -> dict[int, list[int]]:
        made: dict[int, list[int]] = {}
        for food in range(len(self._table)):
            for part in self._sources(food):
                made.setdefault(part, []).append(food)
        return made
