"""Keeps a swap from trading one allergen for another without a word."""

from collections.abc import Iterable, Sequence

from recipebowl.foods.facts import ANIMAL, BIT, mask_of
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.swaps import LabelledSwap

_MAJOR = {
    "milk": "milk",
    "egg": "egg",
    "fish": "fish",
    "crustacean": "shellfish",
    "mollusc": "shellfish",
    "peanut": "peanuts",
    "tree-nut": "tree nuts",
    "soy": "soy",
    "sesame": "sesame",
    "wheat": "wheat",
    "gluten": "gluten",
}
"""The major allergens, each with a cook's word for it."""
_FROM_ANIMALS = ANIMAL | BIT["milk"] | BIT["egg"]


def safest_first(
    table: FoodTable, food: int, swaps: Iterable[LabelledSwap], restriction: Restriction
) -> list[LabelledSwap]:
    """The swaps in their order, unless `food` is being replaced because of an allergy.

    Then those that bring no other major allergen lead: sunflower seeds, and not almonds, for
    peanuts. Weak ones stay where they are, if a better one can lead.
    """
    swaps = list(swaps)
    if not _is_allergy(table, food, restriction):
        return swaps
    plain = [swap for swap in swaps if not _brought(table, food, swap.foods)]
    leading = [swap for swap in plain if swap.fit != "weak"] or plain[:1]
    return leading + [swap for swap in swaps if swap not in leading]


def allergen_note(table: FoodTable, food: int, stand_ins: Sequence[int]) -> str:
    """A sentence that names the major allergens that stand-ins have and `food` lacks, or ""."""
    brought = _brought(table, food, stand_ins)
    if brought & BIT["wheat"]:
        brought &= ~BIT["gluten"]
    words = dict.fromkeys(word for fact, word in _MAJOR.items() if brought & BIT[fact])
    return f"Contains {' and '.join(words)}." if words else ""


def _brought(table: FoodTable, food: int, stand_ins: Sequence[int]) -> int:
    held = 0
    for each in stand_ins:
        held |= table.rows[each].sure
    return held & ~table.rows[food].sure & mask_of(_MAJOR)


def _is_allergy(table: FoodTable, food: int, restriction: Restriction) -> bool:
    avoided = restriction.facts & mask_of(_MAJOR)
    if restriction.facts & BIT["meat"]:  # a vegan shuns milk by choice, and tofu is welcome
        avoided &= ~_FROM_ANIMALS
    return bool((table.rows[food].sure | table.rows[food].maybe) & avoided)
