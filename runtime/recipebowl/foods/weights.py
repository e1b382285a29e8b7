"""The table of weights: what each food weighs and holds, by the USDA's figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

import msgpack

from recipebowl.foods.table import FoodTable
from recipebowl.nutrients import Nutrients
from recipebowl.text.data_files import data_rows, data_sections, split_list
from recipebowl.text.language import Language, get_language

Figures = Mapping[str, float]
_GROUP_FIGURES = ("cup", "edible")  # the members of a group are of no one size
_ALIKE = 1.25


@dataclass(frozen=True, slots=True)
class WeightRow:
    """A food in one `state`, such as "cooked". The header of `weights.txt` explains the figures.

    `nutrients` are those in 100 g of row `usda`. A row without either keeps its parent's.
    """

    food: str
    state: str
    usda: str
    nutrients: Nutrients | None
    figures: Figures

    @staticmethod
    def read(line: str) -> "WeightRow":
        """A row as `weights.txt` has it."""
        food, state, usda, nutrients, figures = (cell.strip() for cell in line.split("|"))
        held = Nutrients(*map(float, nutrients.split())) if nutrients else None
        return WeightRow(food, state, usda, held, read_figures(figures))

    def __str__(self) -> str:
        nutrients = " ".join(f"{n:g}" for n in self.nutrients.values()) if self.nutrients else ""
        figures = " ".join(f"{name}={value:.4g}" for name, value in sorted(self.figures.items()))
        return " | ".join((self.food, self.state, self.usda, nutrients, figures)).strip()


def read_figures(text: str) -> dict[str, float]:
    """Figures that are written as "cup=120 each=50"."""
    return {name: float(value) for name, value in (pair.split("=") for pair in text.split())}


@cache
def weighing_lists(language_code: str) -> dict[str, dict[str, str]]:
    """The sections of `weighing.txt`, each as names and what they equal. Empty without the file."""
    path = get_language(language_code).data("weighing.txt")
    sections = data_sections(path) if path.exists() else {}
    titles = ("states", "rules", "forms", "sizes", "multiples", "units", "cues", "tags")
    return {
        title: {
            name: value.strip()
            for names, value in (line.split("=") for line in sections.get(title, ()))
            for name in split_list(names)
        }
        for title in titles
    }


def overlaid(language: Language, under: Figures, over: Figures) -> dict[str, float]:
    """Figures with others on top. A new size or density drops those that went with the old one."""
    lists, kept = weighing_lists(language.code), dict(under)
    for name, section in (("each", "sizes"), ("cup", "forms")):
        if name in over and not 1 / _ALIKE < under.get(name, 0) / over[name] < _ALIKE:
            kept = {key: value for key, value in kept.items() if key not in lists[section]}
    return kept | dict(over)


class WeightTable:
    """The rows of `weights.txt` for a food table. A food without a row takes its parent's."""

    def __init__(self, table: FoodTable, lines: Iterable[str] | None = None) -> None:
        if lines is None:
            path = table.language.data("weights.txt")
            lines = data_rows(path) if path.exists() else ()
        self.table = table
        self._lines: dict[str, dict[str, str]] = {}
        for line in lines:  # most rows are never asked for, so they are read one by one
            food, state, _ = line.split("|", 2)
            self._lines.setdefault(food.strip(), {})[state.strip()] = line
        rules = weighing_lists(table.language.code)["rules"]
        self._inherited = split_list(rules.get("inherited", ""))
        self._rows: dict[int, dict[str, WeightRow]] = {}

    def rows(self, food: int) -> dict[str, WeightRow]:
        """A food's complete row for each of its states, with "" for the usual one. May be empty."""
        if food not in self._rows:
            self._rows[food] = self._complete(food)
        return self._rows[food]

    def pack(self) -> bytes:
        """Every food's complete rows and the word lists as msgpack, for readers in any language.

        "foods" maps a name and a state to the USDA's number, the nutrients and the figures.
        """
        foods = {
            name: {
                state: (row.usda, row.nutrients and row.nutrients.values(), row.figures)
                for state, row in rows.items()
            }
            for food, name in enumerate(self.table.names)
            if (rows := self.rows(food))
        }
        words = weighing_lists(self.table.language.code)
        whole = {"nutrients": Nutrients.names(), "foods": foods, "words": words}
        packed: bytes = msgpack.packb(whole, use_single_float=True)
        return packed

    def _complete(self, food: int) -> dict[str, WeightRow]:
        stated = self._stated(food)
        usual = stated.get("")
        if usual is None or usual.nutrients is None:
            return {}
        return {state: self._laid(usual, row) for state, row in stated.items()}

    def _stated(self, food: int) -> dict[str, WeightRow]:
        """What the file says of each state, in the food's own rows and in its ancestors'."""
        name, parent = self.table.names[food], self.table.rows[food].parent
        own = {state: WeightRow.read(line) for state, line in self._lines.get(name, {}).items()}
        rows = {} if parent is None else self._stated(parent)
        of_group = parent is not None and self.table.groups[parent]
        if "" in own and own[""].usda:
            states = ("", *(() if of_group else self._inherited))
            rows = {state: row for state, row in rows.items() if state in states}
        for state, row in rows.items():
            kept = {k: v for k, v in row.figures.items() if not of_group or k in _GROUP_FIGURES}
            rows[state] = replace(row, food=name, figures=kept)
        return rows | {state: self._laid(rows.get(state, row), row) for state, row in own.items()}

    def _laid(self, under: WeightRow, over: WeightRow) -> WeightRow:
        linked = over if over.usda else under
        figures = overlaid(self.table.language, under.figures, over.figures)
        return WeightRow(over.food, over.state, linked.usda, linked.nutrients, figures)
