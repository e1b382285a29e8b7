"""How much of something: exact arithmetic on amounts, and writing them for a cook."""

from dataclasses import dataclass, replace
from fractions import Fraction

from recipebowl.text.language import Language, get_language
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spelling import METRIC, write_number
from recipebowl.text.units import Unit, Units, get_units

# Each with the least of it that a cook would measure in it.
_SPOONS = {"cup": Fraction(1, 4), "tbsp": Fraction(1), "tsp": Fraction(0)}
_SMALLER = dict.fromkeys(("gallon", "quart", "pint", "fl oz"), "cup") | {"kg": "g", "lb": "oz"}
_SMALLER |= dict.fromkeys(("l", "dl", "cl"), "ml")
# Into how many equal parts a kitchen's cups and scales divide one of a unit.
_DIVISIONS = {"cup": (4, 3), "tsp": (4,), "lb": (4,), "kg": (20,), "l": (20,)}
_CLOSE_ENOUGH = Fraction(1, 8)


@dataclass(frozen=True, slots=True)
class Quantity:
    """An exact `value` of a `unit`, or of whole things if that is None. `str` writes it.

    `upper` is the end of a range, and `pack` the size of each thing counted. The `language`
    settles how large a unit is and how it is spelt: a Korean cup holds 200 ml.
    """

    value: Fraction
    unit: str | None = None
    upper: Fraction | None = None
    pack: "Quantity | None" = None
    language: str = "en"

    @property
    def most(self) -> Fraction:
        """The end of the range, or else the value."""
        return self.value if self.upper is None else self.upper

    @property
    def kind(self) -> str:
        """What it measures: "mass", "volume", "length" or "count"."""
        return self._unit.kind if self._unit else "count"

    @property
    def is_count(self) -> bool:
        """Whether it counts things, as "2" and "2 cloves" do."""
        return self.kind == "count"

    @property
    def is_metric(self) -> bool:
        """Whether its unit is metric."""
        return self.unit in METRIC

    @property
    def unit_size(self) -> Fraction:
        """The grams, millilitres or millimetres in one of its unit; 1 for a count."""
        return (self._unit and self._unit.factor) or Fraction(1)

    @property
    def is_neat(self) -> bool:
        """Whether a cook would say it so: in thirds or quarters, or if metric in three decimals."""
        steps = (1000,) if self.is_metric else (3, 4)
        return all(
            any((end * step).denominator == 1 for step in steps) for end in (self.value, self.most)
        )

    @property
    def contents(self) -> "Quantity":
        """What the packs hold in all: 800 g for 2 cans of 400 g. Without a pack, itself."""
        if self.pack is None:
            return self
        return self.pack._between(self.value * self.pack.value, self.most * self.pack.most)

    def times(self, factor: Fraction | int) -> "Quantity":
        """So many times as much. A pack keeps its size."""
        return self._between(self.value * factor, self.most * factor)

    def to(self, unit: str | None) -> "Quantity | None":
        """The same in another unit, or None if that measures something else. Packs are emptied."""
        if unit == self.unit:
            return self
        whole = self.contents
        ratio = self._units.convert(Fraction(1), whole.unit, unit)
        return None if ratio is None else replace(whole.times(ratio), unit=unit)

    def plus(self, other: "Quantity") -> "Quantity | None":
        """The sum, or None if the two do not convert.

        It is in the smaller unit (1 lb and 8 oz make 24 oz), unless it comes to a neat number of
        cups or spoons (1 cup and 8 tbsp make 1 1/2 cups).
        """
        if self.pack != other.pack:
            return self.contents.plus(other.contents)
        small, large = sorted((self, other), key=lambda each: each.unit_size)
        converted = large.to(small.unit)
        if converted is None:
            return None
        total = small._between(small.value + converted.value, small.most + converted.most)
        spooned = total.to(large.unit) if large.unit in _SPOONS else None
        return spooned if spooned and spooned.is_neat else total

    def minus(self, other: "Quantity") -> "Quantity | None":
        """The difference, or None if the two do not convert or nothing would be left."""
        less = other.contents.to(self.contents.unit)
        if less is None or less.most >= self.contents.value:
            return None
        return self.plus(other._between(-other.most, -other.value))

    def rounded(self) -> "Quantity":
        """The nearest that a cook can measure, in the handiest unit of the same system."""
        handy = self._in_handy_unit()
        return handy._between(*(_nearest(end, handy.unit) for end in (handy.value, handy.most)))

    def __str__(self) -> str:
        unit = self._unit
        text = "-".join(write_number(end, unit) for end in dict.fromkeys((self.value, self.most)))
        if unit:
            text = f"{text} {unit.spell(self.most)}"
        return f"{text} {'of' if unit else 'x'} {self.pack}" if self.pack else text

    @property
    def _units(self) -> Units:
        return get_units(get_language(self.language))

    @property
    def _unit(self) -> Unit | None:
        return self._units[self.unit] if self.unit else None

    @property
    def _rounds_well(self) -> bool:
        ends = (self.value, self.most)
        return all(abs(_nearest(end, self.unit) - end) <= end * _CLOSE_ENOUGH for end in ends)

    def _between(self, least: Fraction, most: Fraction) -> "Quantity":
        return replace(self, value=least, upper=None if most == least else most)

    def _in_handy_unit(self) -> "Quantity":
        handy = self
        if self.unit in _SMALLER and not self._rounds_well:
            handy = self.to(_SMALLER[self.unit]) or self
        if handy.unit in _SPOONS:
            for spoon, least in _SPOONS.items():
                handy = handy.to(spoon) or handy
                if handy.value >= least and handy._rounds_well:
                    break
        return handy


def _nearest(value: Fraction, unit: str | None) -> Fraction:
    """The nearest value that can be measured in a unit. It is never nothing."""
    steps = _DIVISIONS.get(unit or "", (1,) if value > (4 if unit else 1) else (2,))
    if unit == "tsp" and value < 1:
        steps = (8,)
    near = (Fraction(max(1, round(value * step)), step) for step in steps)
    return min(near, key=lambda rounded: abs(rounded - value))


def quantity_at(language: Language, tokens: list[str], at: int) -> tuple[Quantity, int] | None:
    """The number and unit from `tokens[at]` on, as in a step, and the index after them."""
    number = get_numbers(language).match(tokens, at)
    if not number:
        return None
    unit, end = get_units(language).match(tokens, number.end) or (None, number.end)
    return Quantity(number.value, unit.name if unit else None, language=language.code), end
