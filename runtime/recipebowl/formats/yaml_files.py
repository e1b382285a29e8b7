"""YAML files, whose records have the same shapes as in JSON."""

import io
from collections.abc import Iterator

from recipebowl.formats import front_matter, json_files, limits
from recipebowl.formats.decoding import read_text
from recipebowl.formats.document import Found, Place


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of each document in the file."""
    documents = front_matter.load_yaml(read_text(place, stream, limits.TEXT_SIZE), "The file")
    for number, value in enumerate(filter(None, documents), 1):
        where = f"document {number}" if len(documents) > 1 else ""
        yield from json_files.recipes_in(place, where, value)
