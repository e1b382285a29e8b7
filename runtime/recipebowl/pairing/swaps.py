"""Model-labelled swaps with their ratios, from a language's `swaps.txt`."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import data_rows, split_list


@dataclass(frozen=True, slots=True)
class LabelledSwap:
    """Foods that together stand in for another; the first is the main one.

    `ratios` has the amount of each for one of the original, in the original's unit or, where `unit`
    is set, in that unit for each one counted. `role` is where the swap holds: "" (anywhere),
    "baking", "savoury", "binder" or "seasoning". `note` tells a cook the ratio or the method.
    """

    foods: tuple[int, ...]
    ratios: tuple[Fraction, ...]
    unit: str | None
    note: str
    role: str

    @property
    def ratio(self) -> Fraction:
        """The ratio of the main food."""
        return self.ratios[0]


@lru_cache(maxsize=4)
def labelled_swaps(table: FoodTable) -> dict[int, tuple[LabelledSwap, ...]]:
    """For each food, its swaps, best first."""
    found: dict[int, dict[tuple[tuple[int, ...], str], LabelledSwap]] = {}
    for line in data_rows(table.language.data("swaps.txt")):
        names, stand_ins, ratio, role, note = (cell.strip() for cell in line.split("|"))
        amounts = [part.split() for part in (ratio or "1").split("+")]
        ratios = tuple(Fraction(amount[0]) for amount in amounts)
        unit = amounts[0][1] if amounts[0][1:] else None
        for stand_in in split_list(names if stand_ins == "~" else stand_ins):
            parts = [part.strip() for part in stand_in.split("+")]
            if all(part in table.ids for part in parts):
                foods = tuple(table.ids[part] for part in parts)
                swap = LabelledSwap(foods, ratios, unit, note, role)
                for food in _named(table, names):
                    if food not in foods:
                        found.setdefault(food, {}).setdefault((foods, role), swap)
    return {food: tuple(swaps.values()) for food, swaps in found.items()}


def _named(table: FoodTable, names: str) -> Iterator[int]:
    """The foods of a row. An older bundle's table may lack some."""
    for name in split_list(names):
        if (food := table.ids.get(name.rstrip("*"))) is not None:
            yield food
            if name.endswith("*"):
                yield from table.descendants(food)
