"""The `Cookbook` class, which is `RecipeBowl.cookbook`."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from recipebowl.arguments import user_path, whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.cookbook import store
from recipebowl.cookbook.aliases import AliasedReader, alias_key, checked_alias
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.derived import Derived, Snapshot
from recipebowl.cookbook.parts import PartFinder
from recipebowl.cookbook.results import AddReport, Listing, Unrecognised
from recipebowl.cookbook.starter_words import StarterWords
from recipebowl.errors import BundleError, InputError
from recipebowl.foods.bowl import entries
from recipebowl.ranking.shelf import Shelf
from recipebowl.recipe import Recipe

if TYPE_CHECKING:
    from recipebowl.cookbook.deriving import Progress
    from recipebowl.cookbook.importing import Source

_STEPS, _READING_STEPS = 1000, 250  # reading and storing take about a quarter of an import


class Cookbook:
    """A cook's own recipes. Every call sees what other threads and processes have stored.

    It gives `bundle` a reader that knows the aliases, and calls `on_aliases` when they change.
    """

    def __init__(
        self, database: Database, bundle: Bundle, starter: Shelf, on_aliases: Callable[[], object]
    ) -> None:
        self.path = database.path
        self._database = database
        self._table = bundle.table
        self._reader = bundle.reader = AliasedReader(bundle.table)
        for holds_a_reader in ("featurize", "parser"):
            vars(bundle).pop(holds_a_reader, None)
        self._derived = Derived(database, bundle, starter)
        self._starter_words = StarterWords(starter)
        self._on_aliases = on_aliases
        self._revision = ""
        self._syncing = threading.Lock()
        self.sync()

    def add(
        self, sources: Source | Iterable[Source], progress: Progress | None = None
    ) -> AddReport:
        """Add files, folders, archives, URLs and Recipe objects: all of them, or on an error none.

        `progress(done, total)` is called now and then. Finding no recipe raises NoRecipesError.
        """
        from recipebowl.cookbook.importing import Import

        reached = 0

        def report(first: int, last: int, done: int, total: int) -> None:
            nonlocal reached
            reached = max(reached, first + (last - first) * done // max(total, 1))
            if progress:
                progress(reached, _STEPS)

        self._snapshot()  # what readers are served until the import is done
        incoming = Import(sources, lambda done, total: report(0, _READING_STEPS, done, total))
        with self._derived.importing():
            with self._database.write() as connection:
                connection.execute("PRAGMA cache_size = -65536")
                result = incoming.run(connection)
            self._derived.refresh(lambda done, total: report(_READING_STEPS, _STEPS, done, total))
        report(0, _STEPS, 1, 1)
        return result

    def on_indexing(self, progress: Progress | None) -> None:
        """Have `progress(done, total)` called while any call but `add` indexes many recipes.

        That happens after a change of bundle or release. It runs on the thread of that call, ends
        with `done` equal to `total`, and stops the indexing by raising.
        """
        self._derived.listener = progress

    def __len__(self) -> int:
        with self._database.read() as connection:
            return int(connection.execute("SELECT count(*) FROM recipes").fetchone()[0])

    def get(self, recipe_id: str) -> Recipe | None:
        """The recipe with this id, as it was written."""
        with self._database.read() as connection:
            return store.get(connection, recipe_id)

    def list(self, limit: int | None = None, offset: int = 0) -> tuple[Listing, ...]:
        """The recipes by title, and then those without one."""
        page = (
            -1 if limit is None else whole_number(limit, "limit", least=0, most=None),
            whole_number(offset, "offset", least=0, most=None),
        )
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT id, title FROM recipes ORDER BY title = '', title COLLATE NOCASE"
                " LIMIT ? OFFSET ?",
                page,
            ).fetchall()
        return self._listings(rows)

    def search(self, text: str, limit: int = 20) -> tuple[Listing, ...]:
        """The recipes that have every word, a food under any of its names. Nothing is syntax.

        While the starter recipes are on they are searched too, and follow equally good own ones.
        """
        from recipebowl.cookbook.search import search_own, search_starter

        limit = whole_number(limit, "limit", least=0, most=None)
        if not (text := store.bindable(" ".join(entries(text, "text")))):
            return ()
        snapshot, table = self._snapshot(), self._reader.table
        try:
            for layer in snapshot.view.layers:
                _ = layer.segment.ledger
        except BundleError:
            snapshot = self._derived.refresh(afresh=True)
        with self._database.read() as connection:
            own = search_own(connection, table, snapshot.view.layers, text, limit)
        listings = self._listings([(match.id, match.title) for match in own])
        found = [(match.score, listing) for match, listing in zip(own, listings, strict=True)]
        if self.starter:
            with self._starter_words.read() as connection:
                others = search_starter(connection, table, snapshot.starter, text, limit)
            found += [(match.score, Listing(match.id, match.title, own=False)) for match in others]
        return tuple(listing for _, listing in sorted(found, key=lambda pair: -pair[0])[:limit])

    def remove(self, ids: str | Iterable[str]) -> int:
        """Remove recipes, and return how many. If an id is not here, none is removed."""
        recipes = []
        for recipe_id in ids if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]:
            if (recipe := self.get(recipe_id)) is None:
                raise InputError(
                    f"None of your recipes has the id {recipe_id!r}. `rb list` shows their ids. "
                    "Starter recipes can only be turned off together, with `rb starter off`."
                )
            recipes.append(recipe)
        if not recipes:
            return 0
        with self._database.write() as connection:
            count = store.remove(connection, recipes)
            store.mark_changed(connection)
        self._snapshot()
        return count

    def export(self, path: str | PathLike[str], *, overwrite: bool = False) -> int:
        """Write every recipe to a .jsonl or .md file, and return how many there are."""
        from recipebowl.cookbook.exporting import export

        target = user_path(path)
        if target.resolve() == self.path:
            raise InputError(f"{target} is the cookbook itself. Choose another name.")
        with self._database.read() as connection:
            rows = connection.execute("SELECT body FROM recipes ORDER BY row")
            return export((store.unpack(body) for (body,) in rows), target, overwrite)

    def unrecognised(self) -> tuple[Unrecognised, ...]:
        """The names that recipes call for and that are neither a food nor a recipe, by count."""
        counts: Counter[str] = Counter()
        shelves, read = self._snapshot().own, self._reader.read
        with self._database.read() as connection:
            find = PartFinder(connection, self._reader)
            for shelf in shelves:
                for row in np.setdiff1d(np.flatnonzero(shelf.index.unmatched), shelf.hidden):
                    recipe = store.get(connection, shelf.index.card(row)[0]) or Recipe()
                    named = (line for line in recipe.ingredients if read(line).name)
                    counts.update({read(line).name for line in named if not find(line)})
        found = (Unrecognised(name, count) for name, count in counts.items())
        return tuple(sorted(found, key=lambda item: (-item.count, item.name)))

    @property
    def aliases(self) -> dict[str, str]:
        """Each of the cook's own names, and the food that it means."""
        with self._database.read() as connection:
            return dict(connection.execute("SELECT name, food FROM aliases ORDER BY words"))

    def alias(self, name: str, food: str) -> None:
        """Make an unknown name mean a food: in recipes, typed input and checks."""
        words, known = checked_alias(self._table, name, food)
        with self._database.write() as connection:
            values = (words, store.bindable(name.strip()), known)
            connection.execute("REPLACE INTO aliases VALUES (?, ?, ?)", values)
            store.mark_changed(connection)
        self._snapshot()

    def unalias(self, name: str) -> None:
        """Forget an alias."""
        words = alias_key(self._table, name)
        self.sync()
        if words not in dict(self._reader.aliases):
            raise InputError(f"{name!r} is not an alias. `rb alias` lists them.")
        with self._database.write() as connection:
            connection.execute("DELETE FROM aliases WHERE words = ?", (words,))
            store.mark_changed(connection)
        self._snapshot()

    @property
    def starter(self) -> bool:
        """Whether the bundle's recipes are recommended beside the cook's own."""
        return self.sync().starter

    @starter.setter
    def starter(self, wanted: bool) -> None:
        if not isinstance(wanted, bool):
            raise InputError(f"`starter` is {wanted!r}. Give True or False.")
        with self._database.write() as connection:
            store.put_setting(connection, "starter", wanted)

    def part(self, line: str) -> Recipe | None:
        """The recipe here that an ingredient line stands for, if there is one."""
        if not self.sync().revision:
            return None
        with self._database.read() as connection:
            return PartFinder(connection, self._reader)(line)

    def shelves(self) -> Sequence[Shelf]:
        """What to recommend from now."""
        state = self.sync()
        snapshot = self._derived.at(state.revision)
        return (*snapshot.own, snapshot.starter) if state.starter else snapshot.own

    def sync(self) -> store.State:
        """Take up the aliases as they now are in the file."""
        if not (self._revision or self.path.exists()):
            return store.State()
        with self._database.read() as connection:
            state = store.state(connection)
        if state.revision != self._revision:
            with self._syncing, self._database.read() as connection:
                state, aliases = store.state(connection), store.aliases(connection)
                if aliases != self._reader.aliases:
                    self._reader.use(aliases)
                    self._on_aliases()
                self._revision = state.revision
        return state

    def _snapshot(self) -> Snapshot:
        return self._derived.at(self.sync().revision)

    def _listings(self, rows: Sequence[tuple[str, str]]) -> tuple[Listing, ...]:
        """A recipe without a title is shown by its most telling foods."""
        titles: dict[str, str] = {}
        if untitled := [recipe_id for recipe_id, title in rows if not title]:
            for shelf in self._snapshot().own:
                for row in np.setdiff1d(shelf.index.rows_of(untitled), shelf.hidden).tolist():
                    recipe_id, titles[recipe_id], _ = shelf.index.card(row)
        return tuple(Listing(key, title or titles.get(key, "Untitled")) for key, title in rows)
