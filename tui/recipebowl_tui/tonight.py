"""A recipe as it is cooked tonight: scaled, with swaps and guests, and never stored."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from recipebowl import Adaptation, AdaptError, Check, Method, RecipeBowl, RestrictionError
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
        for entry in filter(None, map(str.strip, text.split(","))):
            try:
                rb.restrictions(diet=entry)
                diet.append(entry)
            except RestrictionError:
                rb.restrictions(avoid=entry)
                avoid.append(entry)
        return replace(self, avoid=tuple(avoid), diet=tuple(diet), fit=True)

    def with_swap(self, food: str, stand_in: str) -> Tonight:
        """Tonight with one more swap. A stand-in that is swapped again replaces its original."""
        swaps = dict(self.swaps)
        original = next((old for old, new in self.swaps if new == food), food)
        return replace(self, swaps=tuple((swaps | {original: stand_in}).items()))


@dataclass(frozen=True, slots=True)
class Prepared:
    """What cook mode shows. `check` is None with nothing to avoid.

    `notes` says what was changed for tonight, and `problem` why the recipe could not be.
    """

    title: str
    method: Method
    factor: Fraction
    check: Check | None
    notes: tuple[str, ...] = ()
    problem: str = ""


def prepare(
    rb: RecipeBowl, recipe_id: str, factor: Fraction | float | None, tonight: Tonight
) -> Prepared:
    """Rewrite the recipe if tonight calls for it, and check what will be cooked."""
    recipe, problem = rb.recipe(recipe_id), ""
    times = recipe_factor(rb, recipe, factor)
    notes: tuple[str, ...] = ()
    check = rb.check(recipe, tonight.avoid, tonight.diet)
    if tonight.swaps or (tonight.fit and check.verdict != "none found"):
        try:
            adapted = rb.adapt(recipe, (), dict(tonight.swaps), tonight.avoid, tonight.diet)
        except AdaptError as error:  # a guest's allergy still holds, so the check must say so
            problem = str(error)
        else:
            recipe = adapted.recipe
            notes = tuple(filter(None, ("; ".join(_swapped(rb, adapted)), *adapted.notes)))
            check = rb.check(recipe, tonight.avoid, tonight.diet)
    method = rb.method(recipe, times)
    return Prepared(
        rb.title(recipe), method, times, check if check.read_as else None, notes, problem
    )


def _swapped(rb: RecipeBowl, adapted: Adaptation) -> Iterator[str]:
    """The changes to the lines, by name: their amounts are not yet at tonight's scale."""
    for change in (change for change in adapted.changes if change.part == "line"):
        old, new = (rb.parse(line).name or line for line in (change.before, change.after))
        if old != new:
            yield f"{old} → {new}" if old and new else f"no {old}" if old else f"with {new}"
