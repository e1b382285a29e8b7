"""Names the free-from versions that shops sell: gluten-free bread, or dairy-free chocolate."""

from functools import cache

from recipebowl.foods.check import check
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.text.data_files import data_sections, split_list
from recipebowl.text.language import Language


def allowed_name(reader: FoodReader, food: int, restriction: Restriction) -> str | None:
    """The food's name if it is allowed, or "gluten-free tamari" if only some brands are not."""
    table = reader.table
    if restriction.allows[food]:
        return table.names[food]
    if restriction.surely_rules_out(table, food):
        return None
    return _passing(reader, food, restriction, list(_versions(table.language)))


def own_version(reader: FoodReader, food: int, restriction: Restriction) -> str | None:
    """The name of a version of a ruled-out food that is allowed, if shops sell one."""
    table = reader.table
    if restriction.allows[food]:
        return None
    kinds = {table.names[kind] for kind in (food, *table.ancestors(food))}
    words = [word for word, sold in _versions(table.language).items() if kinds & sold]
    return allowed_name(reader, food, restriction) or _passing(reader, food, restriction, words)


def _passing(
    reader: FoodReader, food: int, restriction: Restriction, words: list[str]
) -> str | None:
    """The food's name after the first word with which it passes the check. A diet's own leads."""
    name = reader.table.names[food]
    for word in sorted(words, key=lambda word: word not in restriction.labels):
        text = f"{word} {name}".replace("vegan vegetarian", "vegan")
        if not check(reader, restriction, [text]).findings:
            return text
    return None


@cache
def _versions(language: Language) -> dict[str, set[str]]:
    """For each word such as "gluten-free", the foods that are sold so."""
    lines = data_sections(language.data("rewriting.txt")).get("versions", [])
    rows = (line.partition("=") for line in lines)
    return {word: set(split_list(sold)) for words, _, sold in rows for word in split_list(words)}
