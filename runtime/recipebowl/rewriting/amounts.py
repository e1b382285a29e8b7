"""How much of a new food to use."""

from dataclasses import replace
from fractions import Fraction

from recipebowl.lines.quantity import Quantity, quantity_at
from recipebowl.lines.results import ParsedLine
from recipebowl.lines.weighing import get_scales
from recipebowl.pairing.swaps import LabelledSwap
from recipebowl.rewriting.draft import RewriteDraft
from recipebowl.text.units import get_units

_MOST_COUNTED = 12
_A_PACK, _A_PIECE = 300, 10  # grams, where the table of weights has no figure
_OFF_THE_BONE = Fraction(3, 5)


def quantity(draft: RewriteDraft, value: Fraction | int, unit: str | None = None) -> Quantity:
    """So much of a unit, in the draft's language."""
    return Quantity(Fraction(value), unit, language=draft.table.language.code)


def written(amount: Quantity) -> str:
    """The amount as a cook can measure it."""
    return str(amount.rounded())


def amount_of(line: ParsedLine) -> Quantity | None:
    """How much a line calls for. Packs of a stated size count as their contents."""
    return line.total.contents if line.total and line.quantity is not None else None


def amounts_of(draft: RewriteDraft, food: int) -> list[Quantity]:
    """How much of a food each of its lines calls for."""
    return list(
        filter(None, (amount_of(draft.parser.parse(line)) for line in draft.lines_of(food)))
    )


def rough_grams(draft: RewriteDraft, food: int) -> Fraction:
    """About what all of a food weighs. A volume counts as water would, since bulk is what tells."""
    total, weight = Fraction(0), get_scales(draft.table).weight(food)
    for amount in amounts_of(draft, food):
        if not amount.is_count:
            total += amount.most * amount.unit_size
        elif grams := weight and weight.eaten(amount):
            total += Fraction(grams)
        elif _is_pack(draft, amount):
            total += amount.most * _A_PACK
        else:
            total += amount.most * _A_PIECE
    return total


def _is_pack(draft: RewriteDraft, amount: Quantity) -> bool:
    return bool(amount.unit and get_units(draft.table.language)[amount.unit].pack)


def by_weight(draft: RewriteDraft, food: int, grams: Fraction) -> Quantity:
    """So many grams of a food: as a count if it is bought by number, or in the recipe's system."""
    each = draft.knowledge.grams(food)
    if each and draft.knowledge.takes_plural(food) and grams / each <= _MOST_COUNTED:
        count = grams / each
        return quantity(draft, round(count) if count > Fraction(1, 2) else Fraction(1, 2))
    if _is_metric(draft):
        return quantity(draft, max(5, round(grams / 5) * 5), "g")
    weight = quantity(draft, grams, "g")
    pounds = weight.to("lb") or weight
    return pounds if pounds.value >= 1 else weight.to("oz") or weight


def usual(draft: RewriteDraft, food: int) -> Quantity | None:
    """How much of a food a dish for about four can take."""
    knowledge, language = draft.knowledge, draft.table.language
    kind = knowledge.kind(food)
    counted = knowledge.grams(food) and knowledge.takes_plural(food) and kind.name != "pickle"
    if kind.grams and (counted or (_is_metric(draft) and "strong" not in kind.traits)):
        return by_weight(draft, food, Fraction(kind.grams))
    found = quantity_at(language, language.split(kind.amount), 0)
    return found[0] if found else None


def _is_metric(draft: RewriteDraft) -> bool:
    totals = list(
        filter(None, (draft.parser.parse(line).total for line in draft.recipe.ingredients))
    )
    return sum(t.is_metric for t in totals) > sum(t.unit in ("cup", "oz", "lb") for t in totals)


def new_amount(
    draft: RewriteDraft, old: int, new: int, swap: LabelledSwap | None, line: ParsedLine
) -> Quantity | None:
    """How much of the new food, or None if the line's own amount holds."""
    amount = amount_of(line)
    if amount is None or old == new:
        return None
    if swap and (swap.unit or swap.ratio != 1):
        return _by_ratio(draft, old, new, swap, line, amount)
    was, will_be = draft.knowledge.kind(old), draft.knowledge.kind(new)
    unlike = not swap and was is not will_be and "strong" in was.traits | will_be.traits
    if unlike and (typical := usual(draft, new)):
        return typical if "strong" in will_be.traits else typical.times(Fraction(1, 2))
    if amount.is_count:
        return (
            None if _count_holds(draft, old, new, swap, amount) else _weighed(draft, old, new, line)
        )
    meatless = draft.knowledge.is_flesh(old) and not draft.knowledge.is_flesh(new)
    if meatless and draft.matches("on the bone", line.text):
        return amount.times(_OFF_THE_BONE)
    return amount if line.pack and was is not will_be and "solid" in will_be.traits else None


def _by_ratio(
    draft: RewriteDraft, old: int, new: int, swap: LabelledSwap, line: ParsedLine, amount: Quantity
) -> Quantity | None:
    was, will_be = draft.knowledge.kind(old), draft.knowledge.kind(new)
    if swap.unit:
        return replace(amount.times(swap.ratio), unit=swap.unit)
    if amount.unit == "stick" and was.name == "butter":
        amount = replace(amount.times(Fraction(1, 2)), unit="cup")
    elif amount.is_count and was is not will_be and "strong" in will_be.traits:
        return usual(draft, new)
    elif amount.is_count and draft.knowledge.is_flesh(old):
        return _weighed(draft, old, new, line)
    for extra in line.extra:
        amount = amount.plus(extra) or amount
    return amount.times(swap.ratio)


def _count_holds(
    draft: RewriteDraft, old: int, new: int, swap: LabelledSwap | None, count: Quantity
) -> bool:
    """Whether as many cans, slices or whole ones of the new food will do."""
    knowledge = draft.knowledge
    was, will_be = knowledge.kind(old), knowledge.kind(new)
    if _is_pack(draft, count) or count.unit in knowledge.words("units"):
        as_soft = "solid" not in will_be.traits - was.traits and count.unit != "stick"
        unsliced = not _is_pack(draft, count) and knowledge.takes_plural(new)
        return was is will_be or bool(swap and as_soft and not unsliced)
    grams, each = knowledge.grams(old), knowledge.grams(new)
    alike = not grams or not each or Fraction(2, 3) <= Fraction(grams, each) <= Fraction(3, 2)
    countable = (knowledge.takes_plural(new) and each) or will_be.name in ("fish", "egg")
    return count.unit is None and was is will_be and alike and bool(countable or not grams)


def _weighed(draft: RewriteDraft, old: int, new: int, line: ParsedLine) -> Quantity | None:
    """The weight of what a line counts, or else a usual amount."""
    count, grams = amount_of(line), draft.knowledge.grams(old)
    if line.equivalents:  # "2 tenderloins (800 g in all)"
        return line.equivalents[0]
    if count and grams and not _is_pack(draft, count):
        whole = count.unit in (None, "stick") or count.unit not in draft.knowledge.words("units")
        if whole or draft.knowledge.is_flesh(old):
            return by_weight(draft, new, count.value * grams)
    typical = usual(draft, new)
    main = draft.knowledge.kind(old).name in ("meat", "joint", "fish")
    return typical.times(2) if typical and main else typical
