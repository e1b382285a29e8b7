"""The recipes that a bundle serves: writing them, and opening them."""

import os
import shutil
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from recipebowl.bundle.arrays import Records, load_array
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.manifest import SELF_CHECKED, WORDS, read_manifest, write_manifest
from recipebowl.errors import BundleError
from recipebowl.foods.reader import FoodReader
from recipebowl.index.entries import Entry, describe, index_name, index_version
from recipebowl.index.nutrients import FILE, ShelfNutrients
from recipebowl.index.progress import Progress, reported
from recipebowl.index.recipe_index import RecipeIndex, id_hash
from recipebowl.index.shelf import Shelf, pack_recipe, unpack_recipe
from recipebowl.index.words import WHOLE_TEXTS, LazyWords, words_in_file, write_words
from recipebowl.recipe import Recipe

FOLDER = "recipes"
_WORTH_KEEPING = 200  # fewer recipes are read again in a moment
_KEPT = 2


def write_recipes(
    bundle: Bundle, recipes: Iterable[Recipe], folder: Path, progress: Progress | None = None
) -> int:
    """Write the recipes that a bundle serves, less what is private, and count them."""
    from recipebowl.index.memory import distinct
    from recipebowl.index.sharing import shareable

    reader = FoodReader(bundle.table)
    chosen = distinct(recipes, ids=set(), contents=set())
    texts = [pack_recipe(shareable(reader, each)) for each in chosen]
    index = _indexed(bundle, texts, progress)
    index.save(folder / FOLDER)
    Records.of(texts).save(folder / FOLDER, "texts")
    recipe = _Texts(folder, Records.load(folder / FOLDER, "texts"))
    ShelfNutrients(bundle, index, recipe).save(folder / FOLDER / FILE)
    if len(index) > WHOLE_TEXTS:
        write_words(folder / WORDS, index, recipe)
    return len(index)


class StoredRecipes:
    """A bundle's recipes. If an earlier release indexed them, they are read again on first use.

    That index is kept under `keep_in`, when there is such a folder, for the next process.
    """

    def __init__(self, bundle: Bundle, keep_in: Path | None = None) -> None:
        self._bundle, self._keep_in = bundle, keep_in
        self._texts = _Texts(bundle.folder, Records.load(bundle.folder / FOLDER, "texts"))
        self._id_hashes = load_array(bundle.folder / FOLDER / "id_hashes.npy")
        self._shelf: Shelf | None = None
        self._reading = threading.Lock()
        self.listener: Progress | None = None
        version = index_version(bundle.table.language.code)
        if bundle.current and bundle.manifest.get("index_version") == version:
            self._shelf = self._shelf_of(RecipeIndex.load(bundle.folder / FOLDER))

    def __iter__(self) -> Iterator[Recipe]:
        return map(self._texts, range(len(self._texts.records)))

    def get(self, recipe_id: str) -> Recipe | None:
        """The recipe with this id. This needs no index."""
        rows = np.flatnonzero(self._id_hashes == id_hash(recipe_id))
        return self._texts(int(rows[0])) if len(rows) else None

    def shelves(self) -> tuple[Shelf, ...]:
        """The one shelf."""
        if self._shelf is None:
            with self._reading:  # a server's threads would each read every recipe
                if self._shelf is None:
                    self._shelf = self._shelf_of(self._kept() or self._rebuilt())
        return (self._shelf,)

    def _shelf_of(self, index: RecipeIndex) -> Shelf:
        bundle, kept = self._bundle, self._keep_in and self._keep_in.with_name(FILE)
        shipped = bundle.folder / FOLDER / FILE
        nutrients = ShelfNutrients(
            bundle, index, self._texts, kept, shipped, listener=lambda: self.listener
        )
        on_disk = WORDS in bundle.manifest["files"]
        words = (
            LazyWords(len(index), lambda: words_in_file(bundle.file(WORDS))) if on_disk else None
        )
        return Shelf(bundle, index, self._texts, words=words, nutrients=nutrients)

    @property
    def _kept_name(self) -> str:
        texts = self._bundle.manifest["files"][SELF_CHECKED][1]
        return f"{index_name(self._bundle)}-{texts:08x}"

    def _kept(self) -> RecipeIndex | None:
        if self._keep_in is not None:
            folder = self._keep_in / self._kept_name
            with suppress(BundleError):
                read_manifest(folder)
                return RecipeIndex.load(folder)
        return None

    def _rebuilt(self) -> RecipeIndex:
        bundle, total = self._bundle, len(self._texts.records)
        many = total >= _WORTH_KEEPING

        texts = [self._texts.records[row] for row in range(total)]
        try:
            index = _indexed(bundle, texts, self.listener if many else None)
        except zlib.error as error:
            raise self._texts.damaged() from error
        if many and self._keep_in is not None:
            _keep(index, self._keep_in / self._kept_name)
        return index


class _Texts:
    def __init__(self, folder: Path, records: Records) -> None:
        self._folder, self.records = folder, records

    def __call__(self, row: int) -> Recipe:
        try:
            return unpack_recipe(self.records[row])
        except zlib.error as error:
            raise self.damaged() from error

    def damaged(self) -> BundleError:
        message = f"A recipe in {self._folder} is damaged. Export the bundle again."
        return BundleError(message, self._folder)


def _indexed(bundle: Bundle, texts: list[bytes], progress: Progress | None) -> RecipeIndex:
    from recipebowl.index.workers import spread

    described = spread(bundle, texts, len(texts), partial(_describer, bundle), _describer)
    return RecipeIndex.build(bundle, reported(described, len(texts), progress))


def _describer(bundle: Bundle) -> Callable[[Sequence[bytes]], list[Entry]]:
    reader = FoodReader(bundle.table)
    return lambda texts: list(describe(bundle, reader, map(unpack_recipe, texts)))


def _keep(index: RecipeIndex, folder: Path) -> None:
    """Save an index whole or not at all, and drop the oldest. Failing only costs time later."""
    scratch = folder.with_name(f"new-{os.urandom(8).hex()}")
    with suppress(OSError):
        index.save(scratch)
        write_manifest(scratch, {})
        shutil.rmtree(folder, ignore_errors=True)
        scratch.rename(folder)
        for old in sorted(folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[_KEPT:]:
            shutil.rmtree(old, ignore_errors=True)
    shutil.rmtree(scratch, ignore_errors=True)
