"""Choosing how one food stands in for another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from recipebowl.errors import AdaptError
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.restrictions import Restriction
from recipebowl.pairing.allergens import safest_first
from recipebowl.pairing.swaps import LabelledSwap, labelled_swaps
from recipebowl.rewriting.amounts import amounts_of
from recipebowl.rewriting.draft import RewriteDraft
from recipebowl.rewriting.objections import has_amount, objection, other_part
from recipebowl.rewriting.references import is_in_title

_CAUTION = "It behaves differently, and no ratio is known. Check the amount and the method."


@dataclass(frozen=True, slots=True)
class StandIn:
    """A food under the name to write, and the labelled swap behind it, if there is one."""

    food: int
    name: str
    swap: LabelledSwap | None = None
    caution: str = ""


def matching(draft: RewriteDraft, asked: int) -> list[int]:
    """The recipe's foods that a cook means by a name: "pork" means pork chops and ground pork."""
    return next(filter(None, _meanings(draft, asked)), [])


def _meanings(draft: RewriteDraft, asked: int) -> Iterator[list[int]]:
    """The foods that a name could mean, from the closest sense to the loosest."""
    table, kind = draft.table, draft.knowledge.kind
    kinds = [food for food in draft.foods if asked in table.ancestors(food)]
    alike = [] if asked in draft.foods else [food for food in kinds if kind(food) is kind(asked)]
    yield [food for food in draft.foods if _is_cut_of(draft, food, asked) or food in alike]
    yield kinds
    made = (food for food in draft.foods if asked in table.rows[food].made_with)
    yield [food for food in made if _is_named_for(draft, food, asked)]
    yield [food for food in draft.foods if draft.knowledge.source(asked) == food]
    yield _only_in_steps(draft, asked)


def _only_in_steps(draft: RewriteDraft, asked: int) -> list[int]:
    """Beside a listed meat, a step's "steaks" are that meat and not beef."""
    is_flesh = draft.knowledge.is_flesh
    if is_flesh(asked) and any(map(is_flesh, draft.foods)):
        return []
    named = (m.food for at in range(len(draft.recipe.steps)) for m in draft.mentions[at])
    return list(dict.fromkeys(food for food in named if _is_cut_of(draft, food, asked)))


def _is_cut_of(draft: RewriteDraft, food: int, asked: int) -> bool:
    if food == asked or draft.knowledge.source(food) != asked:
        return food == asked
    return _is_named_for(draft, food, asked) or draft.knowledge.among(food, [asked])


def _is_named_for(draft: RewriteDraft, food: int, asked: int) -> bool:
    language, names = draft.table.language, draft.table.names
    ours, theirs = (set(phrase_key(language, names[each]).split()) for each in (asked, food))
    return ours <= theirs


def counterpart(draft: RewriteDraft, old: int, asked: int, new: int) -> int:
    """The form of `new` that matches `old`: beef for ground pork is ground beef."""
    table, knowledge = draft.table, draft.knowledge
    source = knowledge.source(old)
    if knowledge.source(new) != new or (old == asked and source in (old, new)):
        return new
    for kind in (old, *table.ancestors(old)):
        for row in (row for row in knowledge.cuts if kind in row):
            for cut in row:
                if knowledge.source(cut) == new:
                    return cut
    name = table.names[old].replace(table.names[asked], table.names[new])
    found = table.lexicon.food(phrase_key(table.language, name))
    alike = found is not None and found != old and knowledge.kind(found) is knowledge.kind(old)
    return found if found is not None and alike else new


def swaps_for(draft: RewriteDraft, food: int) -> list[LabelledSwap]:
    """A food's labelled swaps, those of the broader foods that cook like it, and its kind's."""
    table, knowledge, kind = draft.table, draft.knowledge, draft.kind(food)
    broader = [other for other in table.ancestors(food) if knowledge.kind(other) is kind]
    if kind.name == "other":  # nothing says that it is like its broader foods
        broader = []
    swaps = [swap for other in (food, *broader) for swap in labelled_swaps(table).get(other, ())]
    role = "savoury" if "savoury" in kind.traits or kind.name == "egg" else ""
    ratio, unit = (Fraction(1, 4), "cup") if kind.name == "egg" else (Fraction(1), None)
    general = knowledge.stand_ins.get(kind.name, ())
    return swaps + [
        LabelledSwap((o,), (ratio,), unit, "", role, "fair") for o in general if o != food
    ]


def stand_ins_for(draft: RewriteDraft, food: int, restriction: Restriction) -> list[StandIn]:
    """What may fit a restriction in a food's place, best first.

    The line's own alternatives lead. A weak swap is not offered for the food in the title.
    """
    table = draft.table
    offered = [
        LabelledSwap((other,), (Fraction(1),), None, "", "")
        for other in draft.alternatives(food)
        if ("strong" in draft.kind(other).traits) <= ("strong" in draft.kind(food).traits)
    ]
    in_title = is_in_title(draft, food)
    known = [swap for swap in swaps_for(draft, food) if swap.fit != "weak" or not in_title]
    known.sort(
        key=lambda swap: (
            swap.fit == "weak",
            swap.foods[0] in draft.foods and _is_bulk(draft, food),
        )
    )
    swaps = [
        s
        for s in offered + known
        if not any(restriction.surely_rules_out(draft.table, f) for f in s.foods)
    ]
    swaps = safest_first(table, food, swaps, restriction)
    return [StandIn(swap.foods[0], table.names[swap.foods[0]], swap) for swap in swaps]


def _is_bulk(draft: RewriteDraft, food: int) -> bool:
    """Whether a second line of one stand-in would be dull, as it is for nuts and not for milk."""
    return "solid" in draft.kind(food).traits and draft.kind(food).name != "butter"


def stand_in(
    draft: RewriteDraft, old: int, new: int, swaps: list[LabelledSwap], offered: bool
) -> StandIn:
    """`new` as a stand-in for `old` in this recipe. Raises `AdaptError` if that is not sound.

    The first of `swaps` that suits the recipe is used. With none, a food that is `offered` as a
    substitute may play another part than the old one, and the cook is told so.
    """
    table, names = draft.table, draft.table.names
    usable = [swap for swap in swaps if has_amount(draft, old, swap)]
    choices: Sequence[LabelledSwap | None] = usable or [None]
    reasons = {swap: objection(draft, old, new, swap, offered) for swap in choices}
    swap = min(reasons, key=lambda swap: bool(reasons[swap]))
    request = f"use {names[new]} in place of {names[old]}"
    if reasons[swap]:
        raise AdaptError(request, reasons[swap], names[new])
    caution = _CAUTION if not swap and other_part(draft, old, new) else ""
    if caution and not _has_measure(draft, old, new):
        reason = "the recipe counts them, and no amount can be worked out"
        raise AdaptError(request, reason, names[new], "Give the line a weight or a volume")
    name, animal = table.names[new], table.names[draft.knowledge.source(new)]
    unnamed = any(new in row for row in draft.knowledge.cuts) and animal not in name
    return StandIn(new, f"{animal} {name}" if unnamed else name, swap, caution)


def _has_measure(draft: RewriteDraft, old: int, new: int) -> bool:
    """False if the old food is counted, and neither its weight nor a usual amount is known."""
    known = draft.knowledge.grams(old) or draft.knowledge.kind(new).amount
    return bool(known) or all(amount.unit for amount in amounts_of(draft, old))
