"""What a cook has, and so what each recipe lacks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.model import Floats
from recipebowl.foods.table import FoodTable
from recipebowl.ranking.leanings import NO_LEANINGS, Leanings


@dataclass(frozen=True, slots=True)
class AtHand:
    """The pantry and the staples, as ids. Staples are also never suggested."""

    pantry: tuple[int, ...]
    staples: NDArray[np.bool_]
    met: tuple[int, ...]
    """All that they will do for, beyond the table's own staples."""
    held: tuple[int, ...]
    """Those of `met` that are really there, and so can stand in: onion, not each kind of it."""
    costs: Floats
    """For each food, and then for "nothing": 0 if it is at hand, and 1 if it is missing."""
    leanings: Leanings = NO_LEANINGS

    @classmethod
    def of(cls, table: FoodTable, staples: Sequence[int], pantry: Sequence[int]) -> Self:
        """What a cook with these staples and this pantry has."""
        met = sorted(_met(table, (*staples, *pantry)))
        costs = np.ones(len(table) + 1, np.float32)
        costs[[*met, -1]] = 0
        stocked = np.zeros(len(table), bool)
        stocked[list(staples)] = True
        beyond = tuple(food for food in met if not (table.staples[food] or table.groups[food]))
        there = {each for food in (*staples, *pantry) for each in table.satisfies(food)}
        held = tuple(food for food in beyond if food in there)
        return cls(tuple(pantry), stocked, beyond, held, costs)

    def costs_with(self, table: FoodTable, foods: Iterable[int]) -> Floats:
        """A copy of `costs` in which some more foods are at hand."""
        costs = self.costs.copy()
        costs[list(_met(table, foods))] = 0
        return costs


def _met(table: FoodTable, foods: Iterable[int]) -> set[int]:
    return {each for food in foods for each in table.meets(food)}


class Forms(NamedTuple):
    """What a recipe may call for that counts as using a food."""

    same: list[int]
    """The food itself, and what a cook who has it needs nothing else for."""
    any: list[int]
    """Those, and its other forms: thigh for breast."""

    @classmethod
    def of(cls, table: FoodTable, food: int) -> Self:
        """The forms of a food."""
        met = [other for other in table.meets(food) if not table.groups[other]]
        variants = table.variants(food)
        same = [food, *(f for f in met if f in variants or f not in table.ancestors(food))]
        others = (*met, *variants, *_ground(table, food))
        return cls(list(dict.fromkeys(same)), list(dict.fromkeys((food, *others))))


def _ground(table: FoodTable, food: int) -> list[int]:
    """Ground chicken is filed under ground meat, but a dish of it is still a chicken dish."""
    row = table.rows[food]
    ending = f" {row.name}"
    return [
        other
        for other, made in enumerate(table.rows if row.aisle == "meat" else ())
        if made.made_with == (food,) and made.aisle == "meat" and made.name.endswith(ending)
    ]


@dataclass(frozen=True, slots=True)
class Query:
    """Some foods to cook with, as every search over recipes sees them."""

    foods: Sequence[int]
    forms: list[Forms]
    costs: Floats
    """For each food, and then for "nothing": 0 if it is at hand, 1 if it is missing, and in
    between if it has a stand-in."""
    pantry: tuple[int, ...]
    """What is at hand beyond these foods and the table's own staples."""
    stand_ins: dict[int, int]
    """For a food that may be missing, the food at hand that can replace it."""
    leanings: Leanings = NO_LEANINGS
