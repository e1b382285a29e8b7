"""What a swap or a rewrite changes."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from recipebowl.foods.table import FoodTable
from recipebowl.lines.parser import LineParser
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.weighing import Weight, get_scales
from recipebowl.nutrients import Nutrients
from recipebowl.nutrition.estimate import Estimator
from recipebowl.recipe import Recipe
from recipebowl.results import Adaptation


def with_nutrition_change(parser: LineParser, original: Recipe, result: Adaptation) -> Adaptation:
    """A rewrite's result, with what it does to the recipe's nutrition."""
    before, after = map(Estimator(parser).estimate, (original, result.recipe))
    return replace(result, nutrition_change=after.since(before))


def swap_change(
    table: FoodTable,
    food: int,
    stand_ins: Sequence[int],
    ratios: Sequence[Fraction],
    unit: str | None,
) -> Nutrients | None:
    """What the stand-ins add in place of 100 g of a food, or None if that cannot be told.

    Each ratio is so many of `unit` for each one counted, or without a unit is by volume. One for
    one is by weight.
    """
    scales = get_scales(table)
    old, *new = (scales.weight(each) for each in (food, *stand_ins))
    if old is None or old.row.nutrients is None or len(new) != len(ratios):
        return None
    parts = []
    for weight, ratio in zip(new, ratios, strict=True):
        grams = weight and _grams_for_100(old, weight, ratio, unit)
        if weight is None or weight.row.nutrients is None or not grams:
            return None
        parts.append(weight.row.nutrients.times(grams / 100))
    return Nutrients.sum(parts).minus(old.row.nutrients)


def _grams_for_100(old: Weight, new: Weight, ratio: Fraction, unit: str | None) -> float | None:
    if unit is None and ratio == 1:
        return 100.0
    one = old.figure("each" if unit else "cup")
    instead = new.eaten(Quantity(ratio, unit or "cup", language=new.language))
    if one and instead:
        return 100 * instead / one
    return None if unit else 100 * float(ratio)
