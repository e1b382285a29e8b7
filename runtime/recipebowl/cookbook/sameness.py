"""Whether two recipes are plainly one dish. In doubt they are not, and both are kept."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from recipebowl.foods.lexicon import phrase_key
from recipebowl.index.words import TITLES, title_name
from recipebowl.recipe import Recipe

_SLIPS = 4  # letters that a mended title may lose and gain, in all


def likeness(old: Recipe, new: Recipe) -> float:
    """The share of lines and steps that two recipes have in common."""
    one, other = ({*each.ingredients, *each.steps} for each in (old, new))
    return len(one & other) / max(len(one), len(other), 1)


def same_dish(old: Recipe, new: Recipe, *, same_place: bool) -> bool:
    """`same_place` says that they share an id or a file, so that a title is evidence enough."""
    share = likeness(old, new)
    if title_name(old.title) == title_name(new.title):
        return (bool(new.title) or share >= 1 / 2) if same_place else share > 1 / 2
    before, after = _words(old.title), _words(new.title)
    if not same_place or _names_other_food(old, new) or _names_other_food(new, old):
        return False
    if _is_slip(" ".join(before), " ".join(after)):
        return share >= 1 / 2
    reworded = set(before) <= set(after) or set(after) <= set(before)
    return share == 1 or (reworded and share > 3 / 4)


def marks(recipe: Recipe) -> Iterator[int]:
    """Numbers of which two versions of a dish share at least one, for finding candidates."""
    lines = recipe.ingredients
    yield title_name(recipe.title)
    yield from map(hash, filter(None, (lines, recipe.steps, lines[:1], lines[-1:])))


def _words(text: str) -> list[str]:
    return phrase_key(TITLES, text).split()


def _names_other_food(one: Recipe, other: Recipe) -> bool:
    """Whether a word of one title is in its own lines alone: "Beef stew" is not "Beet stew"."""
    own, theirs = (set(_words(" ".join(each.ingredients))) for each in (one, other))
    return not (set(_words(one.title)) - set(_words(other.title))).isdisjoint(own - theirs)


def _is_slip(old: str, new: str) -> bool:
    """Whether two titles differ by a few letters. A different number is another recipe."""
    if [*filter(str.isdigit, old)] != [*filter(str.isdigit, new)]:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, old, new).get_matching_blocks())
    return len(old) + len(new) - 2 * shared <= min(_SLIPS, shared)
