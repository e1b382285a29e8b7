"""Reading the recipe files named on a command line."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from recipebowl.cli.console import show
from recipebowl.errors import FormatError, InputError
from recipebowl.formats import Skipped, read_recipes
from recipebowl.recipe import Recipe

T = TypeVar("T")
_REPORTED = 20


def fingerprint(sources: Sequence[str]) -> str:
    """A digest of the files' contents, so that a run never resumes on other data."""
    digest = blake2b(digest_size=12)
    for source in sources:
        path = Path(source)
        if "://" in source:
            digest.update(source.encode())
        elif not path.exists():
            raise InputError(f"{source} does not exist. Check its spelling.")
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                with file.open("rb") as stream:
                    while chunk := stream.read(1 << 20):
                        digest.update(chunk)
    return digest.hexdigest()


def counted(recipes: Iterable[T]) -> Iterator[T]:
    """The same recipes, with their count shown on a terminal as they are read."""
    yield from tqdm(recipes, desc="Reading", unit=" recipes", disable=None, leave=False)


def recipes_in(sources: Sequence[str]) -> Iterator[Recipe]:
    """The recipes in files, folders and archives. What is skipped is reported."""
    for source in sources:
        if "://" not in source and not Path(source).exists():
            raise InputError(f"{source} does not exist. Give a recipe file or a folder of them.")
    read = skipped = 0
    for item in counted(read_recipes(sources)):
        if isinstance(item, Skipped):
            skipped += 1
            if skipped <= _REPORTED:
                show(f"Skipped {item.source}: {item.reason}", sys.stderr)
        else:
            read += 1
            yield item
    if skipped > _REPORTED:
        show(f"Skipped {skipped:,} records in all.", sys.stderr)
    if not read:
        raise FormatError(f"No recipes were found in {', '.join(sources)}. See docs/formats.md.")
