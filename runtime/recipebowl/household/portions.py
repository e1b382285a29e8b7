"""How much of each food a line asks for, and adding such amounts up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from recipebowl.bundle.bundle import Bundle
from recipebowl.household.scaling import implies_one
from recipebowl.text.amounts import Amount
from recipebowl.text.language import Language
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spelling import METRIC, inflect, write_number
from recipebowl.text.units import Unit, get_units

_FINEST = {"mass": "g", "volume": "ml", "length": "cm"}


@dataclass(frozen=True, slots=True)
class Portion:
    """From `least` to `most` of a unit, or of whole things. `pack` is the size of each, as text."""

    least: Fraction
    most: Fraction
    unit: Unit | None = None
    pack: str = ""

    def times(self, factor: Fraction) -> "Portion":
        """This portion multiplied."""
        return replace(self, least=self.least * factor, most=self.most * factor)


def portions_of(
    bundle: Bundle, line: str, foods: Sequence[int]
) -> Iterator[tuple[int, Portion | None, bool]]:
    """For some of a line's foods: what to buy, how much, and whether the line has it as a plural.

    A count of juice, zest or yolks is a count of what they come from.
    """
    if not foods:
        return
    table, language = bundle.table, bundle.table.language
    reading, amounts = bundle.reader.read(line), bundle.parser.parse(line).amounts
    tokens, numbers = language.split(line), get_numbers(language)
    shared = any(numbers.has_role(tokens, at, "each") for at in range(len(tokens)))
    places = {mention.food: mention for mention in reversed(reading.mentions)}
    claimed: list[Amount] = []
    met: set[int] = set()
    for number, need in enumerate(reading.needs):
        food = next((food for food in foods if food in need), None)
        mention = places.get(need[0] if food is None else food) or places.get(need[0])
        # "2 carrots and 1 leek": an amount between two foods belongs to the second.
        before = [amount for amount in amounts if amount.role == "main"]
        earlier = [m.end for m in reading.mentions if mention and m.end <= mention.start]
        if mention and earlier and (number or food != need[0]):
            between = range(max(earlier), mention.start)
            before += [a for a in amounts if a.scales and (a.quantity_at or [0])[0] in between][:1]
        own = [amount for amount in before[-1:] if shared or amount not in claimed]
        claimed += own
        if food is None or (food in met and not own):
            continue
        parts = list(_parts(bundle, line, amounts, own[0], food)) if own else []
        sources = table.rows[food].made_from
        if sources and parts and not any(part.unit or part.pack for part in parts):
            food = sources[0]
        met.update(table.satisfies(food))
        written = line[mention.start : mention.end] if mention else ""
        plural = inflect(language, written, False) != written and (
            language.key(written.split()[-1]) == language.key(table.names[food].split()[-1])
        )
        yield from ((food, part, plural) for part in parts)
        if not parts:
            yield food, None, plural


def _parts(
    bundle: Bundle, line: str, amounts: Sequence[Amount], first: Amount, food: int
) -> Iterator[Portion]:
    """An amount, and those that the line adds to it."""
    language, units = bundle.table.language, get_units(bundle.table.language)
    least = Fraction(1) if implies_one(language, line, first) else first.quantity
    if least is None:
        return
    later = amounts[amounts.index(first) + 1 :] if first.role == "main" else ()
    unit = units[first.unit] if first.unit else None
    name = language.split(bundle.table.names[food])
    if unit and not unit.factor and language.key(unit.singular) == language.key(name[-1]):
        unit = None  # "2 bay leaves" are two of the food, and not two leaves of it
    packs = [
        _write(Portion(each.quantity, each.upper or each.quantity, units[each.unit]))
        for each in later
        if each.role == "pack" and each.quantity and each.unit
    ]
    portion = Portion(least, first.upper or least, unit, packs[0] if packs else "")
    for more in later:
        if more.role == "plus" and more.quantity:
            size = units[more.unit] if more.unit else None
            yield Portion(more.quantity, more.upper or more.quantity, size)
        elif more.role == "minus" and more.quantity:
            less = units.convert(more.quantity, more.unit, first.unit)
            if less and less < portion.least:
                portion = replace(portion, least=portion.least - less, most=portion.most - less)
    yield portion


def merge(
    language: Language, portions: Sequence[Portion | None]
) -> list[tuple[str, Fraction | None]]:
    """The sums of the portions whose units convert, each with its number if it is a plain count.

    None stands for a line without an amount, which beside other amounts is shown as "some".
    """
    groups: dict[tuple[str, str], list[Portion]] = {}
    for portion in filter(None, portions):
        unit = portion.unit
        kind = "" if unit is None else unit.kind if unit.factor else unit.name
        groups.setdefault((kind, portion.pack), []).append(portion)
    merged: list[tuple[str, Fraction | None]] = []
    for (kind, _), group in sorted(groups.items(), key=lambda item: item[0]):
        if kind in _FINEST:
            merged.append((_measure(language, group, kind), None))
        else:
            total = _sum(group, group[0].unit)
            merged.append((_write(total), None if kind else total.most))
    return [*merged, ("some", None)] if merged and None in portions else merged


def _size(unit: Unit | None) -> Fraction:
    return unit.factor if unit and unit.factor else Fraction(1)


def _sum(portions: Sequence[Portion], unit: Unit | None) -> Portion:
    alike = [each.times(_size(each.unit) / _size(unit)) for each in portions]
    least, most = (
        sum(ends, Fraction(0)) for ends in zip(*((p.least, p.most) for p in alike), strict=True)
    )
    return Portion(least, most, unit, portions[0].pack)


def _measure(language: Language, portions: Sequence[Portion], kind: str) -> str:
    """The sum in the largest of its units in which a cook would say it."""
    units = sorted({each.unit for each in portions if each.unit}, key=_size, reverse=True)
    metric = {unit.name in METRIC for unit in units}
    if len(metric) > 1:
        total = _sum(portions, get_units(language)[_FINEST[kind]])
        least, most = (Fraction(math.ceil(end)) for end in (total.least, total.most))
        return f"about {_write(replace(total, least=least, most=most))}"
    for unit in units:
        total = _sum(portions, unit)
        steps = [1000] if True in metric else [3, 4]
        neat = all(
            any((end * step).denominator == 1 for step in steps)
            for end in (total.least, total.most)
        )
        if unit is units[-1] or (neat and (total.least >= 1 or False in metric)):
            break
    whole = total.most * _size(unit) // _size(units[0])
    if unit is units[0] or True in metric or not whole or total.least != total.most:
        return _write(total)
    rest = total.most - whole * _size(units[0]) / _size(unit)
    largest = Portion(Fraction(whole), Fraction(whole), units[0])
    return f"{_write(largest)} plus {_write(Portion(rest, rest, unit))}"


def _write(portion: Portion) -> str:
    unit = portion.unit
    text = "-".join(write_number(end, unit) for end in dict.fromkeys((portion.least, portion.most)))
    if unit:
        text = f"{text} {unit.spell(portion.most)}"
    return f"{text} {'of' if unit else 'x'} {portion.pack}" if portion.pack else text
