"""Adapting a recipe, and reporting what changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from recipebowl.bundle.bundle import Bundle
from recipebowl.errors import AdaptError, InputError
from recipebowl.foods.bowl import entries, only_food, read_bowl
from recipebowl.foods.check import check
from recipebowl.foods.restrictions import Restriction
from recipebowl.pairing.backing import backed
from recipebowl.pairing.harmony import mpmi, pmi
from recipebowl.pairing.swaps import LabelledSwap
from recipebowl.recipe import Recipe
from recipebowl.rewriting.adding import add_food
from recipebowl.rewriting.draft import Draft
from recipebowl.rewriting.fitting import fit
from recipebowl.rewriting.replacing import qualify, replace_food
from recipebowl.rewriting.stand_ins import counterpart, matching, stand_in, swaps_for

MAX_CHANGES = 20
MAX_RECIPE_LENGTH = 30_000

Part = Literal["title", "line", "step"]


@dataclass(frozen=True, slots=True)
class Change:
    """A title, line or step as it was and as it is. One of them is empty if it is new or gone."""

    part: Part
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Adaptation:
    """A rewritten recipe, and how well its foods go together before and after.

    `notes` holds what the cook should know about each swap; the recipe's own notes end with them.
    """

    recipe: Recipe
    changes: tuple[Change, ...]
    mpmi_before: float
    mpmi_after: float
    notes: tuple[str, ...]


def adapt(
    bundle: Bundle,
    recipe: Recipe,
    add: Sequence[str],
    replacements: Mapping[str, str] | None,
    restriction: Restriction,
) -> Adaptation:
    """Replace, then add, then fit the restriction. Raises `AdaptError` if any is not sound."""
    replacements = {} if replacements is None else replacements
    _check_request(recipe, add, replacements)
    first = draft = Draft(bundle, recipe)
    for old, new in replacements.items():
        draft = _replaced(draft, only_food(old, _foods(bundle, old)), new, restriction)
    for typed in add:
        draft = add_food(draft, only_food(typed, _allowed(bundle, typed, restriction)), typed)
    draft = fit(draft, restriction)
    changes = tuple(_changes(recipe, draft.recipe))
    notes = tuple(dict.fromkeys(note[0].upper() + note[1:] for note in draft.notes))
    if changes:
        written = "\n".join(filter(None, (recipe.notes, *notes)))
        recipe = replace(draft.recipe, id="", calories=None, notes=written)
    before, after = (mpmi(pmi(bundle, sorted(state.foods))) for state in (first, draft))
    return Adaptation(recipe, changes, before, after, notes)


def _check_request(recipe: Recipe, add: Sequence[str], replacements: Mapping[str, str]) -> None:
    if not isinstance(replacements, Mapping):
        raise InputError('`replace` takes a mapping of foods, such as {"pork": "beef"}.')
    if len(add) + len(replacements) > MAX_CHANGES:
        raise InputError(f"Too many changes at once. Ask for at most {MAX_CHANGES}.")
    if sum(map(len, (recipe.title, *recipe.ingredients, *recipe.steps))) > MAX_RECIPE_LENGTH:
        raise InputError(f"The recipe is over {MAX_RECIPE_LENGTH} characters. Adapt it in parts.")


def _foods(bundle: Bundle, text: str) -> tuple[int, ...]:
    bowl = read_bowl(bundle.reader, bundle.tags, entries([text], "replace"))
    if bowl.unknown:
        raise InputError(str(bowl.unknown[0]))
    return bowl.foods


def _allowed(bundle: Bundle, text: str, restriction: Restriction) -> tuple[int, ...]:
    foods = _foods(bundle, text)
    if findings := check(bundle.reader, restriction, text).findings:
        raise AdaptError(f"Cannot use {text}: {findings[0].reason}. Choose another food.")
    return foods


def _replaced(draft: Draft, asked: int, typed: str, restriction: Restriction) -> Draft:
    bundle, names = draft.bundle, draft.table.names
    foods = _allowed(bundle, typed, restriction)
    olds = matching(draft, asked)
    if not olds:
        has = ", ".join(names[food] for food in draft.foods) or "no known food"
        raise AdaptError(f"Cannot replace {names[asked]}: the recipe has none. It has {has}.")
    versions = [word for word in draft.knowledge.versions if word in typed.lower()]
    for old in olds:
        if foods[1:]:
            swaps = _mixes(draft, old, typed, foods)
            new = food = swaps[0].foods[0]
        else:
            new = only_food(typed, foods)
            food = counterpart(draft, old, asked, new)
            swaps = [swap for swap in swaps_for(draft, old) if swap.foods[0] == food]
            swaps.sort(key=lambda swap: not restriction.allows[list(swap.foods[1:])].all())
        if food != old:
            offered = backed(bundle, asked, restriction)[new]
            draft = replace_food(draft, old, stand_in(draft, old, food, swaps, offered))
        for word in (word for word in versions if word not in names[food]):
            draft = qualify(draft, food, word, everywhere=True)
    return draft


def _mixes(draft: Draft, old: int, typed: str, foods: tuple[int, ...]) -> list[LabelledSwap]:
    """The labelled swaps that use just these foods together: "milk + lemon juice"."""
    names = draft.table.names
    mixes = [swap for swap in swaps_for(draft, old) if swap.foods[1:]]
    if found := [swap for swap in mixes if set(swap.foods) == set(foods)]:
        return found
    known = "".join(f" or {' + '.join(names[f] for f in swap.foods)!r}" for swap in mixes[:2])
    raise InputError(
        f"{typed!r} is not a known mix for {names[old]}, so its amounts cannot be worked out. "
        f"Name one food{known}."
    )


def _changes(before: Recipe, after: Recipe) -> Iterator[Change]:
    if before.title != after.title:
        yield Change("title", before.title, after.title)
    parts: dict[Part, tuple[Sequence[str], Sequence[str]]] = {
        "line": (before.ingredients, after.ingredients),
        "step": (before.steps, after.steps),
    }
    for part, (old, new) in parts.items():
        for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if tag != "equal":
                yield from (Change(part, *pair) for pair in _paired(old[i:j], new[k:m]))


def _paired(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each old text with the new one most like it, in order. A text left over is paired with ""."""
    rest = list(new)
    for at, was in enumerate(old):
        spare = max(len(rest) - len(old) + at, 0)
        likeness = [len(set(was.split()) & set(now.split())) for now in rest[: spare + 1]]
        for _ in range(likeness.index(max(likeness)) if likeness else 0):
            yield "", rest.pop(0)
        yield was, rest.pop(0) if rest else ""
    yield from (("", now) for now in rest)
