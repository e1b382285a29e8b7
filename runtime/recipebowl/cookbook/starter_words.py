"""The starter recipes' text, made searchable in memory."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from recipebowl.cookbook import store
from recipebowl.cookbook.database import WORDS_TABLE
from recipebowl.ranking.shelf import Shelf

WHOLE_TEXTS = 5000
"""Past this many recipes only titles are indexed, to keep the first search short."""


class StarterWords:
    """The columns that `search` reads, for a shelf. They are filled on first use."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A connection for one thread at a time. A recipe's `row` is its row on the shelf."""
        with self._lock:
            self._connection = self._connection or self._filled()
            yield self._connection

    def _filled(self) -> sqlite3.Connection:
        shelf = self._shelf
        cards = list(shelf.index.headings())
        whole = len(cards) <= WHOLE_TEXTS
        with sqlite3.connect(":memory:", check_same_thread=False) as connection:
            connection.execute("CREATE TABLE recipes(row INTEGER PRIMARY KEY, name, id, title)")
            connection.execute(WORDS_TABLE)
            connection.executemany(
                "INSERT INTO recipes VALUES (?, ?, ?, ?)",
                (
                    (row, store.title_name(title) if whole else None, recipe_id, title)
                    for row, (recipe_id, title) in enumerate(cards)
                ),
            )
            connection.executemany(
                store.ADD_WORDS,
                (
                    (row, *(store.searched(shelf.recipe(row)) if whole else (title, "")))
                    for row, (_, title) in enumerate(cards)
                ),
            )
        return connection
