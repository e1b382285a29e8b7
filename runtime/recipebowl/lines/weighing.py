"""Turning an amount of a food into grams, and back."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from recipebowl.foods.table import FoodTable
from recipebowl.foods.weights import WeightRow, WeightTable, weighing_lists
from recipebowl.lines.quantity import Quantity, quantity_at
from recipebowl.lines.results import ParsedLine
from recipebowl.text.data_files import split_list
from recipebowl.text.language import Language, get_language
from recipebowl.text.units import get_units

CUP_ML = 236.588
_INCH_MM = 25.4
_FOR_SPOONS = ("heaped", "scant")  # the other sizes say nothing of a cup or a spoon
_TOO_LARGE = 3.5  # times the usual weight of one
_A_JOINT = 500  # grams
_LONGEST_PHRASE = 3
_ASIDE = re.compile(r"\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Weight:
    """A food as one line describes it: its `row` in that state, its `form` and its `size`.

    `edible` is the share of its weight that is eaten, and `inches` the size that the line gives.
    `counted` is what a plain number counts, if not whole ones: the slice in "6 turkey slices".
    """

    row: WeightRow
    language: str = "en"
    form: str = ""
    size: str = ""
    edible: float = 1.0
    inches: float = 0.0
    counted: str = ""

    def grams(self, quantity: Quantity) -> float | None:
        """What the scales would show, peel and bone included, or None if that is not known.

        A range counts as its middle.
        """
        eaten = self.eaten(quantity)
        whole = self.contents(quantity)
        if whole.kind == "mass":
            return _middle(whole) * float(whole.unit_size)
        if eaten is None or whole.kind == "volume" or not self.edible:
            return eaten
        return eaten / self.edible

    def eaten(self, quantity: Quantity) -> float | None:
        """The grams that are left without peel, bone, shell or what is drained off."""
        whole = self.contents(quantity)
        amount = _middle(whole) * float(whole.unit_size)
        if whole.kind == "mass":
            return amount * self.edible
        name, times = self.measure(whole)
        one = self.figure(name)
        if one is None:
            return None
        # A can's figure is the weight on its label, and any other is that of the edible part.
        labelled = whole.unit and get_units(get_language(self.language))[whole.unit].pack
        return amount * times * one * (self.edible if labelled else 1)

    def amount(self, grams: float, unit: str | None) -> Quantity | None:
        """How many of a unit, or of the food itself, weigh so much. It is not rounded."""
        one = Quantity(Fraction(1), unit, language=self.language)
        weight = self.grams(one)
        return one.times(Fraction(grams / weight).limit_denominator(10_000)) if weight else None

    def measure(self, quantity: Quantity) -> tuple[str, float]:
        """The figure that weighs a volume, length or count, and how many make a ml, mm or one."""
        multiple = float(weighing_lists(self.language)["multiples"].get(self.size, 1))
        figures = self.row.figures
        if quantity.kind == "volume":
            return self.form or "cup", (multiple if self.size in _FOR_SPOONS else 1) / CUP_ML
        if quantity.kind == "length":
            return "inch", 1 / _INCH_MM
        if self.inches and "across" in figures:
            return "each", (self.inches / figures["across"]) ** 2
        if self.inches and "inch" in figures and quantity.unit != "slice":
            return "inch", self.inches
        if unit := quantity.unit or self.counted:
            return unit, multiple
        return (self.size if self.size not in ("", *_FOR_SPOONS) else "each"), 1.0

    def figure(self, name: str) -> float | None:
        """The grams in one of a size, a unit or a cup in some form, or the nearest thing known."""
        figures, lists = self.row.figures, weighing_lists(self.language)
        if name in figures:
            return figures[name]
        if name in lists["forms"]:
            return figures.get("cup")
        if name in lists["multiples"]:
            return figures["each"] * float(lists["multiples"][name]) if "each" in figures else None
        if name not in lists["units"]:
            return None
        times, other, *most = lists["units"][name].split()
        one = 1.0 if other == "g" else self.figure("cup" if other == "ml" else other)
        if one is None:
            return None
        return min([float(times) * one / (CUP_ML if other == "ml" else 1), *map(float, most)])

    def contents(self, quantity: Quantity) -> Quantity:
        """What the packs hold in all, or the one weight that "8 chicken thighs (2 lb)" gives."""
        pack, each = quantity.pack, self.row.figures.get("each")
        if pack and each and quantity.unit is None and pack.kind == "mass":
            size = _middle(pack) * float(pack.unit_size)
            if size > _TOO_LARGE * each and _middle(quantity) > _TOO_LARGE:
                plausible = size < _TOO_LARGE * each * _middle(quantity)
                return pack if plausible else replace(quantity, pack=None)
        return quantity.contents


class Scales:
    """Weighs the foods of one table. Safe to share between threads."""

    def __init__(self, weights: WeightTable) -> None:
        self.weights = weights
        self._language = weights.table.language
        self._lists = weighing_lists(self._language.code)
        self._leading = split_list(self._lists["rules"].get("leading", ""))
        self._meanings: dict[str, list[str]] = {}
        for section in ("states", "forms", "sizes", "rules"):
            for name, phrases in self._lists[section].items():
                if section != "rules" or name in ("trimmed", "portion", "or"):
                    for phrase in split_list(phrases):
                        self._meanings.setdefault(" ".join(self._keys(phrase)), []).append(name)
        self._parts = split_list(self._lists["rules"].get("parts", ""))
        for unit in self._parts:
            self._meanings.setdefault(" ".join(self._keys(unit)), []).append(f"unit {unit}")

    def weight(self, food: int, line: str = "") -> Weight | None:
        """A food as a line describes it, or else as it is usually bought. None if it has no row."""
        rows = self.weights.rows(food)
        if not rows:
            return None
        head, said = self._said(line, rows[""].food)
        states = [s for s in self._lists["states"] if s in (head if s in self._leading else said)]
        if "canned" not in states and "drained" in states:  # boiled or thawed, and then drained
            states.remove("drained")
        row = next((rows[state] for state in states if state in rows), rows[""])
        edible = _edible(row, states, "trimmed" in head)
        form = next((form for form in self._lists["forms"] if form in said), "")
        size = next((size for size in self._lists["sizes"] if size in head), "")
        weight = Weight(row, self._language.code, form, size, edible)
        weight = replace(weight, counted=self._counted(weight, head))
        if "across" in row.figures or "inch" in row.figures:
            return replace(weight, inches=_inches(self._language, line))
        return weight

    def grams(self, line: ParsedLine) -> float | None:
        """The weight of all that a line asks for, or None if it cannot be told."""
        food = self.weights.table.ids.get(line.foods[0]) if line.foods else None
        weight = None if food is None else self.weight(food, line.text)
        parts = best_parts(line)
        if weight is None:
            weight = Weight(WeightRow("", "", "", None, {}), self._language.code)
        grams = [weight.grams(part) for part in parts]
        return sum(filter(None, grams)) if parts and None not in grams else None

    def _counted(self, weight: Weight, head: set[str]) -> str:
        """A unit that the line puts after the food's name, where the name does not hold it."""
        beyond = head - self._meant(weight.row.food)
        figures = weight.row.figures
        if "portion" in beyond and ("piece" in figures or figures.get("each", 0) > _A_JOINT):
            return "piece"
        units = (unit for unit in self._parts if f"unit {unit}" in beyond)
        return next((unit for unit in units if weight.figure(unit)), "")

    def _keys(self, text: str) -> list[str]:
        language = self._language
        return [language.key(token) for token in language.split(text.lower().replace("-", " "))]

    def _said(self, line: str, food: str) -> tuple[set[str], set[str]]:
        """What the words up to the comma after the food say, and what the whole line says."""
        clauses = re.split(",| - ", _ASIDE.sub(" ", line.lower()))
        named = (at for at, text in enumerate(clauses) if food.split()[-1] in text)
        end = next(named, 0) + 1
        head = self._meant(" ".join(clauses[:end]))
        rest = self._meant(" ".join(clauses[end:])) | self._meant(" ".join(_ASIDE.findall(line)))
        return head, head | rest

    def _meant(self, text: str) -> set[str]:
        keys, at = self._keys(text), 0
        found: set[str] = set()
        while at < len(keys):
            phrases = ((n, " ".join(keys[at : at + n])) for n in range(_LONGEST_PHRASE, 0, -1))
            length, phrase = next((p for p in phrases if p[1] in self._meanings), (1, ""))
            meanings = self._meanings.get(phrase, [])
            if "or" in meanings and found:
                break
            found.update(meaning for meaning in meanings if meaning != "or")
            at += length
        return found


@lru_cache(maxsize=4)
def get_scales(table: FoodTable) -> Scales:
    """The scales for a food table. The first call reads the table of weights."""
    return Scales(WeightTable(table))


def best_parts(line: ParsedLine) -> tuple[Quantity, ...]:
    """The amounts that add up to a line's, as a weight if the line also gives one."""
    if line.total is None:
        return ()
    if line.total.contents.kind != "mass" or line.extra:
        for kind in ("mass", "volume") if line.total.contents.is_count else ("mass",):
            if same := [each for each in line.equivalents if each.kind == kind]:
                return (same[0],)
    return (line.total, *line.extra)


def _edible(row: WeightRow, states: list[str], trimmed: bool) -> float:
    usual = row.figures.get("edible", 1.0)
    if "bone-in" in states:
        return row.figures.get("bone-in", usual)
    bare = "canned" not in states and ("boneless" in states or trimmed)
    return 1.0 if usual and bare else usual


def _middle(quantity: Quantity) -> float:
    return float(quantity.value + quantity.most) / 2


def _inches(language: Language, line: str) -> float:
    """The first length before a comma, as in "4 (8 inch) tortillas"; 0 without one."""
    tokens = language.split(line.partition(",")[0].replace("-", " "))
    found = (quantity_at(language, tokens, at) for at in range(len(tokens)))
    length = next((each[0] for each in found if each and each[0].kind == "length"), None)
    return float(length.value * length.unit_size) / _INCH_MM if length else 0.0
