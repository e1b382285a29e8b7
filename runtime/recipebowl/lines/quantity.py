"""How much of something: exact arithmetic on amounts, and writing them for a cook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from recipebowl.lines.measures import SPOONS, ladder, nearest_mark, whole_pieces
from recipebowl.text.language import Language, get_language
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spelling import METRIC, write_number
from recipebowl.text.units import Unit, Units, get_units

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
    def at_most(self) -> "Quantity":
        """The top of the range, as a quantity."""
        return self._between(self.most, self.most)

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
    def is_in_tenths(self) -> bool:
        """Whether it is a weight that scales show as a decimal, such as 0.7 oz."""
        return self.unit in ("oz", "lb") and self.most.denominator in (5, 10)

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
        spooned = total.to(large.unit) if large.unit in ("cup", *SPOONS) else None
        return spooned if spooned and spooned.is_neat else total

    def minus(self, other: "Quantity") -> "Quantity | None":
        """The difference, or None if the two do not convert or nothing would be left."""
        less = other.contents.to(self.contents.unit)
        if less is None or less.most >= self.contents.value:
            return None
        return self.plus(other._between(-other.most, -other.value))

    def rounded(self) -> "Quantity":
        """The nearest that a cook can measure, in the handiest unit of the same system."""
        counted = self.kind in ("count", "length")
        marks = whole_pieces(self.unit, halves=1) if counted else ladder(self._units, self.unit)
        near = nearest_mark(self._units, marks, self.unit, (self.value, self.most), _CLOSE_ENOUGH)
        return replace(self._between(near.least, near.most), unit=near.unit)

    def __str__(self) -> str:
        unit = self._unit
        ends = dict.fromkeys((self.value, self.most))
        text = "-".join(write_number(end, unit, self.is_in_tenths) for end in ends)
        if unit:
            text = f"{text} {unit.spell(self.most)}"
        return f"{text} {'of' if unit else 'x'} {self.pack}" if self.pack else text

    @property
    def _units(self) -> Units:
        return get_units(get_language(self.language))

    @property
    def _unit(self) -> Unit | None:
        return self._units[self.unit] if self.unit else None

    def _between(self, least: Fraction, most: Fraction) -> "Quantity":
        return replace(self, value=least, upper=None if most == least else most)


def joined(parts: Sequence[str], kind: str) -> str:
    """The parts of one amount, as in "1 lb 5 oz" and "1 cup plus 2 tbsp"."""
    return (" " if kind == "mass" else " plus ").join(parts)


def quantity_at(language: Language, tokens: list[str], at: int) -> tuple[Quantity, int] | None:
    """The number and unit from `tokens[at]` on, as in a step, and the index after them."""
    number = get_numbers(language).match(tokens, at)
    if not number:
        return None
    unit, end = get_units(language).match(tokens, number.end) or (None, number.end)
    return Quantity(number.value, unit.name if unit else None, language=language.code), end
