"""Read recipes from files, folders, archives and URLs, and write them as JSON or Markdown."""

from recipebowl.formats.native import from_json, to_json
from recipebowl.formats.reading import Skipped, read_recipes

__all__ = ["Skipped", "from_json", "read_recipes", "to_json"]
