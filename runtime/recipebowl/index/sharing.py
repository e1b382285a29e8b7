"""What is left of a recipe when it goes into a bundle, which is made to be shared."""

from collections.abc import Iterator
from dataclasses import replace

from recipebowl.foods.check import Evidence, evidence
from recipebowl.foods.clues import Said, clues
from recipebowl.foods.further import Further
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.recipe import Recipe

_LEAD = "Its cook's notes mention"
_WITHHELD = "unlisted ingredient (see the cook's notes)"


def shareable(reader: FoodReader, recipe: Recipe) -> Recipe:
    """The recipe without its notes, rating, favourite mark and file's name.

    The foods that the notes added stay, by name, so that any release's check finds them again.
    """
    addresses = {name: _web_only(getattr(recipe, name)) for name in ("source", "url")}
    bare = replace(recipe, notes="", rating=None, favourite=False, **addresses)  # type: ignore[arg-type]
    if not recipe.notes.strip():
        return bare
    before = [(text, said) for text, said, _ in clues(reader, bare)]
    added = [said for text, said, _ in clues(reader, recipe) if said and (text, said) not in before]
    wanted = _evidence(reader, recipe)
    for notes in _wordings(reader.table, added):
        found = _evidence(reader, shared := replace(bare, notes=notes))
        if found | wanted == found:
            return shared
    # No wording carries all that the notes did, so the check must say that it cannot tell.
    return replace(shared, ingredients=(*shared.ingredients, _WITHHELD))


def _wordings(table: FoodTable, added: list[Said]) -> Iterator[str]:
    """Lists made only of the table's own words: the foods' names, and then the names used."""
    names = [_claim(table, said) + table.names[said.food] for said in added]
    used = [said.words for said in added if not isinstance(said, Further)]
    for each in (names, names + used):
        yield f"{_LEAD}: the {', the '.join(dict.fromkeys(each))}." if each else ""


def _claim(table: FoodTable, said: Said) -> str:
    """A word, such as "vegan", that takes from a food what the notes took from it."""
    if isinstance(said, Further) or not said.lifted:
        return ""
    lifts = table.lexicon.lifts.items()
    return next((f"{word} " for word, claim in lifts if claim == (said.lifted, said.brings)), "")


def _evidence(reader: FoodReader, recipe: Recipe) -> Evidence:
    return evidence(reader, recipe.title, recipe.ingredients, recipe.steps, None, recipe.notes)


def _web_only(address: str) -> str:
    return address if address.startswith(("http://", "https://")) else ""
