"""Everything that turns text into foods, for one set of a cook's own names."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.bowl import BowlReader
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable

if TYPE_CHECKING:
    from recipebowl.lines.parser import LineParser

Aliases = tuple[tuple[str, str], ...]
"""Pairs of a look-up key and the name of the food that it means."""


def with_aliases(table: FoodTable, aliases: Aliases) -> FoodTable:
    """A table that also knows a cook's own names.

    A name that a release has since given to another food means both, so that neither what the cook
    taught nor the table's allergens are lost.
    """
    lexicon = table.lexicon
    taught = {words: table.ids[food] for words, food in aliases if food in table.ids}
    if not taught:
        return table
    both = {
        words: [table.names[food], table.names[known]]
        for words, food in taught.items()
        if (known := lexicon.food(words)) not in (None, food) and known is not None
    }
    lists = lexicon.lists | {"readings": lexicon.lists["readings"] | both}
    return FoodTable(table.language, table.rows, replace(lexicon, lists=lists).with_foods(taught))


class Readers:
    """A bundle's readers. They never change: new aliases get new readers."""

    def __init__(self, bundle: Bundle, aliases: Aliases = ()) -> None:
        self.bundle, self.aliases = bundle, aliases
        self.foods = FoodReader(with_aliases(bundle.table, aliases))
        self.bowls = BowlReader(self.foods, bundle.tags)
        self._restriction = lru_cache(maxsize=256)(partial(Restriction.of, self.foods))

    def restriction(self, avoid: Sequence[str] = (), diet: Sequence[str] = ()) -> Restriction:
        """What some things to avoid and some diets keep off the table."""
        return self._restriction(tuple(avoid), tuple(diet))

    @cached_property
    def parser(self) -> "LineParser":
        """The ingredient-line parser."""
        from recipebowl.lines.parser import LineParser

        return LineParser(self.bundle.tagger, self.foods)
