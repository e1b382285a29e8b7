"""Scaling and converting a whole recipe."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from recipebowl.lines.kitchen import AS_WRITTEN, Kitchen, Stuff, cue, entry
from recipebowl.lines.parser import LineParser
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.results import ParsedLine
from recipebowl.lines.scaling import scale_amounts, scale_line
from recipebowl.lines.steps import scale_step
from recipebowl.recipe import Recipe
from recipebowl.text.spelling import inflect


def scale(parser: LineParser, recipe: Recipe, factor: Fraction, system: str, exact: bool) -> Recipe:
    """The recipe with its lines, steps and yield multiplied, in a system of units."""
    if factor == 1 and system == AS_WRITTEN:
        return recipe
    lines = [parser.parse(line) for line in recipe.ingredients]
    kitchen = Kitchen(parser.language, system, exact, _has_cups(lines, system))
    scaled = tuple(scale_line(parser, line, factor, kitchen) for line in recipe.ingredients)
    counts = _counts(parser, lines)
    notes, makes = recipe.notes, recipe.makes
    if makes:
        makes = scale_amounts(parser, makes, factor, kitchen)
    if factor != 1 and not exact:
        notes = _with_egg_advice(parser, kitchen, notes, scaled)
    servings = recipe.servings and _servings(recipe.servings, factor, exact)
    # What the source says of a serving holds only while a serving is the same size.
    same_serving = math.isclose((recipe.servings or 1) * factor, servings or 1)
    return replace(
        recipe if same_serving else replace(recipe, nutrition="", calories=None),
        ingredients=scaled,
        steps=tuple(scale_step(parser.reader, s, factor, kitchen, counts) for s in recipe.steps),
        servings=servings,
        makes=makes,
        notes=notes,
    )


def _has_cups(lines: Sequence[ParsedLine], system: str) -> bool:
    """Whether the cook owns cups. One whose recipe is in grams may not."""
    if system != AS_WRITTEN:
        return system == "us"
    totals = [line.total for line in lines if line.total]
    return any(each.unit == "cup" for each in totals) or not any(each.is_metric for each in totals)


def _counts(parser: LineParser, lines: Sequence[ParsedLine]) -> dict[int, Fraction]:
    counts: dict[int, Fraction] = {}
    for line in lines:
        count = line.total.value if line.total and line.total.is_count else 0
        for name in line.foods[:1]:
            food = parser.reader.table.ids[name]
            counts[food] = counts.get(food, Fraction(0)) + count
    return counts


def _servings(servings: float, factor: Fraction, exact: bool) -> float:
    """Whole servings, or a half where it comes to exactly that."""
    new = Fraction(servings).limit_denominator(1000) * factor
    return float(new if exact or factor == 1 or new.denominator <= 2 else max(1, round(new)))


def _with_egg_advice(parser: LineParser, kitchen: Kitchen, notes: str, lines: Sequence[str]) -> str:
    """The notes, with how to measure each part of an egg in place of any earlier such advice."""
    wording = entry(parser.language, "part of an egg")
    if not wording:
        return notes
    earlier = ".+".join(map(re.escape, re.split(r"\{\w+\}", wording)))
    kept = re.sub(rf"(?m)\n?^{earlier}$", "", notes)
    advice = dict.fromkeys(_egg_advice(parser, kitchen, wording, lines))
    return "\n".join(filter(None, [kept, *advice]))


def _egg_advice(
    parser: LineParser, kitchen: Kitchen, wording: str, lines: Sequence[str]
) -> Iterator[str]:
    table, language = parser.reader.table, parser.language
    for text in lines:
        needs = parser.reader.read(text).needs
        stuff = Stuff(table, needs[0][0] if needs else None, text)
        if not stuff.is_in("beaten") or cue(language, "whole egg").search(text):
            continue
        eggs, weight = parser.parse(text).total, stuff.weight
        if not (eggs and weight) or eggs.unit or eggs.upper or not eggs.value % 1:
            continue
        grams = weight.eaten(eggs) or 0
        if grams and (spoons := weight.amount(grams, "tbsp")):
            yield wording.format(
                amount=eggs,
                name=inflect(language, table.names[needs[0][0]], eggs.value > 1),
                whole=math.ceil(eggs.value),
                spoons=replace(kitchen, cups=False).measured(spoons, stuff)[0],
                grams=Quantity(Fraction(grams), "g").rounded(),
            )
