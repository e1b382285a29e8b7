"""A searchable collection of recipes: an index, and a way to get each recipe's text."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Self

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import Records
from recipebowl.bundle.bundle import Bundle
from recipebowl.errors import BundleError, InputError
from recipebowl.foods.restrictions import Restriction
from recipebowl.ranking.entries import content_key, describe
from recipebowl.ranking.index import FeatureSpace, RecipeIndex
from recipebowl.recipe import Recipe

_MOST_MISSING = 24  # the search's first pass does not tell longer shopping lists apart
HEAD_START = 1 + 2 * _MOST_MISSING


class Shelf:
    """`recipe(row)` gives the recipe in a row of `index`. Rows in `hidden` are never offered."""

    def __init__(
        self,
        bundle: Bundle,
        index: RecipeIndex,
        recipe: Callable[[int], Recipe],
        hidden: Iterable[int] = (),
    ) -> None:
        self.index = index
        self.recipe = recipe
        self.space = FeatureSpace.of(bundle)
        self.hidden = np.fromiter(hidden, np.intp)
        self.head_starts = lru_cache(maxsize=2)(self._head_starts)
        """Under a pantry: each recipe's steps in the first pass, before the bowl is counted."""
        self.offered = lru_cache(maxsize=8)(self._offered)
        """Under a restriction: the rows that may be offered (None for all), and how many others
        are left out only because the check cannot tell."""

    @classmethod
    def of(cls, bundle: Bundle, index: RecipeIndex, texts: Records) -> Self:
        """A shelf over what `shelve` made."""

        def recipe(row: int) -> Recipe:
            try:
                return Recipe(*msgpack.unpackb(zlib.decompress(texts[row]), use_list=False))
            except zlib.error as error:
                raise BundleError(
                    f"A recipe in {bundle.folder} is damaged. Export the bundle again."
                ) from error

        return cls(bundle, index, recipe)

    @classmethod
    def load(cls, bundle: Bundle) -> Self:
        """The recipes that a bundle serves."""
        folder = bundle.folder / "recipes"
        stored = cls.of(bundle, RecipeIndex.load(folder), Records.load(folder, "texts"))
        if bundle.current:
            return stored
        return cls.of(bundle, *shelve(bundle, map(stored.recipe, range(len(stored.index)))))

    def find(self, recipe_id: str) -> Recipe | None:
        """The recipe with this id, if it is here."""
        rows = np.setdiff1d(self.index.rows_of([recipe_id]), self.hidden)
        return self.recipe(int(rows[0])) if len(rows) else None

    def _head_starts(self, pantry: tuple[int, ...]) -> NDArray[np.uint8]:
        """From 1 to HEAD_START. A food costs one step, and another if it is missing."""
        steps = HEAD_START - 2 * np.minimum(self.index.sizes, _MOST_MISSING).astype(np.int16)
        for food in pantry:
            self.index.postings.reward(steps, [food], 1)
        return np.minimum(steps, HEAD_START).astype(np.uint8)

    def _offered(self, restriction: Restriction) -> tuple[NDArray[np.bool_] | None, int]:
        if not restriction and not len(self.hidden):
            return None, 0
        postings, size, space = self.index.postings, len(self.index), self.space
        out = postings.having([space.sure + mark for mark in restriction.sure_marks], size)
        out[self.hidden] = True
        marks = [at + mark for at in (space.sure, space.maybe) for mark in restriction.doubt_marks]
        doubted = postings.having(marks, size) & ~out
        return ~(out | doubted), int(np.count_nonzero(doubted))


def shelve(bundle: Bundle, recipes: Iterable[Recipe]) -> tuple[RecipeIndex, Records]:
    """Index recipes and pack their texts. Identical ones are kept once, and ids are made unique."""
    from recipebowl.formats.native import validated

    if not isinstance(recipes, Iterable):
        raise InputError(f"`recipes` is a {type(recipes).__name__}. Pass a list of Recipe objects.")
    texts: list[bytes] = []

    def distinct() -> Iterator[Recipe]:
        contents: set[bytes] = set()
        ids: set[str] = set()
        for number, recipe in enumerate(recipes, 1):
            if not isinstance(recipe, Recipe):
                kind = type(recipe).__name__
                raise InputError(f"`recipes` holds a {kind}. Pass Recipe objects.")
            recipe = validated(recipe, f"Recipe {number} of `recipes`")
            if (key := content_key(recipe)) in contents:
                continue
            contents.add(key)
            if not recipe.id or recipe.id in ids:
                recipe = replace(recipe, id=f"{recipe.id or 'rb'}:{key.hex()}")
            ids.add(recipe.id)
            values = [getattr(recipe, name) for name in Recipe.__slots__]
            texts.append(zlib.compress(msgpack.packb(values), 1))
            yield recipe

    index = RecipeIndex.build(bundle, describe(bundle, distinct()))
    return index, Records.of(texts)


def write_recipes(bundle: Bundle, recipes: Iterable[Recipe], folder: Path) -> int:
    """Write the recipes that a bundle serves, and return how many there are."""
    index, texts = shelve(bundle, recipes)
    index.save(folder / "recipes")
    texts.save(folder / "recipes", "texts")
    return len(index)
