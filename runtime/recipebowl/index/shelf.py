"""An index of some recipes, together with a way to get each one's text."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import is_in
from recipebowl.bundle.bundle import Bundle
from recipebowl.index.filters import Filters, Offer
from recipebowl.index.nutrients import ShelfNutrients
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.index.words import LazyWords, WordTables, words_in_memory
from recipebowl.recipe import Recipe

Rows = NDArray[np.intp]

_REMEMBERED = 32  # filters, or pantries: a server's cooks take turns on one shared shelf


class Shelf:
    """`recipe(row)` gives the recipe in a row of `index`. Rows in `hidden` are never offered.

    A shelf never changes. It is the cook's `own`, or else shared, as the starter recipes are.
    """

    def __init__(
        self,
        bundle: Bundle,
        index: RecipeIndex,
        recipe: Callable[[int], Recipe],
        hidden: Iterable[int] = (),
        *,
        words: WordTables | None = None,
        nutrients: ShelfNutrients | None = None,
        own: bool = False,
    ) -> None:
        self._bundle = bundle
        self.index, self.recipe, self.own = index, recipe, own
        self.space = FeatureSpace.of(bundle)
        self.hidden: Rows = np.fromiter(hidden, np.intp)
        self.words = words or LazyWords(len(index), partial(words_in_memory, index, recipe))
        self.nutrients = nutrients or ShelfNutrients(bundle, index, recipe)
        offer = partial(
            Filters.offer, index=index, space=self.space, hidden=self.hidden, held=self.nutrients
        )
        self.offer: Callable[[Filters], Offer] = lru_cache(_REMEMBERED)(offer)
        self.worked_out: Callable[[Callable[..., Any]], Any] = lru_cache(_REMEMBERED)(
            partial(_apply, index, self.space)
        )
        """Remembers what a hashable function makes of the index and the space."""

    @cached_property
    def favourites(self) -> frozenset[int]:
        """The rows of the recipes that came marked as favourites."""
        return frozenset(np.flatnonzero(self.index.having([self.space.favourite])).tolist())

    def hiding(self, rows: Rows) -> "Shelf":
        """This shelf less some more rows."""
        if not len(rows):
            return self
        hidden = np.union1d(self.hidden, rows)
        return Shelf(
            self._bundle,
            self.index,
            self.recipe,
            hidden,
            words=self.words,
            nutrients=self.nutrients,
            own=self.own,
        )

    def without_twins(self, others: Sequence["Shelf"]) -> "Shelf":
        """This shelf less the recipes whose id or whole text is on another."""
        twins = np.zeros(len(self.index), bool)
        for other in others:
            for name in ("id_hashes", "content_hashes"):
                theirs = np.delete(getattr(other.index, name), other.hidden)
                twins |= is_in(getattr(self.index, name), theirs)
        return self.hiding(np.flatnonzero(twins))

    def rows_of(self, recipe_ids: Iterable[str]) -> Rows:
        """The rows, not hidden, of the recipes with these ids."""
        return np.setdiff1d(self.index.rows_of(recipe_ids), self.hidden)


def _apply(index: RecipeIndex, space: FeatureSpace, function: Callable[..., Any]) -> Any:
    return function(index, space)


def pack_recipe(recipe: Recipe) -> bytes:
    """A recipe's text as a bundle stores it."""
    return zlib.compress(msgpack.packb([getattr(recipe, name) for name in Recipe.__slots__]), 1)


def unpack_recipe(packed: bytes) -> Recipe:
    """The inverse of `pack_recipe`."""
    return Recipe(*msgpack.unpackb(zlib.decompress(packed), use_list=False))
