"""What sort of dinner each recipe is, by `data/LANGUAGE/dinners.txt`."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.index.filters import Flags
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.text.data_files import data_sections, split_list

Sorts = dict[str, list[int]]
"""For each name, the features that count as it."""


class Traits(NamedTuple):
    """For each recipe, its place in each of `Dinners`' lists, or the list's length for none."""

    protein: NDArray[np.uint8]
    base: NDArray[np.uint8]
    cuisine: NDArray[np.uint8]
    dish: NDArray[np.uint8]
    vegetable: Flags


class Dinners:
    """Called with an index, it gives the `Traits`. A shelf can remember them."""

    def __init__(self, bundle: Bundle) -> None:
        table, space = bundle.table, FeatureSpace.of(bundle)
        path = table.language.data("dinners.txt")
        sections = data_sections(path) if path.is_file() else {}

        def rows(section: str) -> Iterable[tuple[str, list[str]]]:
            cells = (line.split(" | ") for line in sections.get(section, ()))
            return ((name, split_list(members)) for name, members in cells)

        def foods(names: list[str]) -> list[int]:
            known = (table.ids[name] for name in names if name in table.ids)
            return [kind for food in known for kind in (food, *table.descendants(food))]

        def tags(names: list[str]) -> list[int]:
            return space.tag_features(t for t in map(bundle.tags.find, names) if t is not None)

        def food_sorts(section: str) -> Sorts:
            return {name: foods(each) for name, each in rows(section)}

        def tag_sorts(section: str) -> Sorts:
            return {name: tags(each) for name, each in rows(section)}

        def all_foods(section: str) -> frozenset[int]:
            return frozenset(chain.from_iterable(food_sorts(section).values()))

        self.proteins, self.bases = food_sorts("proteins"), food_sorts("bases")
        self.cuisines, self.dishes = tag_sorts("cuisines"), tag_sorts("dishes")
        plants = food_sorts("vegetables")
        self.vegetables = sorted({*plants.get("vegetable", ())} - {*plants.get("seasoning", ())})
        self.flavours, self.treats = food_sorts("flavours"), all_foods("treats")
        self.leftovers, self.ahead = all_foods("leftovers"), all_foods("ahead")
        # A dinner uses these up, as it does not a spice, a bag of rice or a piece of parmesan.
        main = {*self.vegetables}.union(*self.proteins.values(), *self.flavours.values())
        self.run_out = frozenset(food for food in main if table.rows[food].aisle != "dairy")
        key = table.language.key
        # For a word in a title, the protein that it names.
        self.title_proteins = {
            key(table.names[food]): name
            for name, each in reversed(self.proteins.items())
            for food in each
        }
        self.title_foods = frozenset(key(name) for name in table.names if " " not in name)
        # What is put in the basket for each food, and then for "nothing": a lemon for its juice.
        sources = [(*row.made_from, food)[0] for food, row in enumerate(table.rows)]
        self.bought_as = np.array([*sources, len(table)], np.intp)

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Traits:
        def first(sorts: Sorts) -> NDArray[np.uint8]:
            found = np.full(len(index), len(sorts), np.uint8)
            for place, features in reversed(list(enumerate(sorts.values()))):
                found[index.having(features)] = place
            return found

        return Traits(
            first(self.proteins),
            first(self.bases),
            first(self.cuisines),
            first(self.dishes),
            index.having(self.vegetables),
        )


get_dinners = lru_cache(maxsize=2)(Dinners)
