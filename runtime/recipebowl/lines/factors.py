"""Reading the number by which to multiply a recipe."""

import math
import re
from fractions import Fraction
from numbers import Rational

from recipebowl.errors import InputError
from recipebowl.lines.kitchen import entry
from recipebowl.lines.results import Factor
from recipebowl.recipe import Recipe
from recipebowl.text.data_files import split_list
from recipebowl.text.language import Language
from recipebowl.text.numbers import get_numbers

MAX_FACTOR = 1000
_MOST_AT_A_MEAL = 8


def read_factor(language: Language, factor: Factor) -> Fraction:
    """A factor such as 2, 0.5, "1 1/2" or "half", exactly. The float nearest 1/3 is 1/3."""
    value = None
    if isinstance(factor, str):
        tokens = language.split(factor.strip().strip("xX×")) if len(factor) < 40 else []
        number = get_numbers(language).match(tokens, 0)
        # "1,500" may be one and a half or fifteen hundred.
        if number and number.end == len(tokens) and not re.search(r"[1-9],\d{3}", factor):
            value = number.value
    elif isinstance(factor, float) and math.isfinite(factor):
        value = Fraction(factor).limit_denominator(MAX_FACTOR)
    elif isinstance(factor, Rational) and not isinstance(factor, bool):
        value = Fraction(int(factor.numerator), int(factor.denominator))
    if value is None or not Fraction(1, MAX_FACTOR) <= value <= MAX_FACTOR:
        raise InputError(
            f"Cannot scale by {repr(factor)[:40]}. "
            f"Give a number from 1/{MAX_FACTOR} to {MAX_FACTOR}, such as 2, 1/2 or 1.5."
        )
    return value


def factor_for(language: Language, recipe: Recipe, servings: Factor) -> Fraction:
    """The factor that makes a recipe serve this many."""
    if not recipe.servings:
        raise InputError("The recipe does not say how many it serves. Give a factor, such as 2.")
    return read_factor(language, servings) / Fraction(recipe.servings).limit_denominator(100)


def usual_factor(language: Language, recipe: Recipe, servings: int | None) -> Fraction:
    """The factor that fits a recipe to a household. A cake or a batch is made whole."""
    batch_tags = split_list(entry(language, "batch tags"))
    is_batch = recipe.makes or any(tag.lower() in batch_tags for tag in recipe.tags)
    if not (servings and recipe.servings) or is_batch or recipe.servings > _MOST_AT_A_MEAL:
        return Fraction(1)
    return factor_for(language, recipe, servings)
