"""What an estimate of nutrition holds. Importing these loads no table."""

from dataclasses import dataclass

from recipebowl.foods.nutrients import Nutrients


@dataclass(frozen=True, slots=True)
class LineNutrition:
    """What one line adds to the whole recipe.

    `grams` is how much of it is eaten, and `share` its part of the recipe's energy, from 0 to 1.
    `note` says why only some of it counts, as with frying oil.
    """

    line: str
    foods: tuple[str, ...]
    grams: float
    nutrients: Nutrients
    share: float
    note: str = ""


@dataclass(frozen=True, slots=True)
class Nutrition:
    """An estimate for a recipe. `per_serving` is None if the recipe gives no servings.

    `lines` has the lines that were counted, and `uncounted` the others, as written. Those of them
    in `main_uncounted` are more than a seasoning or a garnish, and make it a `lower_bound`.
    """

    total: Nutrients
    per_serving: Nutrients | None
    servings: float | None
    lines: tuple[LineNutrition, ...]
    uncounted: tuple[str, ...]
    main_uncounted: tuple[str, ...]
    lower_bound: bool
