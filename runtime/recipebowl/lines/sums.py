"""Adding up what recipes need of one food, into an amount that a shopper can buy."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from recipebowl.lines.kitchen import AS_WRITTEN, Kitchen, Stuff
from recipebowl.lines.measures import SPOONS, TOLERANCE
from recipebowl.lines.quantity import Quantity, joined
from recipebowl.lines.weighing import Weight
from recipebowl.text.units import get_units

_SOLD_BY = (None, "bunch", "head", "bulb", "clove", "stalk", "rib", "stick", "slice")
_SMALLEST_PIECE = 20  # grams: nobody counts out the almonds to buy
_MOST_PIECES = 24
_FEW_OUNCES = 15


class Need(NamedTuple):
    """A quantity that a line asks for, and the food as that line describes it."""

    quantity: Quantity
    stuff: Stuff

    @property
    def grams(self) -> float | None:
        """What the most of it weighs as bought: cooked rice counts as the dry that makes it."""
        weight, bought = self.stuff.weight, _as_bought(self.stuff)
        grams = weight.grams(self.quantity.at_most) if weight else None
        if not (grams and weight and bought and self.is_cooked):
            return grams
        cooked, raw = weight.row.nutrients, bought.row.nutrients
        return grams * cooked.kcal / raw.kcal if cooked and raw and raw.kcal else grams

    @property
    def is_cooked(self) -> bool:
        """Whether it is measured once cooked, and so is not an amount to buy."""
        return self.state == "cooked" and not self.quantity.is_count

    @property
    def state(self) -> str:
        """Such as "dry" or "canned", if the line says that it is not as it is usually bought."""
        weight = self.stuff.weight
        return weight.row.state if weight else ""


class Sum(NamedTuple):
    """A total, the words for it, and the state in which it is bought if that is not the usual."""

    total: Quantity
    said: str
    state: str = ""


def add_up(needs: Iterable[Need], kitchen: Kitchen) -> list[Sum]:
    """One sum for a food, and another only for what cannot be weighed or is dried."""
    needs = list(needs)
    dried = [need for need in needs if need.state == "dry"]
    others = [need for need in needs if need.state != "dry"]
    return _sums(others, kitchen) + [each._replace(state="dry") for each in _sums(dried, kitchen)]


def _as_bought(stuff: Stuff) -> Weight | None:
    return replace(stuff, text="").weight


def _sums(needs: Sequence[Need], kitchen: Kitchen) -> list[Sum]:
    groups: dict[tuple[str, str], list[Need]] = {}
    for need in needs:
        each = need.quantity
        kind = (each.unit or "") if each.is_count else each.kind
        groups.setdefault((kind, str(each.pack or "")), []).append(need)
    ordered = [groups[key] for key in sorted(groups)]
    weighed = [group for group in ordered if all(need.grams for need in group)]
    together = [need for group in weighed for need in group]
    if len(weighed) < 2 and not any(need.is_cooked for need in together):
        return [_plain_sum(group, kitchen) for group in ordered]
    apart = [_plain_sum(group, kitchen) for group in ordered if group not in weighed]
    return [_weighed_sum(together, kitchen), *apart]


def _plain_sum(needs: Sequence[Need], kitchen: Kitchen) -> Sum:
    """The sum of quantities that convert to each other."""
    parts = sorted((need.quantity for need in needs), key=lambda q: q.unit_size, reverse=True)
    total = reduce(lambda total, each: total.plus(each) or total, parts)
    if total.is_count:
        return _said(_whole(total, kitchen))
    mixed = len({part.is_metric for part in parts}) > 1
    if mixed and kitchen.system == AS_WRITTEN:
        total = total.to({"mass": "g", "volume": "ml"}.get(total.kind, "cm")) or total
    elif not total.is_metric and not mixed:
        total = total.to(parts[0].unit) or total
    converted = kitchen.converted(total, needs[0].stuff)
    return _said(_measured(converted or total, kitchen, needs[0].stuff), about=mixed)


def _weighed_sum(needs: Sequence[Need], kitchen: Kitchen) -> Sum:
    """The sum of pieces, weights and volumes, in the way that the food is sold."""
    grams = sum(need.grams or 0 for need in needs)
    stuff = needs[0].stuff if needs[0].state == "dry" else replace(needs[0].stuff, text="")
    if count := _in_pieces(needs, grams, kitchen):
        return _said(_whole(count, kitchen), about=True)
    parts = [need.quantity.contents for need in needs]
    metric = any(part.is_metric for part in parts)
    if kitchen.system != AS_WRITTEN:
        metric = kitchen.system == "metric"
    by_volume = stuff.is_poured or (all(part.kind != "mass" for part in parts) and not metric)
    unit = ("ml" if metric else "cup") if by_volume else ("g" if metric else "oz")
    total = Quantity(Fraction(grams).limit_denominator(100), "g", language=kitchen.language.code)
    total = (stuff.weight.amount(grams, unit) if stuff.weight else None) or total
    return _said(_measured(total, kitchen, stuff), about=True)


def _in_pieces(needs: Sequence[Need], grams: float, kitchen: Kitchen) -> Quantity | None:
    """So many grams as packs or pieces, if a recipe counts the food in something that is sold."""
    units, bought = get_units(kitchen.language), _as_bought(needs[0].stuff)
    counted = [need for need in needs if need.quantity.is_count]
    ways = []
    for need in counted:
        one = replace(need.quantity, value=Fraction(1), upper=None)
        is_pack = bool(one.unit and units[one.unit].pack)
        weight = need.stuff.weight if is_pack else bought
        each = weight.grams(one) if weight else None
        sold = is_pack or one.unit in _SOLD_BY
        if each and sold and (each >= _SMALLEST_PIECE or one.unit or len(counted) == len(needs)):
            ways.append((each, one))
    if not ways:
        return None
    each, one = max(ways, key=lambda way: way[0])
    count = Fraction(grams / each).limit_denominator(100)
    return one.times(count) if 0 < count <= _MOST_PIECES else None


def _whole(count: Quantity, kitchen: Kitchen) -> Quantity:
    """Things are bought whole. A sliver is no reason for one more."""
    least, most = (
        Fraction(max(1, math.ceil(end - TOLERANCE))) for end in (count.value, count.most)
    )
    pack = count.pack
    if pack and kitchen.is_foreign(pack) and not pack.upper:
        unit = {"mass": ("oz", "g"), "volume": ("fl oz", "ml")}[pack.kind][not pack.is_metric]
        pack = (pack.to(unit) or pack).rounded()
    return replace(count, value=least, upper=None if most == least else most, pack=pack)


def _measured(total: Quantity, kitchen: Kitchen, stuff: Stuff) -> tuple[Quantity, ...]:
    """A sum of whole grams or millilitres is kept to the last one, and ounces are whole."""
    ounces = total.to("oz") if total.kind == "mass" and not total.is_metric else None
    if ounces and 1 < ounces.most < _FEW_OUNCES:
        return (_whole(ounces, kitchen),)
    if total.is_metric and total.kind != "length" and not total.upper:
        small, large = ("g", "kg") if total.kind == "mass" else ("ml", "l")
        total = total.to(small) or total
        if total.value.denominator == 1:
            return ((total.to(large) or total) if total.value >= 1000 else total,)
    cups = kitchen.system == "us" or total.unit not in SPOONS
    return replace(kitchen, cups=cups).measured(total, stuff)


def _said(total: Quantity | tuple[Quantity, ...], *, about: bool = False) -> Sum:
    parts = total if isinstance(total, tuple) else (total,)
    return Sum(parts[0], "about " * about + joined([str(part) for part in parts], parts[0].kind))
