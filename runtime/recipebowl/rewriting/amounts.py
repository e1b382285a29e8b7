"""How much of a new food to use, and how to write it."""

from dataclasses import dataclass
from fractions import Fraction

from recipebowl.lines.results import ParsedLine
from recipebowl.rewriting.draft import Draft
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spelling import METRIC, write_number
from recipebowl.text.units import get_units

_SPOONS = (("cup", Fraction(1, 4)), ("tbsp", Fraction(1)), ("tsp", Fraction(0)))
_SMALLER = dict.fromkeys(("gallon", "quart", "pint", "fl oz"), "cup") | {"kg": "g", "lb": "oz"}
_SMALLER |= dict.fromkeys(("l", "dl", "cl"), "ml")
_MOST_COUNTED = 12


@dataclass(frozen=True, slots=True)
class Measure:
    """A quantity of a unit, or a plain count."""

    quantity: Fraction
    unit: str | None = None

    def times(self, factor: Fraction) -> "Measure":
        """So many times as much."""
        return Measure(self.quantity * factor, self.unit)


def read_measure(draft: Draft, tokens: list[str], at: int) -> tuple[Measure, int] | None:
    """The number and unit from `tokens[at]` on, and the index after them."""
    language = draft.table.language
    number = get_numbers(language).match(tokens, at)
    if not number:
        return None
    unit = get_units(language).match(tokens, number.end)
    measure = Measure(number.value, unit[0].name if unit else None)
    return measure, unit[1] if unit else number.end


def measure_of(line: ParsedLine) -> Measure | None:
    """How much a line calls for. Packs of a stated size count as their contents."""
    if line.quantity is None:
        return None
    if line.pack and line.pack.quantity:
        return Measure(line.quantity * line.pack.quantity, line.pack.unit)
    return Measure(line.quantity, line.unit)


def measures_of(draft: Draft, food: int) -> list[Measure]:
    """How much of a food each of its lines calls for."""
    lines = draft.lines_of(food)
    return list(filter(None, (measure_of(draft.bundle.parser.parse(line)) for line in lines)))


def is_count(draft: Draft, measure: Measure) -> bool:
    """Whether this counts things, as "2" and "2 cloves" do."""
    return not measure.unit or get_units(draft.table.language)[measure.unit].kind == "count"


def in_unit(draft: Draft, measure: Measure, unit: str | None) -> Fraction | None:
    """The quantity in another unit, if the two measure the same thing."""
    return get_units(draft.table.language).convert(measure.quantity, measure.unit, unit)


def write(draft: Draft, measure: Measure) -> str:
    """The measure, rounded to what a cook can measure, in the handiest unit of its system."""
    quantity, name = measure.quantity, measure.unit
    if name in _SMALLER and abs(_rounded(quantity, name) - quantity) > quantity / 8:
        return write(
            draft, Measure(in_unit(draft, measure, _SMALLER[name]) or quantity, _SMALLER[name])
        )
    if name in dict(_SPOONS):
        for name, least in _SPOONS:
            quantity = in_unit(draft, measure, name) or quantity
            if quantity >= least and abs(_rounded(quantity, name) - quantity) <= quantity / 8:
                break
    quantity = _rounded(quantity, name)
    if name is None:
        return write_number(quantity)
    unit = get_units(draft.table.language)[name]
    return f"{write_number(quantity, unit)} {unit.spell(quantity)}"


def _rounded(quantity: Fraction, unit: str | None) -> Fraction:
    parts = {"cup": (4, 3), "tsp": (8 if quantity < 1 else 4,), "lb": (4,), "kg": (20,), "l": (20,)}
    steps = parts.get(unit or "", (1,) if quantity > (4 if unit else 1) else (2,))
    near = (Fraction(max(1, round(quantity * step)), step) for step in steps)
    return min(near, key=lambda rounded: abs(rounded - quantity))


def by_weight(draft: Draft, food: int, grams: Fraction) -> Measure:
    """So many grams of a food: as a count if it is bought by number, or in the recipe's system."""
    each = draft.knowledge.grams(food)
    if each and draft.knowledge.takes_plural(food) and grams / each <= _MOST_COUNTED:
        count = grams / each
        return Measure(Fraction(round(count)) if count > Fraction(1, 2) else Fraction(1, 2))
    if _is_metric(draft):
        return Measure(Fraction(max(5, round(grams / 5) * 5)), "g")
    ounces = in_unit(draft, Measure(grams, "g"), "oz") or grams
    return Measure(ounces / 16, "lb") if ounces >= 16 else Measure(ounces, "oz")


def usual(draft: Draft, food: int) -> Measure | None:
    """How much of a food a dish for about four can take."""
    knowledge = draft.knowledge
    kind = knowledge.kind(food)
    counted = knowledge.grams(food) and knowledge.takes_plural(food) and kind.name != "pickle"
    if kind.grams and (counted or (_is_metric(draft) and "strong" not in kind.traits)):
        return by_weight(draft, food, Fraction(kind.grams))
    found = read_measure(draft, draft.table.language.split(kind.amount), 0)
    return found[0] if found else None


def _is_metric(draft: Draft) -> bool:
    units = [draft.bundle.parser.parse(line).unit for line in draft.recipe.ingredients]
    return sum(unit in METRIC for unit in units) > sum(u in ("cup", "oz", "lb") for u in units)
