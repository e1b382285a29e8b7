"""Decides for each incoming recipe whether it is new, an edit or already there."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from hashlib import blake2b
from io import IOBase
from itertools import chain
from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from recipebowl.cookbook import store
from recipebowl.cookbook.results import AddReport, NoRecipesError, Source
from recipebowl.errors import FormatError, InputError
from recipebowl.formats import Remark, Skipped, from_json, to_json
from recipebowl.formats.document import Found, Place
from recipebowl.formats.reading import SourceReader
from recipebowl.index.entries import content_key
from recipebowl.recipe import Recipe

Arrival = tuple[Recipe, str]
"""A recipe, and a hash of the place of the file that it was read from."""

_NOT_LISTS = (str, bytes, Mapping, IOBase)
_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$", re.IGNORECASE)


class _LocatedReader(SourceReader):
    """Tells which file is being read: `Recipe.source` is only a name, which files may share."""

    file = ""

    def identified(self, place: Place, items: Iterator[Found]) -> Iterator[Recipe | Skipped]:
        self.file = _hash(place.identity)
        try:
            yield from super().identified(place, items)
        finally:
            # Recipes that use others come after all the files. Their ids say where they are from.
            self.file = "linked"


class Import:
    """One call to add. Making it reads up to the first recipe, and fails if there is none."""

    def __init__(
        self, sources: Source | Iterable[Source], progress: Callable[[int, int], object]
    ) -> None:
        self._skipped: list[Skipped] = []
        self._remarks: list[Remark] = []
        self._occurrences: Counter[str] = Counter()
        self._claimed: set[str] = set()
        arrivals = self._read(sources, progress)
        first = next(arrivals, None)
        if first is None:
            raise NoRecipesError(tuple(self._skipped))
        self._arrivals = chain([first], arrivals)

    def run(self, connection: Connection) -> AddReport:
        """Store everything."""
        counts = Counter(self._store(connection, *arrival) for arrival in self._arrivals)
        if counts["added"] or counts["updated"]:
            store.mark_changed(connection)
        said = tuple(self._skipped), tuple(self._remarks)
        return AddReport(counts["added"], counts["updated"], counts["unchanged"], *said)

    def _read(
        self, sources: Source | Iterable[Source], progress: Callable[[int, int], object]
    ) -> Iterator[Arrival]:
        several = isinstance(sources, Iterable) and not isinstance(sources, _NOT_LISTS)
        given: Iterable[object] = sources if several else [sources]  # type: ignore[assignment]
        paths: list[str | Path] = []
        for number, source in enumerate(given, 1):
            if isinstance(source, str | PathLike):
                paths.append(source if isinstance(source, str) else Path(source))
            elif isinstance(source, Skipped):
                self._skipped.append(source)
            elif not isinstance(source, Recipe):
                kind = type(source).__name__
                raise InputError(
                    f"Cannot add a {kind}. Pass paths, URLs or Recipe objects; "
                    "recipebowl.formats.from_json makes a Recipe from a dict."
                )
            else:
                try:
                    yield _checked(source), ""
                except FormatError as error:
                    self._skipped.append(Skipped(f"recipe {number}", str(error)))
        reading = _LocatedReader(progress, self._remarks.append)
        for item in reading.run(paths):
            if isinstance(item, Skipped):
                self._skipped.append(item)
            else:
                yield item, reading.file

    def _store(
        self, connection: Connection, recipe: Recipe, file: str
    ) -> Literal["added", "updated", "unchanged"]:
        # The id that this recipe gets if its own belongs to another. It is the same on every run.
        place = f"{file}\0{recipe.id}"
        self._occurrences[place] += 1
        spare = f"{recipe.id}~{_hash(f'{place} {self._occurrences[place]}')[:10]}"
        stored = {
            recipe_id: (owner, body)
            for recipe_id, owner, body in connection.execute(
                "SELECT id, file, body FROM recipes WHERE id IN (?1, ?2)"
                " UNION ALL SELECT id, file, body FROM copies WHERE id IN (?1, ?2)",
                (recipe.id, spare),
            )
        }
        if recipe.id in stored and spare not in stored:
            owner, body = stored[recipe.id]
            same = owner == file or _is_edition(store.unpack(body), recipe)
            taken = recipe.id in self._claimed or not same
        else:
            taken = spare in stored
        if taken:
            recipe = replace(recipe, id=spare)
        self._claimed.add(recipe.id)
        if recipe.id not in stored:
            return "added" if store.put(connection, recipe, file) else "unchanged"
        old = store.unpack(stored[recipe.id][1])
        if old == recipe or old == replace(recipe, source=old.source):
            return "unchanged"
        store.replace(connection, old, recipe, file)
        return "updated"


def _is_edition(old: Recipe, new: Recipe) -> bool:
    """Whether recipes from two files, with one id, are one recipe. A bare slug never says so."""
    if _UUID.search(new.id):
        return True
    shared = len(set(old.ingredients) & set(new.ingredients))
    alike = 2 * shared > max(len(old.ingredients), len(new.ingredients))
    return ":" in new.id and (alike or (bool(new.title) and old.title == new.title))


def _checked(recipe: Recipe) -> Recipe:
    recipe = from_json(to_json(recipe))
    if not any(map(str.strip, recipe.ingredients)):
        raise FormatError("The recipe has no ingredients. Give it at least one line.")
    return recipe if recipe.id else replace(recipe, id=f"rb:{content_key(recipe).hex()}")


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()
