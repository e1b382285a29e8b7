"""The pieces of a cookbook's index, and the checksummed files that hold them."""

import os
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import Records, load_array
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.manifest import MANIFEST, read_manifest, write_manifest
from recipebowl.bundle.readers import Aliases
from recipebowl.index.entries import Entry
from recipebowl.index.recipe_index import RecipeIndex

NAME, STAMP, ROW = range(3)
"""The columns of an array of recipes' keys, as in the recipes table."""


class Described(NamedTuple):
    """A recipe's keys, its packed Entry, and the titles that its lines may stand for."""

    keys: list[int]
    entry: bytes
    asked: list[int]


@dataclass(frozen=True)
class Ledger:
    """What a segment was made from. Recommending does not need it; updating and searching do."""

    keys: NDArray[np.int64]
    entries: Records
    asked: Records

    def rows_asking(self, names: NDArray[np.int64]) -> NDArray[np.intp]:
        """The rows that depend on what the cookbook has under any of these titles."""
        places = np.flatnonzero(np.isin(self.asked.data.view(np.int64), names))
        return np.searchsorted(self.asked.starts, places * 8, side="right") - 1

    def described(self, rows: Iterable[int]) -> Iterator[Described]:
        """Some rows, ready to go into another segment."""
        for row in rows:
            asked = np.frombuffer(self.asked[row], np.int64)
            yield Described(self.keys[row].tolist(), self.entries[row], asked.tolist())


class Segment:
    """An index that never changes. Reading a damaged or missing one raises BundleError."""

    def __init__(self, folder: Path, index: RecipeIndex) -> None:
        self.folder = folder
        self.index = index

    @classmethod
    def build(cls, parent: Path, bundle: Bundle, recipes: Iterable[Described]) -> Self:
        """A segment in memory, whose place will be under `parent`."""
        keys: list[int] = []
        entries: list[bytes] = []
        asked: list[bytes] = []

        def unpacked() -> Iterator[Entry]:
            for recipe in recipes:
                keys.extend(recipe.keys)
                entries.append(recipe.entry)
                asked.append(np.array(recipe.asked, np.int64).tobytes())
                yield Entry(*msgpack.unpackb(recipe.entry))

        segment = cls(parent / os.urandom(8).hex(), RecipeIndex.build(bundle, unpacked()))
        segment.ledger = Ledger(
            np.array(keys, np.int64).reshape(-1, 3), Records.of(entries), Records.of(asked)
        )
        return segment

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Check a saved segment, and map it into memory."""
        read_manifest(folder / "index")
        return cls(folder, RecipeIndex.load(folder / "index"))

    @cached_property
    def ledger(self) -> Ledger:
        """Checked and mapped on first use."""
        folder = self.folder / "ledger"
        read_manifest(folder)
        records = (Records.load(folder, name) for name in ("entries", "asked"))
        return Ledger(load_array(folder / "keys.npy"), *records)

    def save(self) -> None:
        """Write the segment, unless that is done."""
        index, folder = self.folder / "index", self.folder / "ledger"
        if (folder / MANIFEST).exists():
            return
        ledger = self.ledger
        shutil.rmtree(self.folder, ignore_errors=True)  # never write over a file that is mapped
        try:
            self.index.save(index)
            write_manifest(index, {})
            folder.mkdir(exist_ok=True)
            np.save(folder / "keys.npy", ledger.keys)
            ledger.entries.save(folder, "entries")
            ledger.asked.save(folder, "asked")
            write_manifest(folder, {})
        except OSError:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise


class Layer(NamedTuple):
    """A segment, and its rows whose recipes were since removed or described again."""

    segment: Segment
    hidden: NDArray[np.intp]

    def visible(self) -> NDArray[np.intp]:
        """The other rows."""
        return np.delete(np.arange(len(self.segment.index)), self.hidden)


@dataclass(frozen=True)
class View:
    """The index of one revision: a base layer, and up to two small ones of recent changes."""

    revision: str = ""
    aliases: Aliases = ()
    layers: tuple[Layer, ...] = ()

    @classmethod
    def load(cls, folder: Path, known: "View") -> Self:
        """The view saved in a folder. Segments that `known` has are not checked again."""
        head = read_manifest(folder / "head")
        have = {layer.segment.folder.name: layer.segment for layer in known.layers}
        layers = tuple(
            Layer(have.get(name) or Segment.load(folder / name), np.array(hidden, np.intp))
            for name, hidden in head["layers"]
        )
        aliases = tuple(map(tuple, head["aliases"]))
        return cls(head["revision"], aliases, layers)

    def save(self, folder: Path) -> None:
        """Make this the folder's view in one step, and delete what only older ones used."""
        for layer in self.layers:
            layer.segment.save()
        layers = [(layer.segment.folder.name, layer.hidden.tolist()) for layer in self.layers]
        head = {"revision": self.revision, "aliases": self.aliases, "layers": layers}
        for name in ("next", "head"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        write_manifest(folder / "next", head)
        (folder / "next" / MANIFEST).replace(folder / "head" / MANIFEST)
        for path in folder.iterdir():
            if path.name not in ("head", *dict(layers)):
                shutil.rmtree(path, ignore_errors=True)
