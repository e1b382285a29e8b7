"""Foods and recipes, from the words that a shell hands over."""

import sys
from collections.abc import Sequence

from recipebowl import Recipe, RecipeBowl
from recipebowl.cli.console import show
from recipebowl.errors import InputError
from recipebowl.foods.lexicon import phrase_key

_LONGEST_NAME = 4
_OFFERS = 3
_NAMESAKES = 20


def foods_named(rb: RecipeBowl, words: Sequence[str]) -> list[str]:
    """One entry a food, though the cook left out the quotes.

    Commas decide, if there are any. Otherwise words are joined when they make a name and one of
    them is no food alone ("red onion"). Where each is a food too ("olive oil"), a note says so.
    """
    if any(word.endswith(",") for word in words[:-1]):
        return _between_commas(words)
    foods, at = [], 0
    while at < len(words):
        runs = (words[at:end] for end in range(min(at + _LONGEST_NAME, len(words)), at + 1, -1))
        run = next((run for run in runs if _is_split_name(rb, run)), words[at : at + 1])
        if len(run) > 1 and all(_is_food(rb, word) for word in run):
            apart, whole = " and ".join(run), " ".join(run)
            show(f'Read as separate foods: {apart}. For one food, write "{whole}".', sys.stderr)
            run = run[:1]
        foods.append(" ".join(run))
        at += len(run)
    return foods


def food_named(rb: RecipeBowl, words: Sequence[str]) -> str:
    """The one food that some words name."""
    name = " ".join(words)
    if len(words) > 1 and not _is_food(rb, name):
        raise InputError(f"{name!r} is not the name of one food. Give one at a time.")
    return name


def recipe_named(rb: RecipeBowl, text: str) -> Recipe:
    """The recipe with this id, or else the only one with this title."""
    from recipebowl.cookbook.store import title_name

    try:
        return rb.recipe(text)
    except InputError:
        found = rb.cookbook.search(text, _NAMESAKES)
    name = title_name(text)
    same = [
        each
        for each in found
        if name in (title_name(each.title), title_name(each.id.removeprefix("starter:")))
    ]
    if len(same) == 1:
        return rb.recipe(same[0].id)
    offers = [f"{each.title} [{each.id}]" for each in same or found[:_OFFERS]]
    if same:
        raise InputError(f"Several recipes are called {text!r}. Give an id: {', '.join(offers)}")
    fix = f"Did you mean {' or '.join(offers)}?" if offers else "Find one with `rb search`."
    raise InputError(f"No recipe has the id or title {text!r}. {fix}")


def _between_commas(words: Sequence[str]) -> list[str]:
    foods: list[str] = []
    joins = False
    for word in words:
        apart = not joins or " " in word
        foods.append(word if apart else f"{foods.pop()} {word}")
        joins = " " not in word and not word.endswith(",")
    return [food.rstrip(", ") for food in foods]


def _is_split_name(rb: RecipeBowl, words: Sequence[str]) -> bool:
    return not any(" " in word for word in words) and _is_food(rb, " ".join(words))


def _is_food(rb: RecipeBowl, name: str) -> bool:
    table = rb.bundle.reader.table
    return table.lexicon.food(phrase_key(table.language, name)) is not None
