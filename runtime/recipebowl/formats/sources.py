"""Find the files that a source names."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from recipebowl.errors import FormatError
from recipebowl.formats import archives, kinds
from recipebowl.formats.document import Skipped, printable

_ADDRESS = re.compile(r"www\.|(?:[\w-]+\.)+[a-z]{2,}/")


def unopened(path: Path, error: Exception) -> FormatError:
    """The error for a path that cannot be opened."""
    if isinstance(error, FileNotFoundError):
        return FormatError(f"{printable(str(path))} does not exist. Check the path.")
    cause = error.strerror if isinstance(error, OSError) else error
    return FormatError(f"Cannot open {printable(str(path))}: {cause}. Check the path and access.")


def entries(source: str | Path) -> list[str | tuple[Path, int, bool] | Skipped]:
    """A URL, or each file's path and size and whether the user named it."""
    if isinstance(source, str) and (scheme := re.match(r"([A-Za-z][\w+.-]+)://", source)):
        if scheme[1].lower() not in ("http", "https"):
            raise FormatError(f"{scheme[0]} addresses are not read. Give a path or an http(s) URL.")
        return [source.strip()]
    if source == "":
        raise FormatError("The path is empty. Name a file, a folder or a URL.")
    path = Path(source)
    try:
        path = path.expanduser() if path.parts[:1] == ("~",) else path
        if path.is_dir():
            return list(_walk(path, set()))
        # Windows' shells leave patterns to the program.
        if "*" in str(path) and not os.path.lexists(path) and (found := _matching(path)):
            return [entry for each in found for entry in entries(each)]
        return [(path, path.stat().st_size, True)]
    except (OSError, ValueError) as error:
        if isinstance(source, str) and _ADDRESS.match(source) and not Path(path.parts[0]).exists():
            raise FormatError(
                f"{printable(source)} does not exist. Begin a web address with https://"
            ) from None
        raise unopened(path, error) from None


def _matching(pattern: Path) -> list[Path]:
    """The paths that fit a pattern in which only * is special."""
    return sorted(map(Path, glob.glob(glob.escape(str(pattern)).replace("[*]", "*"))))  # noqa: PTH207


def _walk(folder: Path, visited: set[Path]) -> Iterator[tuple[Path, int, bool] | Skipped]:
    if (real := folder.resolve()) in visited:
        return
    visited.add(real)
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: entry.name)
    for entry in entries:
        path = folder / entry.name
        try:
            if archives.is_hidden(entry.name):
                continue
            if entry.is_dir():
                yield from _walk(path, visited)
            elif kinds.may_hold_recipes(entry.name):
                size = entry.stat().st_size
                if entry.is_file():
                    yield path, size, False
        except OSError as error:
            yield Skipped(printable(str(path)), str(unopened(path, error)))
