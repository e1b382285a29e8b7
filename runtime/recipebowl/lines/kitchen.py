"""How one cook measures: exactly or by the marks on the tools, and in which system of units."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from recipebowl.errors import InputError
from recipebowl.foods.table import FoodTable
from recipebowl.lines import measures
from recipebowl.lines.measures import SPOONS, TOLERANCE
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.weighing import Weight, get_scales
from recipebowl.text.data_files import data_sections, split_list
from recipebowl.text.language import Language
from recipebowl.text.units import get_units

AS_WRITTEN = "written"
SYSTEMS = ("metric", "us", AS_WRITTEN)

_A_PINCH = Fraction(1, 11)  # of a teaspoon: under this, the smallest spoon is far too much
_OUNCES = 16  # in a pound
_MOST_SPOONS = 8
_MOST_SPOONED_ML = 50
_TINY_GRAMS = 4  # a clove of garlic or a bay leaf
_LEAST_OUNCES_IN_GRAMS = 14


def read_system(units: object) -> str:
    """The name of a system of units, checked."""
    if isinstance(units, str) and units.strip().lower() in SYSTEMS:
        return units.strip().lower()
    message = f"`units` is {repr(units)[:40]}. Give metric, us, or written for the recipe's own."
    raise InputError(message, "units")


@cache
def _entries(language: Language) -> dict[str, str]:
    sections = data_sections(language.data("measuring.txt")).values()
    return dict(line.split(" = ", 1) for lines in sections for line in lines)


def entry(language: Language, name: str) -> str:
    """A value from `measuring.txt`, or nothing if the language lacks it."""
    return _entries(language).get(name, "")


@cache
def cue(language: Language, name: str) -> re.Pattern[str]:
    """A pattern from `measuring.txt`. One that the language lacks matches nothing."""
    return re.compile(entry(language, name) or "(?!)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Stuff:
    """What an amount is of: a food, if one is known, and the words that describe it."""

    table: FoodTable
    food: int | None = None
    text: str = ""

    @property
    def weight(self) -> Weight | None:
        """What it weighs, if that is known."""
        return None if self.food is None else get_scales(self.table).weight(self.food, self.text)

    def is_in(self, list_name: str) -> bool:
        """Whether it is in one of the lists of foods in `measuring.txt`."""
        if self.food is None:
            return False
        table = self.table
        endings = tuple(f" {word}" for word in split_list(entry(table.language, list_name)))
        family = (self.food, *table.ancestors(self.food))
        return any(f" {table.names[food]}".endswith(endings) for food in family)

    @property
    def is_poured(self) -> bool:
        """Whether it is a liquid, unlike milk powder and ground coffee."""
        weight = self.weight
        return self.is_in("poured") and (not weight or weight.row.figures.get("cup", 240) > 190)


@dataclass(frozen=True, slots=True)
class Kitchen:
    """`system` is the one to convert to. Without `cups`, many spoons become millilitres."""

    language: Language
    system: str = AS_WRITTEN
    exact: bool = False
    cups: bool = True

    def is_foreign(self, amount: Quantity) -> bool:
        """Whether an amount is in the other system. Spoons belong to both."""
        if self.system == "us":
            return amount.is_metric and amount.kind != "length" and self.language.code == "en"
        if self.system != "metric" or amount.is_metric:
            return False
        if amount.unit in SPOONS:
            return amount.value * amount.unit_size > _MOST_SPOONED_ML
        return amount.kind in ("mass", "volume")

    def converted(self, amount: Quantity, stuff: Stuff) -> Quantity | None:
        """An amount in this kitchen's system, unrounded. None if it may stay as it is."""
        is_stick = amount.unit == "stick" and self.system == "metric" and stuff.is_in("cupped")
        if is_stick and (weight := stuff.weight) and weight.row.figures.get("stick", 0) > 100:
            return _weighed(amount, weight, "g")
        if not self.is_foreign(amount):
            return None
        return _to_metric(amount, stuff) if self.system == "metric" else _to_us(amount, stuff)

    def measured(self, amount: Quantity, stuff: Stuff) -> tuple[Quantity, ...]:
        """An amount as a cook can measure it: one part, or two as in 1 cup plus 2 tbsp."""
        if not amount.most or measures.is_as_written(amount.unit, amount.value, amount.most):
            return (amount,)
        units = get_units(self.language)
        marks = self._marks(amount, stuff)
        near = measures.nearest_mark(units, marks, amount.unit, (amount.value, amount.most))
        spoons = amount.to("tsp") if near.unit == "tsp" else None
        if spoons and spoons.most < _A_PINCH and entry(self.language, "undivided"):
            return (_exactly(amount, Fraction(1), "dash" if stuff.is_poured else "pinch"),)
        many_spoons = self.cups and near.unit == "tbsp" and near.least > _MOST_SPOONS
        if (near.error > TOLERANCE or many_spoons) and (parts := _cups_and_spoons(amount)):
            return parts
        if near.unit == "oz" and not amount.upper and near.least > _OUNCES and near.least % _OUNCES:
            pounds, ounces = divmod(near.least, _OUNCES)
            return _exactly(amount, Fraction(pounds), "lb"), _exactly(amount, ounces, "oz")
        upper = None if near.most == near.least else near.most
        return (replace(amount, value=near.least, upper=upper, unit=near.unit),)

    def _marks(self, amount: Quantity, stuff: Stuff) -> list[measures.Mark]:
        if amount.is_count and (amount.upper or _is_undivided(amount, stuff)):
            uncut = amount.unit in split_list(entry(self.language, "undivided"))
            return measures.whole_pieces(amount.unit, halves=0 if uncut else 2)
        return measures.ladder(get_units(self.language), amount.unit, cups=self.cups)


def _exactly(like: Quantity, value: Fraction, unit: str) -> Quantity:
    return Quantity(value, unit, language=like.language)


def _is_undivided(amount: Quantity, stuff: Stuff) -> bool:
    if amount.unit in split_list(entry(stuff.table.language, "undivided")):
        return True
    # One or two may be large pieces to share, as a flank steak is.
    if amount.value > 2 and cue(stuff.table.language, "served whole").search(stuff.text):
        return True
    weight = stuff.weight if amount.unit in (None, "clove") else None
    one = weight and weight.grams(replace(amount, value=Fraction(1), upper=None))
    return bool(one and one < _TINY_GRAMS)


def _cups_and_spoons(amount: Quantity) -> tuple[Quantity, ...]:
    """An amount that lies between two marks of the cup, as the lower mark and some spoons."""
    cups, spoons = amount.to("cup"), amount.to("tbsp")
    if amount.is_metric or amount.upper or not (cups and spoons) or spoons.value < _MOST_SPOONS:
        return ()
    whole = Fraction(int(cups.value * 4), 4)
    rest = round((cups.value - whole) * spoons.value / cups.value)
    if not 0 < rest < 4:
        return ()
    return _exactly(amount, whole, "cup"), _exactly(amount, Fraction(rest), "tbsp")


def _weighed(amount: Quantity, weight: Weight | None, unit: str) -> Quantity | None:
    """An amount in a unit of another kind, by way of its weight."""
    one = weight and weight.grams(replace(amount, value=Fraction(1), upper=None))
    each = weight.amount(one, unit) if weight and one else None
    return replace(amount.times(each.value), unit=unit) if each else None


def _to_metric(amount: Quantity, stuff: Stuff) -> Quantity | None:
    if amount.kind == "mass":
        return (
            replace(amount, unit="fl oz").to("ml") if _is_fluid(amount, stuff) else amount.to("g")
        )
    by_weight = not stuff.is_poured and amount.unit != "fl oz"
    return (_weighed(amount, stuff.weight, "g") if by_weight else None) or amount.to("ml")


def _is_fluid(amount: Quantity, stuff: Stuff) -> bool:
    """Whether ounces are fluid ones, as in "2 oz gin"."""
    return amount.unit == "oz" and stuff.is_poured


def _to_us(amount: Quantity, stuff: Stuff) -> Quantity | None:
    if amount.kind == "volume":
        return amount.to("cup")
    little = amount.most * amount.unit_size < _LEAST_OUNCES_IN_GRAMS
    by_volume = little or stuff.is_poured or stuff.is_in("cupped")
    cups = _weighed(amount, stuff.weight, "cup") if by_volume else None
    return cups or (None if little else amount.to("oz"))
