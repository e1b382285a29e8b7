"""The `Cookbook` class, which is `RecipeBowl.cookbook`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from typing import NamedTuple

import numpy as np

from recipebowl.arguments import Texts, user_path, whole_number
from recipebowl.bundle.readers import Readers
from recipebowl.cookbook import store
from recipebowl.cookbook.aliases import alias_key, checked_alias
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.derived import Derived, Snapshot
from recipebowl.cookbook.results import AddReport, Source, Unrecognised
from recipebowl.errors import InputError, RecipeNotFoundError
from recipebowl.index.collection import Collection, Shelving
from recipebowl.index.filters import Filters
from recipebowl.index.memory import MemoryRecipes
from recipebowl.index.parts import PartFinder
from recipebowl.index.shelf import Shelf
from recipebowl.index.stored import Progress, StoredRecipes
from recipebowl.index.words import bindable
from recipebowl.ranking.text_search import search_text
from recipebowl.recipe import Recipe
from recipebowl.results import Listing

_STEPS, _READING_STEPS = 1000, 250  # reading and storing take about a quarter of an import


class Moment(NamedTuple):
    """The cookbook as one call sees it: its state, and readers that know its aliases."""

    state: store.State
    readers: Readers


class Cookbook:
    """A cook's own recipes. Every call sees what other threads and processes have stored."""

    def __init__(
        self, database: Database, readers: Readers, starter: StoredRecipes | MemoryRecipes
    ) -> None:
        self.path = database.path
        self._database = database
        self._table = readers.bundle.table
        self._derived = Derived(database, readers.bundle)
        self._starter = starter
        self._shelving = Shelving()
        self._last = Moment(store.State(), readers)
        self.now()

    def add(
        self, sources: Source | Iterable[Source], progress: Progress | None = None
    ) -> AddReport:
        """Add recipes: all of them, or on an error none.

        Args:
            sources: Files, folders, archives, URLs and Recipe objects.
            progress: Called now and then with the steps done and their total.
        Returns:
            What became of every recipe. Finding none raises NoRecipesError.
        Example:
            rb.cookbook.add(Recipe("Toast", ("2 slices bread", "butter"), id="toast"))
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
        """Hear when any call but `add` indexes many recipes, as after a change of bundle.

        Args:
            progress: Called on that call's thread with the recipes done and their total, and last
                with both equal. It stops the indexing by raising. None turns it off.
        Example:
            rb.cookbook.on_indexing(lambda done, total: None)
        """
        self._derived.listener = progress
        if isinstance(self._starter, StoredRecipes):
            self._starter.listener = progress

    def __len__(self) -> int:
        with self._database.read() as connection:
            return int(connection.execute("SELECT count(*) FROM recipes").fetchone()[0])

    def get(self, recipe_id: str) -> Recipe | None:
        """Look a recipe up.

        Args:
            recipe_id: Its id.
        Returns:
            The recipe as it was written, or None.
        Example:
            rb.cookbook.get("soup")
        """
        with self._database.read() as connection:
            return store.get(connection, recipe_id)

    def list(self, limit: int | None = None, offset: int = 0) -> tuple[Listing, ...]:
        """List the cook's own recipes by title, and then those without one.

        Args:
            limit: The most to give; None gives all.
            offset: How many to pass over.
        Returns:
            Each one's id and title.
        Example:
            rb.cookbook.list(limit=10)
        """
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

    def search(self, text: Texts, limit: int = 20) -> tuple[Listing, ...]:
        """Find the recipes that have every word, a food under any of its names.

        Args:
            text: Words. Nothing in it is syntax.
            limit: The most to give.
        Returns:
            The best first. While the starter recipes are on, they follow equally good own ones.
        Example:
            rb.cookbook.search("aubergine")
        """
        moment = self.now()
        everything = Collection(
            self.shelves(moment, words=True), Filters(moment.readers.restriction())
        )
        return search_text(everything, moment.readers.foods.table, text, limit)

    def remove(self, ids: str | Iterable[str]) -> int:
        """Remove recipes: all of them, or none if an id is not here.

        Args:
            ids: One id or several.
        Returns:
            How many were removed.
        Example:
            rb.cookbook.remove("toast")
        """
        recipes = []
        for recipe_id in ids if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]:
            if (recipe := self.get(recipe_id)) is None:
                raise RecipeNotFoundError(
                    f"None of your recipes has the id {recipe_id!r}. `rb list` shows their ids. "
                    "Starter recipes can only be turned off together, with `rb starter off`.",
                    str(recipe_id),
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
        """Write every recipe to one file.

        Args:
            path: A name that ends in .jsonl or .md.
            overwrite: Whether to replace a file that is there.
        Returns:
            How many recipes were written.
        Example:
            rb.cookbook.export("recipes.md", overwrite=True)
        """
        from recipebowl.cookbook.exporting import export

        target = user_path(path)
        if target.resolve() == self.path:
            raise InputError(f"{target} is the cookbook itself. Choose another name.")
        with self._database.read() as connection:
            rows = connection.execute("SELECT body FROM recipes ORDER BY row")
            return export((store.unpack(body) for (body,) in rows), target, overwrite)

    def unrecognised(self) -> tuple[Unrecognised, ...]:
        """List the names that recipes call for and that are neither a food nor a recipe.

        Returns:
            Each name with its count, the commonest first.
        Example:
            rb.cookbook.unrecognised()
        """
        counts: Counter[str] = Counter()
        shelves, reader = self._snapshot().own, self.now().readers.foods
        read = reader.read
        with self._database.read() as connection:
            find = PartFinder(partial(store.with_title, connection), reader)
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
        """Make an unknown name mean a food: in recipes, typed input and checks.

        Args:
            name: The cook's own name.
            food: The known food that has the same allergens.
        Example:
            rb.cookbook.alias("zorbles", "peanuts")
        """
        words, known = checked_alias(self._table, name, food)
        with self._database.write() as connection:
            values = (words, bindable(name.strip()), known)
            connection.execute("REPLACE INTO aliases VALUES (?, ?, ?)", values)
            store.mark_changed(connection)
        self._snapshot()

    def unalias(self, name: str) -> None:
        """Forget an alias.

        Args:
            name: The cook's own name.
        Example:
            rb.cookbook.unalias("zorbles")
        """
        words = alias_key(self._table, name)
        if words not in dict(self.now().readers.aliases):
            raise InputError(f"{name!r} is not an alias. `rb alias` lists them.")
        with self._database.write() as connection:
            connection.execute("DELETE FROM aliases WHERE words = ?", (words,))
            store.mark_changed(connection)
        self._snapshot()

    @property
    def starter(self) -> bool:
        """Whether the bundle's recipes are recommended beside the cook's own."""
        return self.now().state.starter

    @starter.setter
    def starter(self, wanted: bool) -> None:
        if not isinstance(wanted, bool):
            raise InputError(f"`starter` is {wanted!r}. Give True or False.")
        with self._database.write() as connection:
            store.put_setting(connection, "starter", wanted)

    def now(self) -> Moment:
        """For the runtime: the cookbook as it is in the file at this moment."""
        last = self._last
        if not (last.state.revision or self.path.exists()):
            return Moment(store.State(), last.readers)
        with self._database.read() as connection:
            state, readers = store.state(connection), last.readers
            changed = state.revision != last.state.revision
            if changed and (aliases := store.aliases(connection)) != readers.aliases:
                readers = Readers(readers.bundle, aliases)
        self._last = moment = Moment(state, readers)
        return moment

    def shelves(self, moment: Moment, *, words: bool = False) -> Sequence[Shelf]:
        """For the runtime: what to search at a moment. `words` asks for the text as well."""
        snapshot = self._derived.at(moment.state.revision)
        own = (self._derived.mend(snapshot) if words else snapshot).own
        return self._shelving.arrange(own, self._starter.shelves() if moment.state.starter else ())

    def with_title(self, name: int, most: int) -> Sequence[Recipe]:
        """For the runtime: up to `most` recipes whose title has this `title_name`."""
        if not self._last.state.revision:
            return ()
        with self._database.read() as connection:
            return store.with_title(connection, name, most)

    def _snapshot(self) -> Snapshot:
        return self._derived.at(self.now().state.revision)

    def _listings(self, rows: Sequence[tuple[str, str]]) -> tuple[Listing, ...]:
        """A recipe without a title is shown by its most telling foods."""
        titles: dict[str, str] = {}
        if untitled := [recipe_id for recipe_id, title in rows if not title]:
            for shelf in self._snapshot().own:
                for row in shelf.rows_of(untitled).tolist():
                    recipe_id, titles[recipe_id], _ = shelf.index.card(row)
        return tuple(Listing(key, title or titles.get(key, "Untitled")) for key, title in rows)
