"""Reads a recipe through the runtime, and draws its parts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from fractions import Fraction

from textual.content import Content

from recipebowl import (
    Adaptation,
    Check,
    LineStatus,
    Nutrition,
    Recipe,
    RecipeBowl,
    Span,
    Substitute,
)
from recipebowl.cli.console import duration
from recipebowl_tui.drawing import MUTED, plain, stack

_MARKS = {
    "have": ("✓", "$text-success"),
    "missing": ("✗", "$text-warning"),
    "swap": ("⇄", "$text-secondary"),
    "optional": ("○", MUTED),
}
_FITS = {"close": "$text-success", "fair": "$text-secondary", "weak": "$text-warning"}
_SPANS = {
    "activity": "bold $text-primary",
    "ingredient": "underline $text-success",
    "tool": "italic $text-secondary",
}
LINE_LEGEND = Content(" ").join(plain(f"{m} {name}", style) for name, (m, style) in _MARKS.items())
STEP_LEGEND = Content(" ").join(map(plain, ("action", "food", "tool"), _SPANS.values()))


@dataclass(frozen=True, slots=True)
class FromBowl:
    """What a recipe takes along from the bowl that it was opened from."""

    foods: Sequence[str] = ()
    restrictions: Sequence[str] = ()
    could_add: Sequence[str] = ()

    def kept_off(self, rb: RecipeBowl) -> tuple[Sequence[str], Sequence[str]]:
        """The restrictions, as the arguments `avoid` and `diet`."""
        bowl = rb.read((), self.restrictions)
        return bowl.avoid, bowl.diet


NO_BOWL = FromBowl()


@dataclass(frozen=True, slots=True)
class RecipeView:
    """A recipe with all that the runtime says about it. `check` is None with nothing to avoid."""

    recipe: Recipe
    title: str
    lines: Sequence[LineStatus]
    spans: Sequence[Sequence[Span]]
    check: Check | None
    read_as: Sequence[str]
    nutrition: Nutrition
    factor: Fraction
    written_for: float | None


def recipe_factor(rb: RecipeBowl, recipe: Recipe, factor: Fraction | float | None) -> Fraction:
    """The factor that was chosen, or else the one that serves the household."""
    return rb.usual_factor(recipe) if factor is None else Fraction(factor).limit_denominator(1000)


def read_recipe(
    rb: RecipeBowl, recipe_id: str, bowl: FromBowl, factor: Fraction | float | None = None
) -> RecipeView:
    """Look a recipe up, scale it, and mark it for a cook who has the bowl and the pantry."""
    recipe, kept_off = rb.recipe(recipe_id), bowl.kept_off(rb)
    read_as = rb.restrictions(*kept_off).read_as
    check = rb.check(recipe, *kept_off) if read_as else None
    times = recipe_factor(rb, recipe, factor)
    written_for = recipe.servings
    nutrition = rb.nutrition(recipe if written_for else rb.scale(recipe, times, exact=True))
    recipe = rb.scale(recipe, times)
    spans = [rb.tag(step) for step in recipe.steps]
    lines = rb.lines(recipe, bowl.foods, *kept_off)
    return RecipeView(
        recipe, rb.title(recipe), lines, spans, check, read_as, nutrition, times, written_for
    )


def draw_facts(recipe: Recipe, factor: Fraction | int = 1) -> Content:
    """Servings, time, tags and origin."""
    facts = (
        f"scaled ×{factor}" if factor != 1 else "",
        f"serves {recipe.servings:g}" if recipe.servings else "",
        f"makes {recipe.makes}" if recipe.makes else "",
        duration(recipe.minutes) if recipe.minutes else "",
        f"prep {duration(recipe.prep_minutes)}" if recipe.prep_minutes else "",
        f"cooking {duration(recipe.cook_minutes)}" if recipe.cook_minutes else "",
        f"rated {recipe.rating:g}" if recipe.rating else "",
        recipe.origin,
        ", ".join(recipe.tags[:2]),
    )
    return plain(" · ".join(filter(None, facts)), MUTED)


def draw_nutrition(nutrition: Nutrition) -> list[Content]:
    """The estimate on one line, or no line if nothing could be counted."""
    figures = str(nutrition).removeprefix("about ")
    return [plain(f"Estimate: {figures}", MUTED)] if nutrition.lines else []


def draw_line(line: LineStatus) -> Content:
    """An ingredient line, marked with whether the cook has it."""
    if line.status == "heading":
        return plain(line.text, "bold")
    mark, style = _MARKS[line.status]
    stand_in = plain(f" (use {line.stand_in})" if line.stand_in else "", style)
    return Content.assemble((mark, style), " ", plain(line.text), stand_in)


def draw_steps(recipe: Recipe, spans: Sequence[Sequence[Span]]) -> Content:
    """Numbered steps with their actions, foods and tools picked out, and then the notes."""
    parts = []
    for (label, step), found in zip(recipe.numbered_steps(), spans, strict=True):
        text = plain(step)
        for span in found:
            text = text.stylize(_SPANS.get(span.label, ""), span.start, span.end)
        parts.append(plain(label, MUTED) + text)
    parts = parts or [plain("This recipe has no steps.", MUTED)]
    parts += [plain(text, MUTED) for text in (*recipe.notes.splitlines(), recipe.url) if text]
    return Content("\n\n").join(parts)


def draw_check(check: Check) -> Content:
    """What the allergy and diet check found. It never says "safe"."""
    if check.verdict == "none found":
        return plain("Nothing that you avoid was found. Still read the labels.", MUTED)
    reasons = " ".join(dict.fromkeys(f"{f.reason.rstrip('.')}." for f in check.findings))
    if check.verdict == "contains":
        return plain(f"! Not for your table (d rewrites it): {reasons}", "bold $text-error")
    return plain(f"? The check cannot tell: {reasons}", "bold $text-warning")


def draw_read_as(sentences: Sequence[str]) -> Content:
    """What each restriction was taken to mean."""
    return stack(*(plain(f"Checked for {sentence}", MUTED) for sentence in sentences))


def draw_substitute(item: Substitute) -> Content:
    """A stand-in and how well it fits, with how to use it or else the evidence for it."""
    name = Content.assemble(plain(item.name, "bold"), plain(f" ({item.fit})", _FITS[item.fit]))
    if item.nutrition_change:
        name += plain(f"  {item.nutrition_change.as_change()} per 100 g", MUTED)
    return stack(name, plain(item.note or "; ".join(item.evidence), MUTED))


def _marked(text: str, other: str, sign: str, style: str) -> Content:
    words, others = (re.findall(r"\w+|\W", each) for each in (text, other))
    drawn = [plain(f"{sign} ", style)]
    for kind, start, end, _, _ in SequenceMatcher(None, words, others, False).get_opcodes():
        look = style if kind == "equal" else f"bold underline {style}"
        drawn.append(plain("".join(words[start:end]), look))
    return Content.assemble(*drawn)


def draw_diff(adaptation: Adaptation) -> Content:
    """Each change as a line before and a line after, with the words that differ underlined."""
    parts = []
    for change in adaptation.changes:
        before, after = change.before, change.after
        lines = [_marked(before, after, "-", "$text-error")] if before else []
        lines += [_marked(after, before, "+", "$text-success")] if after else []
        parts.append(stack(*lines))
    summary = [*map(plain, adaptation.notes)]
    if gain := adaptation.nutrition_change:
        of = "A serving" if adaptation.recipe.servings else "In all"
        summary.append(plain(f"{of} (estimate): {gain.as_change()}", MUTED))
    return Content("\n\n").join(filter(None, [*parts, stack(*summary)]))
