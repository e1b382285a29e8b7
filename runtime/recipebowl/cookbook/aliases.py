"""A cook's own names for foods."""

from recipebowl.bundle.readers import with_aliases
from recipebowl.errors import InputError, UnknownNameError
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.index.words import bindable

MAX_NAME_LENGTH = 200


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
        raise UnknownNameError(f"Unknown food {food!r}. {fix}", food, near)
    if words in table.lexicon.index:
        known = table.lexicon.food(words)
        meaning = "a word of ingredient lines" if known is None else table.names[known]
        raise InputError(f"{name!r} is already known, as {meaning}. Alias only unknown names.")
    alias = (words, table.names[target])
    usable = any(map(str.isalpha, words))
    if not usable or FoodReader(with_aliases(table, (alias,))).read(name).needs != ((target,),):
        raise InputError(f"{name!r} cannot be a food's name. Leave out amounts and brackets.")
    return alias
