"""Stream the recipes of files and folders."""

import gzip
import json
import lzma
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from recipebowl.errors import FormatError
from recipebowl.formats.native import from_json
from recipebowl.recipe import Recipe


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that was left out, and why."""

    source: str
    reason: str


def read_recipes(
    sources: Iterable[str | Path], progress: Callable[[int, int], object] | None = None
) -> Iterator[Recipe | Skipped]:
    """Every recipe in the sources, or the reason why it was skipped."""
    for root in map(Path, sources):
        if not root.exists():
            raise FormatError(f"{root} does not exist. Check the path.")
        for path in sorted(root.rglob("[!.]*.jsonl*")) if root.is_dir() else [root]:
            opener = {".gz": gzip.open, ".xz": lzma.open}.get(path.suffix, open)
            with opener(path, "rb") as stream:
                for number, line in enumerate(stream, 1):
                    try:
                        if line.strip():
                            yield from_json({"source": path.name} | json.loads(line))
                    except (ValueError, TypeError) as error:
                        yield Skipped(f"{path}, line {number}", str(error))
