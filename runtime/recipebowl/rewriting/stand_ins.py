"""Choosing how one food stands in for another."""

from collections.abc import Sequence
from dataclasses import dataclass

from recipebowl.errors import AdaptError
from recipebowl.foods.lexicon import phrase_key
from recipebowl.pairing.swaps import LabelledSwap, labelled_swaps
from recipebowl.rewriting.amounts import measures_of
from recipebowl.rewriting.draft import Draft
from recipebowl.rewriting.objections import has_amount, objection, other_part

_CAUTION = "It behaves differently, and no ratio is known. Check the amount and the method."


@dataclass(frozen=True, slots=True)
class StandIn:
    """A food under the name to write, and the labelled swap behind it, if there is one."""

    food: int
    name: str
    swap: LabelledSwap | None = None
    caution: str = ""


def matching(draft: Draft, asked: int) -> list[int]:
    """The recipe's foods that a cook means by a name: "pork" means pork chops and ground pork."""
    table, knowledge = draft.table, draft.knowledge
    name = set(phrase_key(table.language, table.names[asked]).split())

    def meant(food: int) -> bool:
        if knowledge.source(food) == asked and food != asked:
            named = name <= set(phrase_key(table.language, table.names[food]).split())
            return named or knowledge.among(food, [asked])
        return food == asked

    def kind_of(food: int) -> bool:
        return asked in table.ancestors(food)

    alike = [f for f in draft.foods if kind_of(f) and knowledge.kind(f) is knowledge.kind(asked)]
    exact = [f for f in draft.foods if meant(f) or (f in alike and asked not in draft.foods)]
    made_with = [
        food
        for food in draft.foods
        if asked in table.rows[food].made_with
        and name <= set(phrase_key(table.language, table.names[food]).split())
    ]
    in_steps = (m.food for at in range(len(draft.recipe.steps)) for m in draft.mentions[at])
    return (
        exact
        or [food for food in draft.foods if kind_of(food)]
        or made_with
        or [food for food in draft.foods if knowledge.source(asked) == food]
        or list(dict.fromkeys(food for food in in_steps if meant(food)))
    )


def counterpart(draft: Draft, old: int, asked: int, new: int) -> int:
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


def swaps_for(draft: Draft, food: int) -> list[LabelledSwap]:
    """The labelled swaps of a food, then those of the broader foods that are cooked like it."""
    table, kind = draft.table, draft.knowledge.kind
    alike = (other for other in (food, *table.ancestors(food)) if kind(other) is kind(food))
    return [swap for other in alike for swap in labelled_swaps(table).get(other, ())]


def stand_in(draft: Draft, old: int, new: int, swaps: list[LabelledSwap], offered: bool) -> StandIn:
    """`new` as a stand-in for `old` in this recipe. Raises `AdaptError` if that is not sound.

    The first of `swaps` that suits the recipe is used. With none, a food that is `offered` as a
    substitute may play another part than the old one, and the cook is told so.
    """
    table, names = draft.table, draft.table.names
    usable = [swap for swap in swaps if has_amount(draft, old, swap)]
    choices: Sequence[LabelledSwap | None] = usable or [None]
    reasons = {swap: objection(draft, old, new, swap, offered) for swap in choices}
    swap = min(reasons, key=lambda swap: bool(reasons[swap]))
    if reasons[swap]:
        raise AdaptError(f"Cannot use {names[new]} in place of {names[old]}: {reasons[swap]}.")
    caution = _CAUTION if not swap and other_part(draft, old, new) else ""
    if caution and not _has_measure(draft, old, new):
        raise AdaptError(
            f"Cannot use {names[new]} in place of {names[old]}: the recipe counts them, and no "
            "amount can be worked out. Give the line a weight or a volume."
        )
    name, animal = table.names[new], table.names[draft.knowledge.source(new)]
    unnamed = any(new in row for row in draft.knowledge.cuts) and animal not in name
    return StandIn(new, f"{animal} {name}" if unnamed else name, swap, caution)


def _has_measure(draft: Draft, old: int, new: int) -> bool:
    """False if the old food is counted, and neither its weight nor a usual amount is known."""
    known = draft.knowledge.grams(old) or draft.knowledge.kind(new).amount
    return bool(known) or all(measure.unit for measure in measures_of(draft, old))
