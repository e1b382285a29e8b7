"""How foods behave in a recipe, and how it speaks of them, from a language's `rewriting*.txt`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil

from recipebowl.foods.facts import ANIMAL
from recipebowl.foods.table import FoodTable
from recipebowl.lines.weighing import get_scales
from recipebowl.text.data_files import data_sections, split_list

FLESH_KINDS = frozenset(
    ("meat", "joint", "mince", "sausage", "bacon", "cold meat", "fish", "shellfish", "cold fish")
)


@dataclass(frozen=True, slots=True)
class Kind:
    """Foods that are cooked alike. The data file describes the fields."""

    name: str
    traits: frozenset[str]
    amount: str = ""
    grams: int = 0
    preparation: str = ""
    replaced_by: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()


_OTHER = Kind("other", frozenset(["base"]))
_NEVER = re.compile("(?!)")


class Knowledge:
    """The sections of the files, by food id."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        files = sorted(table.language.data("").glob("rewriting*.txt"))
        self._sections = {k: v for path in files for k, v in data_sections(path).items()}
        self._kinds: dict[int, Kind] = {}
        for line in self._sections.get("kinds", ()):
            name, traits, amount, grams, how, by, beside, foods = map(str.strip, line.split("|"))
            lists = tuple(split_list(by)), tuple(split_list(beside))
            kind = Kind(name, frozenset(traits.split()), amount, int(grams or 0), how, *lists)
            self._kinds |= dict.fromkeys(self._ids(foods), kind)
        self._counting = {
            food: (unit, False)
            for unit, foods in self._pairs("weighed")
            for food in self._ids(foods)
        }
        for name, unit in (("counted", "each"), ("plural", "")):
            foods = ", ".join(self._sections.get(name, ()))
            self._counting |= dict.fromkeys(self._ids(foods), (unit, True))
        self._words = {name: frozenset(split_list(words)) for name, words in self._pairs("words")}
        self._kept = [({*split_list(n)}, split_list(w)) for n, w in self._pairs("kept")]
        self.cuts = [self._ids(line) for line in self._sections.get("cuts", ())]
        self.steps = self._texts("steps")
        self.batter_steps = self._texts("batter steps")
        self.pan_steps = self._texts("pan steps")
        self.salad_steps = self._texts("salad steps")
        self.dropped = self._texts("dropped")
        self.verbs = self._texts("verbs")
        self.versions = {word: self._ids(foods) for word, foods in self._texts("versions").items()}
        self.only_for = [(split_list(w), self._ids(f)) for w, f in self._pairs("only for")]
        self.only_in = [(split_list(w), self._ids(f)) for w, f in self._pairs("only in")]
        self.stand_ins = {kind: self._ids(f) for kind, f in self._texts("stand-ins").items()}
        self.phrases = dict(self._pairs("phrases"))
        self._short_names = self._texts("short names")
        self._minutes = {
            food: int(minutes)
            for foods, minutes in self._pairs("minutes")
            for food in self._ids(foods)
        }
        self._groups = {name: self._ids(foods) for name, foods in self._pairs("foods")}
        self._patterns = dict(self._pairs("patterns"))
        self.pattern = cache(self._compile)
        """One of the regular expressions. In a language that lacks it, nothing matches."""
        self.rules = cache(self._rules)
        """A section's patterns, each with the wording that takes its place."""
        self.reworded = []
        for pattern, rest in self._rules("reworded"):
            wording, _, foods = f" {rest}".rpartition(" for ")
            self.reworded.append((pattern, wording.strip(), self._ids(foods)))

    def words(self, name: str) -> frozenset[str]:
        """One of the lists of words."""
        return self._words.get(name, frozenset())

    def kind(self, food: int) -> Kind:
        """The kind of the food, or of its nearest ancestor that has one."""
        return next((self._kinds[f] for f in self._line(food) if f in self._kinds), _OTHER)

    def among(self, food: int, foods: Collection[int]) -> bool:
        """Whether the food is one of these, or a kind of one."""
        return any(kind in foods for kind in self._line(food))

    def is_in(self, food: int, group: str) -> bool:
        """Whether the food is in the list of foods with this name, or is a kind of one there."""
        return self.among(food, self._groups.get(group, ()))

    def is_flesh(self, food: int) -> bool:
        """Whether the food is meat or seafood itself, and not a stock or a sauce made from it."""
        animal = self.table.rows[food].sure & ANIMAL
        return bool(animal) and self.kind(food).name in FLESH_KINDS

    def minutes(self, food: int) -> int:
        """How long the food takes to cook, or 0 if that is not known."""
        alike = (f for f in self._line(food) if self.kind(f) is self.kind(food))
        return next((self._minutes[f] for f in alike if f in self._minutes), 0)

    def short(self, name: str) -> str:
        """What a title or a step calls a food: "tofu" for firm tofu."""
        return self._short_names.get(name, name)

    def grams(self, food: int) -> int:
        """What one weighs, or 0 if it is not bought by number."""
        unit = self._counted(food)[0]
        weight = get_scales(self.table).weight(food) if unit else None
        return ceil(weight.figure(unit) or 0) if weight else 0

    def takes_plural(self, food: int) -> bool:
        """Whether an amount of the food is written in the plural."""
        return self._counted(food)[1]

    def kept(self, food: int) -> set[str]:
        """The words of another food's line that would hold for this one."""
        kind = self.kind(food)
        labels = {"any", kind.name, *kind.traits}
        return {word for names, words in self._kept if labels & names for word in words}

    def source(self, food: int) -> int:
        """The animal or fruit that a food comes from, or else the food itself."""
        rows = self.table.rows
        if self.kind(food).name not in ("meat", "joint", "mince", "cold meat"):
            return next(iter(rows[food].made_from), food)
        for kind in self._line(food):
            animals = (*rows[kind].made_from, *rows[kind].made_with)
            if len(animals) == 1 and rows[animals[0]].sure & ANIMAL:
                return self.source(animals[0])
        return [kind for kind in self._line(food) if kind == food or not rows[kind].group][-1]

    def _line(self, food: int) -> tuple[int, ...]:
        return (food, *self.table.ancestors(food))

    def _counted(self, food: int) -> tuple[str, bool]:
        """The figure for what a food is counted in, if it is, and whether it takes a plural."""
        kind = self.kind(food)
        alike = (f for f in self._line(food) if f == food or self.kind(f) is kind)
        return next((self._counting[f] for f in alike if f in self._counting), ("", False))

    def _compile(self, name: str) -> re.Pattern[str]:
        text = self._patterns.get(name)
        return re.compile(self._expanded(text), re.IGNORECASE) if text else _NEVER

    def _expanded(self, text: str) -> str:
        return re.sub(r"<<([a-z ]+)>>", lambda m: f"(?:{self._compile(m[1]).pattern})", text)

    def _rules(self, section: str) -> list[tuple[re.Pattern[str], str]]:
        parts = (line.partition(" ->") for line in self._sections.get(section, ()))
        return [
            (re.compile(self._expanded(left), re.IGNORECASE), right.strip())
            for left, _, right in parts
        ]

    def _ids(self, names: str) -> list[int]:
        return [self.table.ids[name] for name in split_list(names) if name in self.table.ids]

    def _pairs(self, section: str) -> Iterator[tuple[str, str]]:
        for line in self._sections.get(section, ()):
            left, _, right = line.partition("=")
            yield left.strip(), right.strip()

    def _texts(self, section: str) -> dict[str, str]:
        return {key: text for keys, text in self._pairs(section) for key in split_list(keys)}


@lru_cache(maxsize=4)
def get_knowledge(table: FoodTable) -> Knowledge:
    """What is known of a table's foods."""
    return Knowledge(table)
