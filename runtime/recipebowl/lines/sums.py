"""Adding up the quantities of one food, and saying each sum as a cook would."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from recipebowl.lines.quantity import Quantity

_FINEST = {"mass": "g", "volume": "ml", "length": "cm"}


def add_up(quantities: Iterable[Quantity]) -> list[tuple[Quantity, str]]:
    """The exact sum of each group of quantities that convert, with the words for it.

    Packs are added only to packs of the same size, since that is how they are bought.
    """
    groups: dict[tuple[str, str], list[Quantity]] = {}
    for each in quantities:
        kind = (each.unit or "") if each.is_count else each.kind
        groups.setdefault((kind, str(each.pack or "")), []).append(each)
    sums = []
    for key in sorted(groups):
        group = sorted(groups[key], key=lambda each: each.unit_size, reverse=True)
        total = reduce(lambda total, each: total.plus(each) or total, group)
        sums.append((total, str(total) if total.is_count else _said(total, group)))
    return sums


def _said(total: Quantity, parts: Sequence[Quantity]) -> str:
    """A sum in the largest of its parts' units that suits it. The parts come largest first."""
    if len({part.is_metric for part in parts}) > 1:
        fine = total.to(_FINEST[total.kind]) or total
        least, most = (Fraction(math.ceil(end)) for end in (fine.value, fine.most))
        return f"about {replace(fine, value=least, upper=most)}"
    ways = [total.to(unit) or total for unit in dict.fromkeys(part.unit for part in parts)]
    suitable = (way for way in ways if way.is_neat and (way.value >= 1 or not way.is_metric))
    largest, chosen = ways[0], next(suitable, ways[-1])
    if chosen is largest or total.is_metric or total.upper or largest.value < 1:
        return str(chosen)
    whole = replace(largest, value=Fraction(int(largest.value)))
    rest = replace(largest, value=largest.value % 1)
    return f"{whole} plus {rest.to(chosen.unit)}"
