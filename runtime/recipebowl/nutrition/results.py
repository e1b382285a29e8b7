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

    def __str__(self) -> str:
        if not self.lines:
            return "not known"
        held, of = (self.per_serving, "a serving") if self.per_serving else (self.total, "in all")
        return f"{'at least' if self.lower_bound else 'about'} {held} {of}"

    def since(self, before: "Nutrition") -> Nutrients | None:
        """What a serving, or without servings the whole, has gained on an earlier version.

        It is None if the two do not leave out the same main ingredients.
        """
        if not (self.lines and before.lines) or self.main_uncounted != before.main_uncounted:
            return None
        return self.total.minus(before.total).times(1 / (self.servings or 1))


@dataclass(frozen=True, slots=True)
class NutrientLimit:
    """The `least` or the `most` of a nutrient that a serving may hold. `str` words it for a cook.

    `tag` is the tag that asked for it, if one did.
    """

    nutrient: str
    least: float | None = None
    most: float | None = None
    tag: str = ""

    def __str__(self) -> str:
        ends = (("at least", self.least), ("at most", self.most))
        said = (f"{word} {Nutrients.spell(self.nutrient, n)}" for word, n in ends if n is not None)
        return f"{' and '.join(said)} a serving"
