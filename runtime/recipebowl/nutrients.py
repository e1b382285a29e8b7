"""The nutrients that are reported, and what an estimate of them holds. This loads no table."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter


@dataclass(frozen=True, slots=True)
class Nutrients:
    """Energy in kilocalories, `sodium` in milligrams, and the rest in grams.

    `carbohydrate` includes `sugars` and `fibre`, as on a US label. `fat` includes `saturated_fat`.
    """

    kcal: float = 0.0
    protein: float = 0.0
    fat: float = 0.0
    saturated_fat: float = 0.0
    carbohydrate: float = 0.0
    sugars: float = 0.0
    fibre: float = 0.0
    sodium: float = 0.0

    @staticmethod
    def names() -> tuple[str, ...]:
        """The names of the fields, in order."""
        return _NAMES

    def values(self) -> tuple[float, ...]:
        """The fields, in order."""
        values: tuple[float, ...] = _VALUES(self)
        return values

    @staticmethod
    def amount(name: str, value: float) -> str:
        """So much of a nutrient, rounded and with its unit: "12 g", "450 kcal"."""
        digits = 1 if value < 10 and name not in _UNITS else 0
        return f"{round(value, digits):,.10g} {_UNITS.get(name, 'g')}"

    @staticmethod
    def spell(name: str, value: float) -> str:
        """The same with the nutrient's name: "12 g protein"."""
        amount = Nutrients.amount(name, value)
        return amount if name == "kcal" else f"{amount} {name.replace('_', ' ')}"

    def __str__(self) -> str:
        return ", ".join(self.spell(name, getattr(self, name)) for name in _IN_BRIEF)

    def as_change(self) -> str:
        """A difference without what is too small to notice: "-120 kcal, +8 g protein"."""
        changes = ((name, getattr(self, name), least) for name, least in _NOTICED.items())
        said = (
            f"{'+' if value > 0 else '-'}{self.spell(name, abs(value))}"
            for name, value, least in changes
            if abs(value) >= least
        )
        return ", ".join(said) or "much the same"

    def times(self, factor: float) -> "Nutrients":
        """So many times as much."""
        return Nutrients(*(value * factor for value in self.values()))

    @staticmethod
    def sum(parts: Iterable["Nutrients"]) -> "Nutrients":
        """All of them together."""
        return Nutrients(*map(sum, zip(*map(_VALUES, parts), strict=True)))

    def minus(self, other: "Nutrients") -> "Nutrients":
        """The difference, which is negative where `other` has more."""
        return Nutrients.sum((self, other.times(-1)))


_NAMES = tuple(field.name for field in fields(Nutrients))
_UNITS = {"kcal": "kcal", "sodium": "mg"}
_IN_BRIEF = ("kcal", "protein", "fat", "carbohydrate")
_NOTICED = {"kcal": 10, "protein": 2, "fat": 2, "carbohydrate": 2, "sodium": 100}
_VALUES = attrgetter(*_NAMES)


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
