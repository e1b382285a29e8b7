"""Keeps a cookbook's shelves in step with its file, across threads and processes.

The index lives in a folder beside the cookbook, and can be deleted at any time.
"""

import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from recipebowl.bundle.bundle import Bundle
from recipebowl.cookbook import store
from recipebowl.cookbook.connections import connect, explain, is_busy, patiently
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.deriving import Update
from recipebowl.cookbook.segments import ROW, Layer, Segment, View
from recipebowl.errors import BundleError
from recipebowl.index.entries import index_name
from recipebowl.index.nutrients import FILE, ShelfNutrients
from recipebowl.index.progress import WORTH_TELLING, Progress
from recipebowl.index.recipe_index import RecipeIndex
from recipebowl.index.shelf import Shelf
from recipebowl.index.words import Numbers
from recipebowl.recipe import Recipe

BUNDLES = "bundles"
"""Within the index's folder, where an older bundle's recipes are kept once read again."""

_KEPT_INDEXES = 2  # so that trying another bundle does not cost the usual one's index
_LOST = (BundleError, OSError)  # a part is damaged, or another process deleted it as it was read


@dataclass(frozen=True)
class Snapshot:
    """The shelves of one revision. Unless `complete`, an import's recipes are not on them yet."""

    view: View
    own: tuple[Shelf, ...]
    complete: bool = True


class Derived:
    """The index of a cookbook for one bundle."""

    def __init__(self, database: Database, bundle: Bundle) -> None:
        self._database = database
        self._bundle = bundle
        self._root = database.index_folder
        self._folder = self._root / index_name(bundle)
        self._empty = self._snapshot = Snapshot(View(), ())
        self._trimming = threading.Lock()
        self.listener: Progress | None = None

    def at(self, revision: str) -> Snapshot:
        """The shelves of this revision or a later one. Only an import is never waited for."""
        if not revision:
            return self._empty
        snapshot = self._snapshot
        if snapshot.view.revision == revision and (snapshot.complete or self._is_importing()):
            return snapshot
        view = self._saved()
        if view.revision == revision:
            return self._serve(view)
        return self._trimmed() if self._is_importing() else self.refresh()

    def mend(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot, or a new one if the parts that only a text search needs are damaged."""
        try:
            for layer in snapshot.view.layers:
                _ = layer.segment.ledger
        except _LOST:
            return self.refresh(afresh=True)
        return snapshot

    def refresh(self, progress: Progress | None = None, *, afresh: bool = False) -> Snapshot:
        """Complete the index and save it. If it cannot be saved, it is served from memory."""
        with self._lock("build") as locked, self._database.read() as connection:
            revision, held = store.state(connection).revision, self._snapshot
            if held.complete and held.view.revision == revision and not afresh:
                return held
            view = View() if afresh else self._saved()
            if view.revision == revision:
                return self._serve(view)
            update = self._update(connection, view)
            progress = progress or (self.listener if len(update) >= WORTH_TELLING else None)
            view = self._view(connection, update, update.completed(self._folder, progress))
            if locked:
                self._save(view)
            if progress:
                progress(len(update), len(update))
            return self._serve(view)

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Wait for other imports, and tell readers not to wait for this one."""
        with self._lock("import"):
            yield

    def _trimmed(self) -> Snapshot:
        """What is still right of the last index."""
        with self._trimming, self._database.read() as connection:
            revision = store.state(connection).revision
            if (held := self._snapshot).view.revision == revision:
                return held
            update = self._update(connection, self._saved())
            return self._serve(self._view(connection, update, update.layers), complete=False)

    def _view(
        self, connection: sqlite3.Connection, update: Update, layers: tuple[Layer, ...]
    ) -> View:
        return View(store.state(connection).revision, update.aliases, layers)

    def _update(self, connection: sqlite3.Connection, view: View) -> Update:
        try:
            return Update(self._bundle, connection, view)
        except _LOST:
            return Update(self._bundle, connection, View())

    def _saved(self) -> View:
        """The index on disk. If that is missing or damaged, the last whole one in memory."""
        held = self._snapshot
        try:
            return View.load(self._folder, held.view)
        except _LOST:
            return held.view if held.complete else View()

    def _save(self, view: View) -> None:
        """On a full disk the older view stays, for the next process to bring up to date."""
        with suppress(OSError):
            view.save(self._folder)
            folders = (
                path for path in self._root.iterdir() if path.is_dir() and path.name != BUNDLES
            )
            for old in sorted(folders, key=lambda path: -path.stat().st_mtime)[_KEPT_INDEXES:]:
                shutil.rmtree(old, ignore_errors=True)

    def _serve(self, view: View, complete: bool = True) -> Snapshot:
        own = tuple(self._shelf(layer, view) for layer in view.layers)
        self._snapshot = snapshot = Snapshot(view, own, complete)
        return snapshot

    def _shelf(self, layer: Layer, view: View) -> Shelf:
        bundle, (segment, hidden) = self._bundle, layer
        index, words = segment.index, _StoredWords(self._database, segment)
        recipe = partial(_recipe, self._database, index)
        held = ShelfNutrients(
            bundle,
            index,
            recipe,
            segment.folder / FILE,
            aliases=view.aliases,
            listener=lambda: self.listener,
        )
        return Shelf(bundle, index, recipe, hidden, words=words, nutrients=held, own=True)

    @contextmanager
    def _lock(self, name: str) -> Iterator[bool]:
        """Hold a lock that ends with its process. False where the folder cannot be written."""
        with ExitStack() as stack:
            try:
                self._root.mkdir(parents=True, exist_ok=True)
                lock = stack.enter_context(closing(connect(self._root / f"{name}.lock")))
                patiently(lock, "PRAGMA journal_mode = OFF")
                patiently(lock, "BEGIN EXCLUSIVE")
                locked = True
            except (OSError, sqlite3.DatabaseError) as error:
                if is_busy(error):
                    raise explain(self._database.path, error) from error
                locked = False
            yield locked

    def _is_importing(self) -> bool:
        try:
            address = f"{(self._root / 'import.lock').as_uri()}?mode=ro"
            with closing(sqlite3.connect(address, timeout=0, uri=True)) as lock:
                lock.execute("PRAGMA user_version")
        except sqlite3.DatabaseError as error:
            return is_busy(error)
        return False


@dataclass(frozen=True)
class _StoredWords:
    """A segment's share of the cookbook's own full-text table."""

    database: Database
    segment: Segment

    @contextmanager
    def read(self) -> Iterator[tuple[sqlite3.Connection, Numbers]]:
        with self.database.read() as connection:
            yield connection, self.segment.ledger.keys[:, ROW]


def _recipe(database: Database, index: RecipeIndex, row: int) -> Recipe:
    """A row's recipe. One removed while a query runs has only its title left."""
    recipe_id, title, _ = index.card(row)
    with database.read() as connection:
        return store.get(connection, recipe_id) or Recipe(title, id=recipe_id)
