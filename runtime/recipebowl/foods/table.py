"""The food table: what each food is called, is a kind of, and contains."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.errors import BundleError, FormatError
from recipebowl.foods.facts import ALLERGENS, facts_of
from recipebowl.foods.lexicon import Lexicon, compile_lexicon, phrase_key
from recipebowl.foods.table_file import Row, read_rows
from recipebowl.text.data_files import split_list
from recipebowl.text.language import Language, get_language
from recipebowl.text.offers import spelt_like

_LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class Food:
    """One food. A `learned` food came from a corpus, and nothing is known of what it contains.

    `facts` holds its allergens and diet facts, and `may_contain` those that depend on the brand.
    `popularity` counts the model's training recipes that use it.
    """

    id: int
    name: str
    parent: str | None = None
    aisle: str = ""
    staple: bool = False
    group: bool = False
    allergens: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    may_contain: tuple[str, ...] = ()
    made_with: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    learned: bool = False
    popularity: int = 0


class FoodTable:
    """Foods by id, in the order of the file's rows. A table never changes once made."""

    def __init__(self, language: Language, rows: list[Row], lexicon: Lexicon) -> None:
        self.language = language
        self.rows = rows
        self.lexicon = lexicon
        self.names = [row.name for row in rows]
        self.ids = {name: food for food, name in enumerate(self.names)}
        self.staples: NDArray[np.bool_] = np.array([row.staple for row in rows], dtype=bool)
        self.groups: NDArray[np.bool_] = np.array([row.group for row in rows], dtype=bool)
        self._ancestors: dict[int, tuple[int, ...]] = {}
        self._satisfies: dict[int, tuple[int, ...]] = {}
        self._meets: dict[int, tuple[int, ...]] = {}

    @staticmethod
    def read(path: str | Path, language: Language | str) -> "FoodTable":
        """Read a table in the format of `data/en/foods.txt`."""
        if isinstance(language, str):
            language = get_language(language)
        return FoodTable._of_files([Path(path)], language)

    @staticmethod
    def _of_files(paths: list[Path], language: Language) -> "FoodTable":
        rows = read_rows(paths)
        names = (
            (name, food)
            for food, row in enumerate(rows)
            for name in (row.name, *split_list(row.aliases))
        )
        table = FoodTable(language, rows, compile_lexicon(language, names))
        for food in range(len(table)):
            table.ancestors(food)
        return table

    @staticmethod
    @cache
    def builtin(language_code: str = "en") -> "FoodTable":
        """The table that comes with a language."""
        language = get_language(language_code)
        return FoodTable._of_files(sorted(language.data("").glob("*foods.txt")), language)

    def pack(self) -> bytes:
        """The table and its look-up keys as msgpack, for a bundle."""
        lexicon = self.lexicon
        parts = (self.language.code, self.rows, lexicon.index, lexicon.stems, lexicon.lists)
        packed: bytes = msgpack.packb(parts)
        return packed

    @staticmethod
    def unpack(data: bytes) -> "FoodTable":
        """The table that `pack` wrote."""
        try:
            code, rows, index, stems, lists = msgpack.unpackb(data, use_list=False)
            rows = list(map(Row._make, rows))
        except (ValueError, TypeError) as error:
            raise BundleError("The food table is damaged. Export the bundle again.") from error
        return FoodTable(get_language(code), rows, Lexicon(index, stems, lists))

    def with_learned(self, names: Iterable[str]) -> "FoodTable":
        """This table, then foods without facts. Names that it already knows are passed over."""
        rows, keys = list(self.rows), {}
        for name in names:
            words = phrase_key(self.language, name)
            if words and words not in self.lexicon.index and words not in keys:
                keys[words] = len(rows)
                rows.append(Row(name, learned=True))
        return FoodTable(self.language, rows, self.lexicon.with_foods(keys))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, food: int) -> Food:
        row = self.rows[food]
        facts = facts_of(row.sure)
        return Food(
            id=self.ids[row.name],
            name=row.name,
            parent=None if row.parent is None else self.names[row.parent],
            aisle=row.aisle,
            staple=row.staple,
            group=row.group,
            allergens=tuple(fact for fact in facts if fact in ALLERGENS),
            facts=facts,
            may_contain=facts_of(row.maybe),
            made_with=tuple(self.names[part] for part in row.made_with),
            aliases=tuple(split_list(row.aliases)),
            learned=row.learned,
        )

    def root(self, food: int) -> int:
        """The food's furthest ancestor, or itself."""
        return (food, *self.ancestors(food))[-1]

    def ancestors(self, food: int) -> tuple[int, ...]:
        """The foods that this is a kind of, nearest first."""
        if food not in self._ancestors:
            line = [food]
            while (parent := self.rows[line[-1]].parent) is not None:
                if parent in line:
                    name = self.names[parent]
                    raise FormatError(f"{name!r} is its own ancestor. Change its parent.")
                line.append(parent)
            self._ancestors[food] = tuple(line[1:])
        return self._ancestors[food]

    def descendants(self, food: int) -> tuple[int, ...]:
        """Every kind of this food."""
        children = self._children.get(food, ())
        return tuple(kind for child in children for kind in (child, *self.descendants(child)))

    def satisfies(self, food: int) -> tuple[int, ...]:
        """What a recipe may ask for that having this food meets: lemon meets lemon juice."""
        if food not in self._satisfies:
            kinds = (int(food), *self.ancestors(food))
            made = (product for kind in kinds for product in self._products.get(kind, ()))
            self._satisfies[food] = tuple(dict.fromkeys((*kinds, *made)))
        return self._satisfies[food]

    def meets(self, food: int) -> tuple[int, ...]:
        """`satisfies`, for a food at hand. Whoever has "pasta" has any shape of it.

        That holds only where the kinds are mere variants: cheese does not meet feta.
        """
        if food not in self._meets:
            general = self.lexicon.lists["general"].get(self._key(food))
            family = self.ids[general[0]] if general else food
            kinds = [] if general is None else self._plain_kinds(family)
            self._meets[food] = tuple(dict.fromkeys((*self.satisfies(food), *kinds)))
        return self._meets[food]

    def _key(self, food: int) -> str:
        return phrase_key(self.language, self.names[food])

    def _plain_kinds(self, food: int) -> list[int]:
        """The kinds of a food that are not known as a thing apart, as arborio is among rices."""
        apart = self.lexicon.lists["apart"]
        children = (kind for kind in self._children.get(food, ()) if self._key(kind) not in apart)
        return [kind for child in children for kind in (child, *self._plain_kinds(child))]

    def variants(self, food: int) -> tuple[int, ...]:
        """The foods that a cook would call a form of the same thing, this one first."""
        found = [int(food)]
        for source in (int(food), *self.rows[food].made_from):
            kinds = [source, *(kind for kind in self.ancestors(source) if not self.groups[kind])]
            found += kinds
            found += self.descendants(source)
            for kind in kinds:
                found += self._products.get(kind, ())
                if kind in self._uniform:
                    found += self.descendants(kind)
        return tuple(dict.fromkeys(found))

    def nearest(self, food: int, among: NDArray[Any]) -> int:
        """The food itself or its closest relative that has a count in `among`, or else -1."""
        kin = (*self.variants(food), *self.ancestors(food))
        return next((other for other in kin if other < len(among) and among[other]), -1)

    def near(self, text: str, limit: int = 3) -> tuple[str, ...]:
        """The names of foods spelt like `text`, best first: to offer, never to assume."""
        words = phrase_key(self.language, text[:_LONGEST_NAME])
        return spelt_like(words, self._spellings, limit)

    @cached_property
    def spices(self) -> NDArray[np.bool_]:
        """For each food, whether it is from the spice rack."""
        return np.array([row.aisle == "spices" for row in self.rows], dtype=bool)

    @cached_property
    def named_with(self) -> dict[str, list[int]]:
        """For each word, the foods that have it in their own name."""
        foods: dict[str, list[int]] = {}
        for food, name in enumerate(self.names):
            for word in name.split():
                foods.setdefault(word, []).append(food)
        return foods

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {words: self.names[code] for words, code in self.lexicon.index.items() if code >= 0}

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        for food, row in enumerate(self.rows):
            if row.parent is not None:
                children.setdefault(row.parent, []).append(food)
        return children

    @cached_property
    def _products(self) -> dict[int, list[int]]:
        products: dict[int, list[int]] = {}
        for food, row in enumerate(self.rows):
            for source in row.made_from:
                products.setdefault(source, []).append(food)
        return products

    @cached_property
    def _uniform(self) -> set[int | None]:
        return {self.lexicon.food(words) for words in self.lexicon.lists["variants"]}
