"""Stream the recipes of files, folders, archives and URLs, and give each its id."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from importlib import import_module
from pathlib import Path
from typing import IO

from recipebowl.errors import FormatError
from recipebowl.formats import archives, kinds, korean, limits, unplaced
from recipebowl.formats.document import (
    Draft,
    Found,
    NotARecipeError,
    Place,
    Remark,
    Skipped,
    printable,
)
from recipebowl.formats.links import Linker, Scale
from recipebowl.formats.remarks import Remarks
from recipebowl.formats.sources import entries, unopened
from recipebowl.recipe import Recipe


class SourceReader:
    """One pass over some sources. `scale` fits a linked recipe's lines to the share used."""

    def __init__(
        self,
        progress: Callable[[int, int], object] | None,
        remark: Callable[[Remark], object] | None = None,
        scale: Scale | None = None,
    ) -> None:
        self._progress = progress
        self._remark = remark
        self.place: Place | None = None
        """The file of the recipe last given, unless that was put together from several."""
        self._done = self._total = self._reported = 0
        self._linker = Linker(scale)
        self._linking: list[tuple[Place, Draft]] = []
        self._remarks = Remarks()
        self._parts: list[tuple[Place, Draft]] = []

    def run(self, sources: Iterable[str | Path]) -> Iterator[Recipe | Skipped]:
        """Everything in the sources. A wrong path is reported before anything is read."""
        found = [entry for source in sources for entry in entries(source)]
        self._total = sum(entry[1] for entry in found if isinstance(entry, tuple))
        self._report(0)
        for entry in found:
            if isinstance(entry, Skipped):
                yield entry
            elif isinstance(entry, str):
                yield from self._url(entry)
            else:
                yield from self._path(*entry)
        for place, draft in self._linking:
            self.place = place
            linked = place.attempt("", self._linker.resolve, draft)
            yield linked if isinstance(linked, Skipped) else self._whole(place, draft, linked)
        self.place = None
        yield from korean.join(self._parts)
        if self._remark:
            for remark in self._remarks:
                self._remark(remark)

    def _whole(self, place: Place, draft: Draft, recipe: Recipe) -> Recipe | Skipped:
        """The recipe with the rest of its record's text. Every draft passes through here."""
        if draft.record is None:
            return recipe
        kept = place.attempt(f"“{recipe.title[:80]}”", unplaced.keep, draft, recipe)
        if isinstance(kept, Skipped):
            return kept
        self._remarks.unplaced(place, kept.names)
        if kept.photos:
            self._remarks.photos(place)
        return kept.recipe

    def _report(self, ahead: int) -> None:
        if self._progress:
            self._reported = max(self._reported, self._done + ahead)
            self._progress(min(self._reported, self._total), self._total)

    def _url(self, url: str) -> Iterator[Recipe | Skipped]:
        from recipebowl.formats.download import download

        before = self._total

        def report(received: int, expected: int) -> None:
            self._total = before + 2 * expected  # Each byte is downloaded, and then read.
            self._report(received)

        with tempfile.TemporaryFile() as file:
            place = download(url, file, report)
            size = file.tell()
            self._done += size
            file.seek(0)
            yield from self._file(place, file, size, named=True)
        self._done += size
        self._report(0)

    def _path(self, path: Path, size: int, named: bool) -> Iterator[Recipe | Skipped]:
        real = path.resolve()
        place = Place(str(path), printable(real.name), real.as_posix(), path.name)
        try:
            file = path.open("rb")
        except OSError as error:
            if named:
                raise unopened(path, error) from None
            yield place.skip("", unopened(path, error))
        else:
            with file:
                yield from self._file(place, file, size, named)
        self._done += size
        self._report(0)

    def _file(
        self, place: Place, file: IO[bytes], size: int, named: bool
    ) -> Iterator[Recipe | Skipped]:
        """The content of one file on disk. If it was named and cannot be opened, an error."""
        count, waiting = 0, len(self._linking) + len(self._parts)
        seekable = file if file.seekable() else None
        try:
            for item in self._stream(place, file, seekable, archives.Budget(size), 0):
                count += 1
                if seekable and count % 256 == 0:
                    self._report(min(file.tell(), size))
                yield item
            if not (count or len(self._linking) + len(self._parts) > waiting):
                raise NotARecipeError("It holds no recipes. Check that it is the right file.")
        except NotARecipeError as error:
            if named:
                yield place.skip("", error)
        except (archives.BombError, archives.ArchiveError, *archives.DAMAGE) as error:
            skipped = _failed(place, error)
            if named and not count:
                raise FormatError(f"Cannot read {skipped.source}. {skipped.reason}") from None
            yield skipped
        except FormatError as error:
            yield place.skip("", error)

    def _stream(
        self,
        place: Place,
        file: IO[bytes],
        seekable: IO[bytes] | None,
        budget: archives.Budget,
        depth: int,
    ) -> Iterator[Recipe | Skipped]:
        """The content of a stream, through any layers of compression and archives."""
        if depth > limits.ARCHIVE_DEPTH:
            raise archives.BombError(
                f"It is past the limit of {limits.ARCHIVE_DEPTH} nested archives. Unpack it."
            )
        kinds.check_supported(place.name)
        stream = archives.buffered(file, budget if depth else None)
        if module := kinds.document_reader(place.name, stream.peek(), place.media_type):
            yield from self._read(module, place, stream)
        elif inner := archives.decompressed(stream):
            if kinds.suffix(place.name) in kinds.COMPRESSED:
                place = replace(place, name=place.name.rpartition(".")[0])
            yield from self._stream(place, inner, None, budget, depth + 1)
        elif members := archives.members(stream, seekable, budget):
            for path, open_ in members:
                if kinds.may_hold_recipes(path.rpartition("/")[2]):
                    yield from self._member(place.member(printable(path)), open_, budget, depth + 1)
                elif kinds.is_photo(path):
                    self._remarks.photos(place)
        elif kinds.is_archive(place.name):
            raise archives.ArchiveError(
                "It is not a zip or tar archive. Download or export it again."
            )
        else:
            yield from self._read(kinds.reader(place, stream.peek()), place, stream)

    def _read(self, module: str, place: Place, stream: IO[bytes]) -> Iterator[Recipe | Skipped]:
        reader = import_module(f"recipebowl.formats.{module}")
        yield from self.identified(place, reader.read(place, stream))
        self._remarks.take(place)

    def _member(
        self, place: Place, open_: Callable[[], IO[bytes]], budget: archives.Budget, depth: int
    ) -> Iterator[Recipe | Skipped]:
        try:
            with open_() as file:
                yield from self._stream(place, file, None, budget, depth)
        except NotARecipeError:
            return
        except (FormatError, *archives.DAMAGE) as error:
            yield _failed(place, error)

    def identified(self, place: Place, items: Iterator[Found]) -> Iterator[Recipe | Skipped]:
        """One file's recipes with ids and sources. Those that use others wait for the end."""
        seen: dict[bytes, int] = {}
        self.place, skips = place, 0
        for item in items:
            if isinstance(item, Skipped):
                skips += 1
                if skips > limits.SKIPS_IN_A_ROW:
                    raise FormatError(
                        f"The rest was not read: the limit is {limits.SKIPS_IN_A_ROW:,} unusable "
                        "records in a row. Check that this is a file of recipes."
                    )
                yield item
                continue
            skips = 0
            if isinstance(item, Recipe) and item.id and item.source:
                yield item
                continue
            draft = item if isinstance(item, Draft) else Draft(item)
            if draft.part is not None:
                row = self._whole(place, draft, draft.recipe)
                if isinstance(row, Skipped):
                    yield row
                else:
                    self._parts.append((place, Draft(row, part=draft.part)))
                continue
            recipe = replace(
                draft.recipe,
                id=draft.recipe.id or _derived_id(place, draft, seen),
                source=draft.recipe.source or place.source,
            )
            if draft.links:
                draft = replace(draft, recipe=recipe)
                self._linker.remember(draft)
                self._linking.append((place, draft))
                continue
            if draft.names:
                self._linker.remember(Draft(recipe, names=draft.names))
            yield self._whole(place, draft, recipe)


def _derived_id(place: Place, draft: Draft, seen: dict[bytes, int]) -> str:
    """An id from the file, the recipe's own id or title there, and its place among equals."""
    name = f"{place.identity}\0{draft.local_id}\0{'' if draft.local_id else draft.recipe.title}"
    key = blake2b(name.encode(errors="surrogatepass"), digest_size=12).digest()
    seen[key] = seen.get(key, 0) + 1
    return f"rb:{blake2b(key + b'%d' % seen[key], digest_size=8).hexdigest()}"


def _failed(place: Place, error: Exception) -> Skipped:
    if isinstance(error, archives.DAMAGE):
        return place.skip("", f"It is damaged or cut short ({error}). Copy or download it again.")
    return place.skip("", error)
