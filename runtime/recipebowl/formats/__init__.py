"""Read recipes from files, folders, archives and URLs, and write them as JSON or Markdown."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from recipebowl.formats.document import Remark, Skipped
from recipebowl.formats.markdown_export import to_markdown
from recipebowl.formats.native import from_json, to_json
from recipebowl.recipe import Recipe

__all__ = ["Remark", "Skipped", "from_json", "read_recipes", "to_json", "to_markdown"]


def read_recipes(
    sources: Iterable[str | Path],
    progress: Callable[[int, int], object] | None = None,
    remark: Callable[[Remark], object] | None = None,
) -> Iterator[Recipe | Skipped]:
    """Every recipe in the files, folders, archives and http(s) URLs, or why it was skipped.

    Recipes come in the order of the sources, but those that use other recipes come last.
    `progress` is called now and then with the bytes done and the total, which grows when a
    download begins. At the end, `remark` is told what went to a recipe's notes for want of a
    better place, and that photos were left out. A source that cannot be opened raises FormatError.
    """
    from recipebowl.formats.reading import SourceReader

    reader = SourceReader(progress, remark)
    return reader.run([sources] if isinstance(sources, str | Path) else sources)
