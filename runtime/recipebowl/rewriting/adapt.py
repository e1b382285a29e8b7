"""Adapting a recipe, and reporting what changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from recipebowl.bundle.readers import Readers
from recipebowl.errors import AdaptError, InputError
from recipebowl.foods.bowl import only_food
from recipebowl.foods.check import check
from recipebowl.foods.restrictions import Restriction
from recipebowl.pairing.backing import backed
from recipebowl.pairing.harmony import mpmi, pmi
from recipebowl.pairing.swaps import LabelledSwap
from recipebowl.recipe import Recipe
from recipebowl.results import Adaptation, Change, ChangedPart
from recipebowl.rewriting.adding import add_food
from recipebowl.rewriting.draft import RewriteDraft
from recipebowl.rewriting.fitting import fit
from recipebowl.rewriting.replacing import as_typed, replace_food
from recipebowl.rewriting.safety import made_safe
from recipebowl.rewriting.stand_ins import counterpart, matching, stand_in, swaps_for

MAX_CHANGES = 20
MAX_RECIPE_LENGTH = 30_000


def adapt(
    readers: Readers,
    recipe: Recipe,
    add: Sequence[str],
    replacements: Mapping[str, str] | None,
    restriction: Restriction,
) -> Adaptation:
    """Replace, add, fit the restriction, and read the result for safety.

    Raises `AdaptError` if any of these is not sound.
    """
    replacements = {} if replacements is None else replacements
    _check_request(recipe, add, replacements)
    first = draft = RewriteDraft(readers.parser, recipe)
    bundle, reader = readers.bundle, readers.foods
    request = _Request(readers, restriction)
    for old, new in replacements.items():
        draft = _replaced(draft, request, only_food(old, request.foods(old)), new)
    for typed in add:
        draft = add_food(draft, only_food(typed, request.allowed(typed)), typed)
    draft = made_safe(first, fit(draft, restriction))
    draft = fit(draft, restriction)  # what the gate wrote must pass the check too
    changes = tuple(_changes(recipe, draft.recipe))
    if changes:
        recipe = replace(draft.recipe, id="", calories=None, nutrition="")
        for note in _sentences(note.kept for note in draft.notes if note.kept):
            noted = replace(recipe, notes=f"{recipe.notes}\n{note}".strip())
            recipe = recipe if check(reader, restriction, noted).findings else noted
    before, after = (mpmi(pmi(bundle, sorted(state.foods))) for state in (first, draft))
    told = _sentences(note.told for note in draft.notes)
    return Adaptation(recipe, changes, before, after, told, restriction.labels, restriction.read_as)


def _sentences(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text[0].upper() + text[1:] for text in texts))


def _check_request(recipe: Recipe, add: Sequence[str], replacements: Mapping[str, str]) -> None:
    if not isinstance(replacements, Mapping):
        raise InputError('`replace` takes a mapping of foods, such as {"pork": "beef"}.')
    if len(add) + len(replacements) > MAX_CHANGES:
        raise InputError(f"Too many changes at once. Ask for at most {MAX_CHANGES}.")
    texts = (recipe.title, *recipe.ingredients, *recipe.steps, recipe.notes)
    if sum(map(len, texts)) > MAX_RECIPE_LENGTH:
        raise InputError(f"The recipe is over {MAX_RECIPE_LENGTH} characters. Adapt it in parts.")


@dataclass(frozen=True, slots=True)
class _Request:
    """What is needed to understand the foods that the cook typed."""

    readers: Readers
    restriction: Restriction

    def foods(self, text: str) -> tuple[int, ...]:
        bowl = self.readers.bowls.read([text])
        if bowl.unknown:
            raise InputError(str(bowl.unknown[0]))
        return bowl.foods

    def allowed(self, text: str) -> tuple[int, ...]:
        foods = self.foods(text)
        for finding in check(self.readers.foods, self.restriction, text).findings:
            raise AdaptError(f"use {text}", finding.reason, finding.food, "Choose another food")
        return foods


def _replaced(draft: RewriteDraft, request: _Request, asked: int, typed: str) -> RewriteDraft:
    """The draft with what was typed, which may be a mix: "gluten-free tamari + sugar"."""
    restriction, names = request.restriction, draft.table.names
    if not isinstance(typed, str):
        raise InputError(f"`replace` takes text, not {type(typed).__name__}. Pass names.")
    parts = {food: part for part in typed.split("+") for food in request.allowed(part.strip())}
    foods, olds = tuple(parts), matching(draft, asked)
    if not olds:
        has = ", ".join(names[food] for food in draft.foods) or "no known food"
        name = names[asked]
        raise AdaptError(f"replace {name}", "the recipe has none", name, f"It has {has}")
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
            offered = backed(request.readers.bundle, asked, restriction)[new]
            draft = replace_food(draft, old, stand_in(draft, old, food, swaps, offered))
        for each, part in parts.items():
            draft = as_typed(draft, food if each == new else each, part)
    return draft


def _mixes(draft: RewriteDraft, old: int, typed: str, foods: tuple[int, ...]) -> list[LabelledSwap]:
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
    parts: dict[ChangedPart, tuple[Sequence[str], Sequence[str]]] = {
        "line": (before.ingredients, after.ingredients),
        "step": (before.steps, after.steps),
        "notes": (before.notes.splitlines(), after.notes.splitlines()),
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
