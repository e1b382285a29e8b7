"""A recipe as it is cooked tonight: scaled, with swaps and guests, and never stored."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from recipebowl import Adaptation, AdaptError, Check, Method, Recipe, RecipeBowl, RestrictionError
from recipebowl_tui.entries import listed
from recipebowl_tui.recipe_text import recipe_factor


@dataclass(frozen=True, slots=True)
class Tonight:
    """What differs from the recipe as written, and the `page` that the cook has reached.

    The recipe is rewritten if there are `swaps`, or if it is to `fit` what is kept off the table.
    """

    swaps: tuple[tuple[str, str], ...] = ()
    avoid: tuple[str, ...] = ()
    diet: tuple[str, ...] = ()
    fit: bool = False
    page: int = 0

    def with_guest(self, rb: RecipeBowl, text: str) -> Tonight:
        """Tonight with a guest's diets and allergies. One that is not understood raises."""
        avoid, diet = list(self.avoid), list(self.diet)
        for entry in listed(text):
            try:
                rb.restrictions(diet=entry)
                diet.append(entry)
            except RestrictionError:
                rb.restrictions(avoid=entry)
                avoid.append(entry)
        return replace(self, avoid=tuple(avoid), diet=tuple(diet), fit=True)

    def with_swap(self, food: str, stand_in: str) -> Tonight:
        """Tonight with a swap for a food of the recipe as written, in place of any earlier one."""
        return replace(self, swaps=tuple((dict(self.swaps) | {food: stand_in}).items()))


@dataclass(frozen=True, slots=True)
class Prepared:
    """What cook mode shows. `check` is None with nothing to avoid.

    `notes` says what was changed for tonight, and `problem` why the recipe could not be.
    `originals` gives the food that each of tonight's stand-ins took the place of.
    """

    title: str
    method: Method
    factor: Fraction
    check: Check | None
    notes: tuple[str, ...] = ()
    problem: str = ""
    originals: Mapping[str, str] = field(default_factory=dict)


def prepare(
    rb: RecipeBowl, recipe_id: str, factor: Fraction | float | None, tonight: Tonight
) -> Prepared:
    """Rewrite the recipe if tonight calls for it, and check what will be cooked."""
    recipe, problem = rb.recipe(recipe_id), ""
    times = recipe_factor(rb, recipe, factor)
    notes: tuple[str, ...] = ()
    originals: dict[str, str] = {}
    check = rb.check(recipe, tonight.avoid, tonight.diet)
    if tonight.swaps or (tonight.fit and check.verdict != "none found"):
        try:
            adapted = rb.adapt(recipe, (), dict(tonight.swaps), tonight.avoid, tonight.diet)
        except AdaptError as error:  # a guest's allergy still holds, so the check must say so
            problem = str(error)
        else:
            recipe, originals = adapted.recipe, dict(_originals(rb, adapted))
            notes = tuple(filter(None, ("; ".join(_swapped(rb, adapted)), *adapted.notes)))
            check = rb.check(recipe, tonight.avoid, tonight.diet)
    method = rb.method(recipe, times)
    checked = check if check.read_as else None
    return Prepared(rb.title(recipe), method, times, checked, notes, problem, originals)


def _originals(rb: RecipeBowl, adapted: Adaptation) -> Iterator[tuple[str, str]]:
    for change in adapted.changes:
        if change.part == "line" and change.before and change.after:
            old, new = rb.lines(Recipe(ingredients=(change.before, change.after)))
            gone = [food for food in old.foods if food not in new.foods]
            yield from zip((f for f in new.foods if f not in old.foods), gone, strict=False)


def _swapped(rb: RecipeBowl, adapted: Adaptation) -> Iterator[str]:
    """The changes to the lines, by name: their amounts are not yet at tonight's scale."""
    for change in (change for change in adapted.changes if change.part == "line"):
        old, new = (rb.parse(line).name or line for line in (change.before, change.after))
        if old != new:
            yield f"{old} → {new}" if old and new else f"no {old}" if old else f"with {new}"
