"""Reads what `add` is given, as recipes with their origins."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from io import IOBase
from itertools import chain
from os import PathLike
from pathlib import Path

from recipebowl.cookbook.origins import Origin
from recipebowl.cookbook.results import NoRecipesError, Source
from recipebowl.errors import FormatError, InputError
from recipebowl.formats import Remark, Skipped, from_json, to_json
from recipebowl.formats.links import Scale
from recipebowl.formats.reading import SourceReader
from recipebowl.index.entries import content_key
from recipebowl.index.progress import Progress
from recipebowl.recipe import Recipe

_NOT_LISTS = (str, bytes, Mapping, IOBase)


class Arrivals:
    """One pass over some sources. Making it reads up to the first recipe, and fails without one."""

    def __init__(
        self, sources: Source | Iterable[Source], progress: Progress, scale: Scale
    ) -> None:
        self.skipped: list[Skipped] = []
        self.remarks: list[Remark] = []
        rest = self._read(sources, SourceReader(progress, self.remarks.append, scale))
        first = next(rest, None)
        if first is None:
            raise NoRecipesError(tuple(self.skipped))
        self.recipes = chain([first], rest)

    def _read(
        self, sources: Source | Iterable[Source], reader: SourceReader
    ) -> Iterator[tuple[Recipe, Origin]]:
        several = isinstance(sources, Iterable) and not isinstance(sources, _NOT_LISTS)
        given: Iterable[object] = sources if several else [sources]  # type: ignore[assignment]
        paths: list[str | Path] = []
        for number, source in enumerate(given, 1):
            if isinstance(source, str | PathLike):
                if str(source).lower().endswith(".db") and Path(source).is_file():
                    raise InputError(f"{source} is a database. For a backup, use `rb restore`.")
                paths.append(source if isinstance(source, str) else Path(source))
            elif isinstance(source, Skipped):
                self.skipped.append(source)
            elif not isinstance(source, Recipe):
                kind = type(source).__name__
                raise InputError(
                    f"Cannot add a {kind}. Pass paths, URLs or Recipe objects; "
                    "recipebowl.formats.from_json makes a Recipe from a dict."
                )
            else:
                try:
                    yield storable(source), Origin()
                except FormatError as error:
                    self.skipped.append(Skipped(f"recipe {number}", str(error)))
        place, origin = None, Origin.of(None)
        for item in reader.run(paths):
            if isinstance(item, Skipped):
                self.skipped.append(item)
                continue
            if reader.place is not place:
                place, origin = reader.place, Origin.of(reader.place)
            yield item, origin


def storable(recipe: Recipe) -> Recipe:
    """A recipe that an app built, checked and with an id. Raises FormatError."""
    recipe = from_json(to_json(recipe))
    if not any(map(str.strip, recipe.ingredients)):
        raise FormatError("The recipe has no ingredients. Give it at least one line.")
    return recipe if recipe.id else replace(recipe, id=f"rb:{content_key(recipe).hex()}")
