"""The `Cookbook` class, which is `RecipeBowl.cookbook`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from recipebowl.arguments import Texts, whole_number
from recipebowl.cookbook import store
from recipebowl.cookbook.aliases import alias_key, checked_alias
from recipebowl.cookbook.backups import Backups
from recipebowl.cookbook.editing import Editing
from recipebowl.cookbook.history import changing
from recipebowl.cookbook.opened import Moment
from recipebowl.cookbook.results import AddReport, Source, Unrecognised
from recipebowl.errors import CookbookError, InputError
from recipebowl.index.collection import Collection
from recipebowl.index.filters import Filters
from recipebowl.index.parts import PartFinder
from recipebowl.index.progress import Progress
from recipebowl.index.shelf import Shelf
from recipebowl.index.stored import StoredRecipes
from recipebowl.index.words import NO_SEARCH, bindable
from recipebowl.ranking.text_search import search_text
from recipebowl.recipe import Recipe
from recipebowl.results import Listing

_STEPS, _READING_STEPS = 1000, 250  # reading and storing take about a quarter of an import


class Cookbook(Editing, Backups):
    """A cook's own recipes. Every call sees what other threads and processes have stored."""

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
        from recipebowl.cookbook.arrivals import Arrivals
        from recipebowl.cookbook.importing import Import

        reached = 0

        def report(first: int, last: int, done: int, total: int) -> None:
            nonlocal reached
            reached = max(reached, first + (last - first) * done // max(total, 1))
            if progress:
                progress(reached, _STEPS)

        self._snapshot()  # what readers are served until the import is done
        arrivals = Arrivals(sources, partial(report, 0, _READING_STEPS), self._scale)
        with self._derived.importing():
            with self._database.write() as connection, changing(connection, "import") as change:
                connection.execute("PRAGMA cache_size = -65536")
                result = Import(change).run(arrivals.recipes)
            self._derived.refresh(partial(report, _READING_STEPS, _STEPS))
        report(0, _STEPS, 1, 1)
        return replace(result, skipped=tuple(arrivals.skipped), remarks=tuple(arrivals.remarks))

    def _scale(self, line: str, factor: Fraction) -> str:
        from recipebowl.lines.kitchen import Kitchen
        from recipebowl.lines.scaling import scale_line

        parser = self._last.readers.parser
        return scale_line(parser, line, factor, Kitchen(parser.language))

    def on_indexing(self, progress: Progress | None) -> None:
        """Hear when any call but `add` indexes many recipes, as for a first nutrient filter.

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

    def list(
        self, limit: int | None = None, offset: int = 0, *, tag: str | None = None
    ) -> tuple[Listing, ...]:
        """List the cook's own recipes by title, and then those without one.

        Args:
            limit: The most to give; None gives all.
            offset: How many to pass over.
            tag: Give only those that have this one of `tags()`.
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
                "SELECT id, title FROM recipes WHERE ?3 IS NULL OR EXISTS"
                " (SELECT 1 FROM json_each(body, '$.tags') WHERE value = ?3 COLLATE NOCASE)"
                " ORDER BY title = '', title COLLATE NOCASE LIMIT ?1 OFFSET ?2",
                (*page, None if tag is None else bindable(tag)),
            ).fetchall()
        return self._listings(rows)

    def tags(self) -> dict[str, int]:
        """Count the cook's own recipes by their tags, as written.

        Returns:
            How many recipes have each tag, the commonest first.
        Example:
            rb.cookbook.tags()
        """
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT min(value), count(DISTINCT row) FROM recipes, json_each(body, '$.tags')"
                " GROUP BY value COLLATE NOCASE ORDER BY 2 DESC, 1"
            )
            return dict(rows)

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

    def shelves(self, moment: Moment, *, words: bool = False) -> Sequence[Shelf]:
        """For the runtime: what to search at a moment. `words` asks for the text as well."""
        if words and moment.state.revision:
            self._make_searchable()
        snapshot = self._derived.at(moment.state.revision)
        own = (self._derived.mend(snapshot) if words else snapshot).own
        return self._shelving.arrange(own, self._starter.shelves() if moment.state.starter else ())

    def with_title(self, name: int, most: int) -> Sequence[Recipe]:
        """For the runtime: up to `most` recipes whose title has this `title_name`."""
        if not self._last.state.revision:
            return ()
        with self._database.read() as connection:
            return store.with_title(connection, name, most)

    def _make_searchable(self) -> None:
        with self._database.read() as connection:
            if store.can_search(connection):
                return
        with self._database.write() as connection:
            if not (store.can_search(connection) or store.fill_words(connection)):
                raise CookbookError(NO_SEARCH, self.path)

    def _listings(self, rows: Sequence[tuple[str, str]]) -> tuple[Listing, ...]:
        """The index has each recipe's time, and for one without a title its most telling foods."""
        known = {}
        for shelf in self._snapshot().own if rows else ():
            for row in shelf.rows_of(recipe_id for recipe_id, _ in rows).tolist():
                recipe_id, title, _ = shelf.index.card(row)
                known[recipe_id] = Listing(recipe_id, title, True, shelf.index.time(row))
        return tuple(known.get(key) or Listing(key, title or "Untitled") for key, title in rows)
