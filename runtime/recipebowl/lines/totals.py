"""From a line's amounts to how much it asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from recipebowl.lines.quantity import Quantity
from recipebowl.lines.results import Amount, ParsedLine
from recipebowl.text.language import Language
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spelling import inflect_unit
from recipebowl.text.units import get_units


@dataclass(slots=True)
class _Term:
    """An amount that a line adds or takes away, and the same in other units."""

    quantity: Quantity
    taken: bool = False
    equivalents: list[Quantity] = field(default_factory=list)


def with_total(language: Language, line: ParsedLine) -> ParsedLine:
    """The line with its `total`, `extra` and `equivalents` worked out from its amounts."""
    terms = _terms(language, line, line.main) if line.main else []
    if not terms:
        return line
    total, extra = terms[0].quantity, []
    for term in terms[1:]:
        joined = _joined(total, term.quantity, term.taken)
        if joined is None and not term.taken:
            extra.append(term.quantity)
        total = joined or total
    return replace(line, total=total, extra=tuple(extra), equivalents=_equivalents(terms))


def parts_of(language: Language, line: ParsedLine, first: Amount) -> list[Quantity]:
    """One of a line's amounts, and those that the line adds to it, each in its own unit."""
    parts: list[Quantity] = []
    for term in _terms(language, line, first):
        if not term.taken:
            parts.append(term.quantity)
        elif left := parts[0].minus(term.quantity):
            parts[0] = left.to(parts[0].unit) or left
    return parts


def implies_one(language: Language, line: str, amount: Amount) -> bool:
    """Whether a unit without a number means one of it, as in "small bunch of parsley"."""
    if amount.quantity is not None or not amount.unit_at:
        return False
    start, end = amount.unit_at
    if inflect_unit(language, line[start:end], False) != line[start:end]:
        return False
    before, numbers = language.split(line[:start]), get_numbers(language)
    return all(
        not token.isalpha()
        or numbers.has_role(before, at, "size")
        or get_units(language).match(before, at)
        for at, token in enumerate(before)
    )


def quantity_of(language: Language, amount: Amount) -> Quantity:
    """An amount as a quantity. A unit without a number counts as one of it."""
    value = Fraction(1) if amount.quantity is None else amount.quantity
    return Quantity(value, amount.unit, amount.upper, language=language.code)


def _terms(language: Language, line: ParsedLine, first: Amount) -> list[_Term]:
    if first.quantity is None and not implies_one(language, line.text, first):
        return []
    terms = [_Term(quantity_of(language, first))]
    if first.role != "main":
        return terms
    amounts = line.amounts[line.amounts.index(first) :]
    if terms[0].quantity.is_count:
        terms[0].quantity = replace(terms[0].quantity, pack=_pack(language, line.text, amounts))
    for before, amount in pairwise(amounts):
        quantity, last = quantity_of(language, amount), terms[-1]
        if amount.role in ("alternative", "other"):  # what follows tells of another food
            break
        if amount.role == "equivalent":
            last.equivalents.append(quantity)
        elif amount.role in ("plus", "minus"):
            taken = amount.role == "minus"
            if _extends_equivalent(last, quantity, _between(line.text, before, amount)):
                same = last.equivalents.pop()
                last.equivalents.append(_joined(same, quantity, taken) or same)
            else:
                terms.append(_Term(quantity, taken))
    return terms


def _pack(language: Language, text: str, amounts: Sequence[Amount]) -> Quantity | None:
    """The size of each thing counted, which may itself be a sum: "2 (1 lb 4 oz) cans"."""
    for amount, after in zip(amounts, [*amounts[1:], None], strict=True):
        if amount.role == "pack" and amount.quantity and amount.unit:
            pack = quantity_of(language, amount)
            if after and after.role == "size" and not _between(text, amount, after).strip(" .-"):
                more = quantity_of(language, after)
                if _alike(pack, more) and more.unit_size < pack.unit_size:
                    return pack.plus(more)
            return pack
    return None


def _between(text: str, before: Amount, after: Amount) -> str:
    return text[max(before.places)[1] : min(after.places)[0]]


def _alike(one: Quantity, other: Quantity) -> bool:
    """Whether two quantities measure the same thing in the same system."""
    return (one.kind, one.is_metric) == (other.kind, other.is_metric)


def _extends_equivalent(term: _Term, more: Quantity, gap: str) -> bool:
    """Whether `more` is as in "500g/1lb 2oz", and not as in "1 cup (120 g) plus 2 tbsp"."""
    if not term.equivalents or re.search(r"[)\]]", gap):
        return False
    return not gap.strip() or (
        _alike(term.equivalents[-1], more) and not _alike(term.quantity, more)
    )


def _joined(total: Quantity, more: Quantity, taken: bool) -> Quantity | None:
    return total.minus(more) if taken else total.plus(more)


def _equivalents(terms: Sequence[_Term]) -> tuple[Quantity, ...]:
    if not terms[0].equivalents:  # "1lb 2oz/500g" restates all of its terms at once
        return tuple(terms[-1].equivalents)
    return tuple(filter(None, (_restated(first, terms[1:]) for first in terms[0].equivalents)))


def _restated(first: Quantity, terms: Sequence[_Term]) -> Quantity | None:
    """An equivalent of the first term, made into one of the whole line if the line allows it."""
    total = first
    for term in terms:
        sums = (_joined(total, each, term.taken) for each in (*term.equivalents, term.quantity))
        if (joined := next(filter(None, sums), None)) is None:
            return None
        total = joined
    return total
