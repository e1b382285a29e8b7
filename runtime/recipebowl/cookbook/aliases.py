"""A cook's own names for foods."""

from recipebowl.cookbook.store import Aliases, bindable
from recipebowl.errors import InputError
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable

MAX_NAME_LENGTH = 200


class AliasedReader(FoodReader):
    """A reader whose aliases can change while others hold it. The table's own names always win."""

    def __init__(self, table: FoodTable, aliases: Aliases = ()) -> None:
        super().__init__(table)
        self._plain = table
        self.aliases: Aliases = ()
        self.use(aliases)

    def use(self, aliases: Aliases) -> None:
        """Read with these aliases from now on."""
        if aliases != self.aliases:
            plain = self._plain
            keys = {
                words: plain.ids[food]
                for words, food in aliases
                if food in plain.ids and words not in plain.lexicon.index
            }
            super().__init__(FoodTable(plain.language, plain.rows, plain.lexicon.with_foods(keys)))
            self.aliases = aliases


def alias_key(table: FoodTable, name: str) -> str:
    """The look-up key of an alias."""
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH:
        raise InputError(f"An alias must be text of at most {MAX_NAME_LENGTH} characters.")
    return phrase_key(table.language, bindable(name))


def checked_alias(table: FoodTable, name: str, food: str) -> tuple[str, str]:
    """The look-up key of a new name, and the table's name for the food that it is to mean."""
    words = alias_key(table, name)
    target = table.lexicon.food(alias_key(table, food))
    if target is None:
        near = table.near(food)
        fix = f"Did you mean {' or '.join(near)}?" if near else "Name one food that is known."
        raise InputError(f"Unknown food {food!r}. {fix}")
    if words in table.lexicon.index:
        known = table.lexicon.food(words)
        meaning = "a word of ingredient lines" if known is None else table.names[known]
        raise InputError(f"{name!r} is already known, as {meaning}. Alias only unknown names.")
    alias = (words, table.names[target])
    usable = any(map(str.isalpha, words))
    if not usable or AliasedReader(table, (alias,)).read(name).needs != ((target,),):
        raise InputError(f"{name!r} cannot be a food's name. Leave out amounts and brackets.")
    return alias
