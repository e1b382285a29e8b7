"""Brings a cookbook's index up to date, describing only the recipes that a change touched."""

import threading
import time
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from sqlite3 import Connection, DatabaseError

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.readers import with_aliases
from recipebowl.cookbook import store
from recipebowl.cookbook.segments import NAME, ROW, STAMP, Described, Layer, Segment, View
from recipebowl.foods.reader import FoodReader
from recipebowl.index.entries import describe
from recipebowl.index.parts import PartFinder
from recipebowl.index.stored import Progress
from recipebowl.index.words import numbers, searched
from recipebowl.recipe import Recipe

# Changes stay in the small segment until they pass this share of the base, or this many.
_SMALL_SHARE, _SMALL_MOST = 8, 10_000


class Update:
    """What differs between a view and the cookbook that a connection sees.

    `layers` are the view's, with every row hidden that may no longer be right.
    """

    def __init__(self, bundle: Bundle, connection: Connection, view: View) -> None:
        self._bundle = bundle
        self._connection = connection
        self.aliases = store.aliases(connection)
        live = numbers(connection, "name || ',' || stamp || ',' || row", "recipes")
        live = live.reshape(-1, 3)
        reread = self._rows_naming(set(view.aliases) ^ set(self.aliases)) if view.layers else []
        sound = live[~np.isin(live[:, ROW], reread), STAMP]
        old = _keys(view.layers)
        kept = old[np.isin(old[:, STAMP], sound), STAMP]
        changed = np.concatenate([k[~np.isin(k[:, STAMP], kept), NAME] for k in (old, live)])
        layers = []
        for segment, hidden in view.layers:
            out = ~np.isin(segment.ledger.keys[:, STAMP], kept)
            out[hidden] = True
            out[segment.ledger.rows_asking(changed)] = True
            layers.append(Layer(segment, np.flatnonzero(out)))
        self.layers = tuple(layers)
        missing = live[~np.isin(live[:, STAMP], _keys(self.layers)[:, STAMP])]
        self._missing = missing[np.argsort(missing[:, ROW])]

    def __len__(self) -> int:
        """How many recipes have to be described."""
        return len(self._missing)

    def completed(self, folder: Path, progress: Progress | None) -> tuple[Layer, ...]:
        """Layers that hold every recipe."""
        base, rest = self.layers[:1], self.layers[1:]
        if base:
            changes = len(base[0].hidden) + len(self._missing) + len(_keys(rest))
            if changes > min(len(base[0].segment.index) // _SMALL_SHARE, _SMALL_MOST):
                base, rest = (), self.layers
        if base and not len(self._missing):
            return self.layers
        carried = (layer.segment.ledger.described(layer.visible().tolist()) for layer in rest)
        segment = Segment.build(folder, self._bundle, chain(*carried, self._describe(progress)))
        return (*base, Layer(segment, np.empty(0, np.intp))) if len(segment.index) else base

    def _describe(self, progress: Progress | None) -> Iterator[Described]:
        if not len(self._missing):
            return
        # A reader of its own, since the shared one's cache serves the cook's queries.
        reader = FoodReader(with_aliases(self._bundle.table, self.aliases))
        find = PartFinder(partial(store.with_title, self._connection), reader)
        recipes = map(self._recipe, self._missing[:, ROW].tolist())
        entries = describe(self._bundle, reader, recipes, find, _give_way)
        for done, (keys, entry) in enumerate(zip(self._missing, entries, strict=True)):
            yield Described(keys.tolist(), msgpack.packb(entry), list(find.asked))
            find.asked.clear()
            if progress and not done % 256:
                progress(done, len(self._missing))

    def _recipe(self, row: int) -> Recipe:
        query = "SELECT body FROM recipes WHERE row = ?"
        if found := self._connection.execute(query, (row,)).fetchone():
            return store.unpack(found[0])
        raise DatabaseError("a stored recipe is missing")

    def _rows_naming(self, aliases: set[tuple[str, str]]) -> list[int]:
        """The rows that have all the words of any of these aliases."""
        if not aliases:
            return []
        language = self._bundle.table.language
        wanted = [set(words.split()) for words, _ in aliases]
        telling = set().union(*wanted)
        found: dict[str, set[str]] = {}
        rows = []
        for row, body in self._connection.execute("SELECT row, body FROM recipes"):
            chunks = set(" ".join(searched(store.unpack(body))).split())
            for chunk in chunks.difference(found):
                found[chunk] = telling.intersection(map(language.key, language.split(chunk)))
            keys = set().union(*filter(None, map(found.get, chunks)))
            if any(words <= keys for words in wanted):
                rows.append(row)
        return rows


def _keys(layers: tuple[Layer, ...]) -> NDArray[np.int64]:
    visible = (layer.segment.ledger.keys[layer.visible()] for layer in layers)
    return np.concatenate([np.empty((0, 3), np.int64), *visible])


def _give_way() -> None:
    """Let other threads run. Unasked, they would wait 5 ms after each call into numpy."""
    if threading.active_count() > 1:
        time.sleep(0)
