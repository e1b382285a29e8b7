"""Brings a cookbook's index up to date, describing only the recipes that a change touched."""

import json
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import is_in
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.readers import with_aliases
from recipebowl.cookbook import store
from recipebowl.cookbook.segments import NAME, ROW, STAMP, Described, Layer, Segment, View
from recipebowl.foods.reader import FoodReader
from recipebowl.index.entries import describe
from recipebowl.index.parts import MOST_NAMESAKES, PartFinder
from recipebowl.index.progress import Progress
from recipebowl.index.words import Numbers, numbers, searched
from recipebowl.recipe import Recipe

# Changes stay in the small segment until they pass this share of the base, or this many.
_SMALL_SHARE, _SMALL_MOST = 8, 10_000
_LATEST_MOST = 500  # past this many in the small segment, the latest changes get a third

_Describer = Callable[[Sequence[list[int]]], list[Described]]


class _Changes(NamedTuple):
    """The keys of the rows to describe, each layer's rows that are gone, and the titles of both."""

    new: Numbers
    gone: list[NDArray[np.bool_]]
    names: Numbers


class Update:
    """What differs between a view and the cookbook that a connection sees.

    `layers` are the view's, with every row hidden that may no longer be right.
    """

    def __init__(self, bundle: Bundle, connection: Connection, view: View) -> None:
        self._bundle = bundle
        self._connection = connection
        self.aliases = store.aliases(connection)
        changes = self._listed(view) or self._compared(view)
        layers, missing = [], [changes.new]
        for (segment, hidden), gone in zip(view.layers, changes.gone, strict=True):
            out = gone.copy()
            out[hidden] = True
            asking = np.unique(segment.ledger.rows_asking(changes.names))
            missing.append(segment.ledger.keys[asking[~out[asking]]])
            out[asking] = True
            layers.append(Layer(segment, np.flatnonzero(out)))
        self.layers = tuple(layers)
        every = np.concatenate(missing)
        self._missing = every[np.argsort(every[:, ROW])]

    def __len__(self) -> int:
        """How many recipes have to be described."""
        return len(self._missing)

    def completed(self, folder: Path, progress: Progress | None) -> tuple[Layer, ...]:
        """Layers that hold every recipe."""
        kept = self._layers_kept()
        if kept and not len(self._missing) and len(self.layers) - kept <= 1:
            return self.layers
        base, rest = self.layers[:kept], self.layers[kept:]
        carried = (layer.segment.ledger.described(layer.visible().tolist()) for layer in rest)
        segment = Segment.build(folder, self._bundle, chain(*carried, self._describe(progress)))
        return (*base, Layer(segment, np.empty(0, np.intp))) if len(segment.index) else base

    def _layers_kept(self) -> int:
        """A change rebuilds the smallest layer that can take it, and any after that."""
        if not self.layers:
            return 0
        base, *rest = self.layers
        sizes = [len(layer.segment.index) - len(layer.hidden) for layer in rest]
        changes = len(base.hidden) + len(self) + sum(sizes)
        if changes > min(len(base.segment.index) // _SMALL_SHARE, _SMALL_MOST):
            return 0
        return 2 if sizes and sizes[0] > _LATEST_MOST >= len(self) + sum(sizes[1:]) else 1

    def _listed(self, view: View) -> _Changes | None:
        """What the last write says that it touched, if the view is from just before it."""
        last = store.setting(self._connection, store.TOUCHED)
        if not (last and view.layers and last["from"] == view.revision):
            return None
        touched = np.array(last["rows"], np.int64).reshape(-1, 3)
        rows = json.dumps(touched[:, ROW].tolist())
        now = self._live("WHERE row IN (SELECT value FROM json_each(?))", rows)
        new = now[np.isin(now[:, STAMP], touched[:, STAMP])]
        gone = [
            np.isin(each.segment.ledger.keys[:, STAMP], touched[:, STAMP]) for each in view.layers
        ]
        # A title that too many recipes had, and still have, stands for none of them.
        query = "SELECT count(*) FROM (SELECT 1 FROM recipes WHERE name = ? LIMIT ?)"
        names = []
        for name, touches in Counter(touched[:, NAME].tolist()).items():
            crowd = MOST_NAMESAKES + 1 + touches
            if self._connection.execute(query, (name, crowd)).fetchone()[0] < crowd:
                names.append(name)
        return _Changes(new, gone, np.array(names, np.int64))

    def _compared(self, view: View) -> _Changes:
        """What differs, from a look at every row."""
        live = self._live("")
        reread = self._rows_naming(set(view.aliases) ^ set(self.aliases)) if view.layers else []
        sound = live[~np.isin(live[:, ROW], reread), STAMP]
        old = _keys(view.layers)
        kept = old[is_in(old[:, STAMP], sound), STAMP]
        left, new = (keys[~is_in(keys[:, STAMP], kept)] for keys in (old, live))
        gone = [~is_in(layer.segment.ledger.keys[:, STAMP], kept) for layer in view.layers]
        return _Changes(new, gone, np.concatenate([left[:, NAME], new[:, NAME]]))

    def _live(self, condition: str, *values: object) -> Numbers:
        keys = "name || ',' || stamp || ',' || row"
        return numbers(self._connection, keys, f"recipes {condition}", *values).reshape(-1, 3)

    def _describe(self, progress: Progress | None) -> Iterator[Described]:
        from recipebowl.index.workers import spread

        bundle, connection = self._bundle, self._connection
        here = partial(_describer, bundle, connection)
        path = connection.execute("PRAGMA database_list").fetchone()[-1]
        there = partial(_worker, path, store.state(connection).revision)
        if progress and len(self):
            progress(0, len(self))
        results = spread(bundle, self._missing.tolist(), len(self), here, there)
        for done, described in enumerate(results, 1):
            yield described
            if progress and not done % 256 and done < len(self):
                progress(done, len(self._missing))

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


def _describer(bundle: Bundle, connection: Connection) -> _Describer:
    # A reader of its own, since the shared one's cache serves the cook's queries.
    reader = FoodReader(with_aliases(bundle.table, store.aliases(connection)))
    find = PartFinder(partial(store.with_title, connection), reader)

    def recipe(row: int) -> Recipe:
        if found := connection.execute("SELECT body FROM recipes WHERE row = ?", (row,)).fetchone():
            return store.unpack(found[0])
        raise DatabaseError("a stored recipe is missing")

    def work(batch: Sequence[list[int]]) -> list[Described]:
        entries = describe(bundle, reader, (recipe(keys[ROW]) for keys in batch), find, _give_way)
        described = []
        for keys, entry in zip(batch, entries, strict=True):
            described.append(Described(keys, msgpack.packb(entry), list(find.asked)))
            find.asked.clear()
        return described

    return work


def _worker(path: str, revision: str, bundle: Bundle) -> _Describer:
    """Sets up another process, which must see the very recipes that this one does."""
    connection = sqlite3.connect(f"{Path(path).as_uri()}?mode=ro", uri=True, isolation_level=None)
    connection.execute("BEGIN")
    if store.state(connection).revision != revision:
        raise DatabaseError("the cookbook has changed")
    return _describer(bundle, connection)


def _keys(layers: tuple[Layer, ...]) -> NDArray[np.int64]:
    visible = (layer.segment.ledger.keys[layer.visible()] for layer in layers)
    return np.concatenate([np.empty((0, 3), np.int64), *visible])


def _give_way() -> None:
    """Let other threads run. Unasked, they would wait 5 ms after each call into numpy."""
    if threading.active_count() > 1:
        time.sleep(0)
