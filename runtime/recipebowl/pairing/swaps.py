"""Model-labelled swaps with their ratios, from a language's `swaps.txt`."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import data_rows, split_list
from recipebowl.text.language import Language

Fit = Literal["close", "fair", "weak"]
FITS: tuple[Fit, ...] = get_args(Fit)
"""Best first: the dish is much the same, it is different but good, or it only gets by."""
_EACH_OTHER, _NONE = "~", "-"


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
    fit: Fit = "close"

    @property
    def ratio(self) -> Fraction:
        """The ratio of the main food."""
        return self.ratios[0]


class SwapRow(NamedTuple):
    """A row of `swaps.txt`, as written. The file's head explains each column."""

    foods: str
    stand_ins: str
    ratio: str
    role: str
    fit: str
    note: str

    @property
    def choices(self) -> list[str]:
        """The stand-ins, each of which will do. A row that marks foods as having none has none."""
        written = {_EACH_OTHER: self.foods, _NONE: ""}.get(self.stand_ins, self.stand_ins)
        return split_list(written)

    def named(self, table: FoodTable) -> Iterator[int]:
        """The foods that the row is about. A bundle with a table of its own may lack some."""
        for name in split_list(self.foods):
            if (food := table.ids.get(name.rstrip("*"))) is not None:
                yield food
                if name.endswith("*"):
                    yield from table.descendants(food)


def worse(fit: Fit) -> Fit:
    """The next fit down."""
    return "fair" if fit == "close" else "weak"


@cache
def swap_rows(language: Language) -> list[SwapRow]:
    """The rows of a language's file."""
    lines = data_rows(language.data("swaps.txt"))
    return [SwapRow(*map(str.strip, line.split("|"))) for line in lines]


@lru_cache(maxsize=4)
def labelled_swaps(table: FoodTable) -> dict[int, tuple[LabelledSwap, ...]]:
    """For each food, its swaps, best first: by fit, and then in the order of the file."""
    found: dict[int, dict[tuple[tuple[int, ...], str], LabelledSwap]] = {}
    for row in swap_rows(table.language):
        named = list(row.named(table))
        for swap in _swaps_of(table, row):
            for food in named:
                if food not in swap.foods:
                    found.setdefault(food, {}).setdefault((swap.foods, swap.role), swap)
    return {
        food: tuple(sorted(swaps.values(), key=lambda swap: FITS.index(swap.fit)))
        for food, swaps in found.items()
    }


@lru_cache(maxsize=4)
def without_swaps(table: FoodTable) -> dict[int, str]:
    """The foods marked as having no swap, each with what a cook can do about that."""
    rows = (row for row in swap_rows(table.language) if row.stand_ins == _NONE)
    return {food: row.note for row in rows for food in row.named(table)}


def _swaps_of(table: FoodTable, row: SwapRow) -> Iterator[LabelledSwap]:
    ratios, unit = _amounts(row.ratio or "1")
    fit = FITS[FITS.index(row.fit)] if row.fit else "close"
    for choice in row.choices:
        parts = [part.strip() for part in choice.split("+")]
        if all(part in table.ids for part in parts):
            foods = tuple(table.ids[part] for part in parts)
            yield LabelledSwap(foods, ratios, unit, row.note, row.role, fit)


@cache
def _amounts(ratio: str) -> tuple[tuple[Fraction, ...], str | None]:
    amounts = [part.split() for part in ratio.split("+")]
    return tuple(Fraction(amount[0]) for amount in amounts), next(iter(amounts[0][1:]), None)
