"""Read recipes from files, folders, archives and URLs, and write them as JSON or Markdown."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from recipebowl.formats.document import Skipped
from recipebowl.formats.markdown_export import to_markdown
from recipebowl.formats.native import from_json, to_json
from recipebowl.recipe import Recipe

__all__ = ["Skipped", "from_json", "read_recipes", "to_json", "to_markdown"]


def read_recipes(
    sources: Iterable[str | Path], progress: Callable[[int, int], object] | None = None
) -> Iterator[Recipe | Skipped]:
    """Every recipe in the files, folders, archives and http(s) URLs, or why it was skipped.

    Recipes come in the order of the sources, but those that use other recipes come last.
    `progress` is called now and then with the bytes done and the total, which grows when a
    download begins. A source that does not exist or cannot be opened raises FormatError.
    """
    from recipebowl.formats.reading import SourceReader

    return SourceReader(progress).run([sources] if isinstance(sources, str | Path) else sources)
