"""How foods behave in a recipe, from a language's `rewriting.txt`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from recipebowl.foods.facts import ANIMAL
from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import data_sections, split_list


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


class Knowledge:
    """The sections of the file, by food id."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        self._sections = data_sections(table.language.data("rewriting.txt"))
        self._kinds: dict[int, Kind] = {}
        for line in self._sections.get("kinds", ()):
            name, traits, amount, grams, how, by, beside, foods = map(str.strip, line.split("|"))
            lists = tuple(split_list(by)), tuple(split_list(beside))
            kind = Kind(name, frozenset(traits.split()), amount, int(grams or 0), how, *lists)
            self._kinds |= dict.fromkeys(self._ids(foods), kind)
        self._weights = {
            food: (int(grams), name == "counted")
            for name in ("counted", "weighed")
            for foods, grams in self._pairs(name)
            for food in self._ids(foods)
        }
        self._words = {name: frozenset(split_list(words)) for name, words in self._pairs("words")}
        self.cuts = [self._ids(line) for line in self._sections.get("cuts", ())]
        self.steps = self._texts("steps")
        self.batter_steps = self._texts("batter steps")
        self.dropped = self._texts("dropped")
        self.verbs = self._texts("verbs")
        self.versions = {word: self._ids(foods) for word, foods in self._texts("versions").items()}
        self.only_for = [(split_list(w), self._ids(f)) for w, f in self._pairs("only for")]
        self.only_in = [(split_list(w), self._ids(f)) for w, f in self._pairs("only in")]
        self.reworded = []
        for line in self._sections.get("reworded", ()):
            pattern, _, rest = line.partition(" -> ")
            wording, _, foods = rest.rpartition(" for ")
            self.reworded.append((re.compile(pattern), wording, self._ids(foods)))

    def words(self, name: str) -> frozenset[str]:
        """One of the lists of words."""
        return self._words.get(name, frozenset())

    def kind(self, food: int) -> Kind:
        """The kind of the food, or of its nearest ancestor that has one."""
        return next((self._kinds[f] for f in self._line(food) if f in self._kinds), _OTHER)

    def among(self, food: int, foods: Collection[int]) -> bool:
        """Whether the food is one of these, or a kind of one."""
        return any(kind in foods for kind in self._line(food))

    def grams(self, food: int) -> int:
        """What one weighs, or 0 if it is not bought by number."""
        return self._weight(food)[0]

    def takes_plural(self, food: int) -> bool:
        """Whether an amount of the food is written in the plural."""
        return self._weight(food)[1]

    def kept(self, food: int) -> set[str]:
        """The words of another food's line that would hold for this one."""
        kind = self.kind(food)
        labels = {"any", kind.name, *kind.traits}
        lists = (words for names, words in self._pairs("kept") if labels & {*split_list(names)})
        return {word for words in lists for word in split_list(words)}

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

    def _weight(self, food: int) -> tuple[int, bool]:
        kind = self.kind(food)
        alike = (f for f in self._line(food) if f == food or self.kind(f) is kind)
        return next((self._weights[f] for f in alike if f in self._weights), (0, False))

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
