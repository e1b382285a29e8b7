"""A shelf's text in an SQLite full-text table: the cookbook's own, or one made in memory."""

import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from hashlib import blake2b
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from recipebowl.errors import RecipeBowlError
from recipebowl.foods.lexicon import phrase_key
from recipebowl.index.recipe_index import RecipeIndex
from recipebowl.recipe import Recipe
from recipebowl.text.language import get_language

WHOLE_TEXTS = 5000
"""Past this many recipes in memory only titles are indexed, to keep the first search short."""

TITLES = get_language("en")
"""How titles are folded. Their names are stored, so it cannot depend on the bundle."""

WORDS_TABLE = """CREATE VIRTUAL TABLE words USING fts5(
    title, rest, content='', columnsize=0, tokenize='porter unicode61 remove_diacritics 2')"""
ADD_WORDS = "INSERT INTO words(rowid, title, rest) VALUES (?, ?, ?)"

NO_SEARCH = (
    "Searching by words needs SQLite's FTS5, which this Python lacks. Your recipes are intact. "
    "Name a recipe by its id, or use a Python from python.org or from your system's packages."
)

# The table holds no text, so deleting needs the very words that were added: changing these
# letters takes a migration.
LETTERS = dict(
    zip(
        "ßẞæÆœŒøØłŁđĐı",
        ["ss", "ss", "ae", "ae", "oe", "oe", "o", "o", "l", "l", "d", "d", "i"],
        strict=True,
    )
)
_LETTER = re.compile(f"[{''.join(LETTERS)}]")

Numbers = NDArray[np.int64]


class WordTables(Protocol):
    """Opens the tables `words` and `recipes(row, name, title)`."""

    def read(self) -> AbstractContextManager[tuple[sqlite3.Connection, Numbers]]:
        """A connection for one thread, and the tables' `row` for each row of the shelf."""


class MemoryWords:
    """The tables for a shelf that has none on disk. They are filled on first use."""

    def __init__(self, index: RecipeIndex, recipe: Callable[[int], Recipe]) -> None:
        self._index, self._recipe = index, recipe
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def read(self) -> Iterator[tuple[sqlite3.Connection, Numbers]]:
        """See `WordTables`."""
        with self._lock:
            self._connection = self._connection or self._filled()
            yield self._connection, np.arange(len(self._index))

    def _filled(self) -> sqlite3.Connection:
        titles = [title for _, title in self._index.headings()]
        whole = len(titles) <= WHOLE_TEXTS
        with sqlite3.connect(":memory:", check_same_thread=False) as connection:
            connection.execute("CREATE TABLE recipes(row INTEGER PRIMARY KEY, name, title)")
            if not try_words(connection, WORDS_TABLE):
                raise RecipeBowlError(NO_SEARCH)
            connection.executemany(
                "INSERT INTO recipes VALUES (?, ?, ?)",
                ((row, title_name(t) if whole else None, t) for row, t in enumerate(titles)),
            )
            connection.executemany(
                ADD_WORDS,
                (
                    (row, *(searched(self._recipe(row)) if whole else (respelt(title), "")))
                    for row, title in enumerate(titles)
                ),
            )
        return connection


def try_words(connection: sqlite3.Connection, statement: str) -> bool:
    """Run a statement on the table `words`. False if this SQLite was built without FTS5."""
    try:
        connection.execute(statement)
    except sqlite3.OperationalError as error:
        if "no such module" not in str(error):
            raise
        return False
    return True


def searched(recipe: Recipe) -> tuple[str, str]:
    """A recipe's two columns in the table `words`."""
    rest = "\n".join((*recipe.ingredients, *recipe.steps, *recipe.tags, recipe.notes))
    return respelt(recipe.title), respelt(rest)


def respelt(text: str) -> str:
    """Text with the letters that SQLite does not fold, as they are typed without their keys."""
    return text if text.isascii() else _LETTER.sub(lambda found: LETTERS[found[0]], text)


def name_of(words: str) -> int:
    """The number under which recipes with a title of these look-up words are found."""
    digest = blake2b(words.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def title_name(title: str) -> int:
    """The same for titles that differ only in case, accents, plurals and marks."""
    return name_of(phrase_key(TITLES, title))


def bindable(text: object) -> str:
    """Text that SQLite accepts, whatever bytes a terminal sent."""
    return str(text).encode(errors="replace").decode()


def numbers(connection: sqlite3.Connection, text: str, rest: str, *values: object) -> Numbers:
    """The integers that a query selects as `text`.

    They come in one row, because each row fetched is a wait for the interpreter's lock.
    """
    query = f"SELECT group_concat({text}) FROM {rest}"
    (joined,) = connection.execute(query, values).fetchone()
    return np.fromstring(joined or "", np.int64, sep=",")
