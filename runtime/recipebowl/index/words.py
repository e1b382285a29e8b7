"""A shelf's text in an SQLite full-text table: the cookbook's, a bundle's, or one in memory."""

import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from recipebowl.errors import RecipeBowlError
from recipebowl.foods.lexicon import phrase_key
from recipebowl.index.recipe_index import RecipeIndex
from recipebowl.recipe import Recipe
from recipebowl.text.language import get_language

WHOLE_TEXTS = 5000
"""Past this many recipes, a bundle holds their index. In memory only their titles are indexed,
to keep the first search short."""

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


class LazyWords:
    """The tables of a shelf that is not in a cookbook. They are opened on first use."""

    def __init__(self, size: int, opened: Callable[[], sqlite3.Connection]) -> None:
        self._size, self._opened = size, cache(opened)
        self._lock = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[tuple[sqlite3.Connection, Numbers]]:
        """See `WordTables`."""
        with self._lock:
            yield self._opened(), np.arange(self._size)


def words_in_memory(index: RecipeIndex, recipe: Callable[[int], Recipe]) -> sqlite3.Connection:
    """Make the tables for some recipes."""
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    if not _fill(connection, index, recipe if len(index) <= WHOLE_TEXTS else None):
        raise RecipeBowlError(NO_SEARCH)
    return connection


def words_in_file(path: Path) -> sqlite3.Connection:
    """Open the tables that `write_words` wrote."""
    address = f"{path.as_uri()}?mode=ro&immutable=1"
    connection = sqlite3.connect(address, uri=True, check_same_thread=False)
    connection.execute("PRAGMA trusted_schema = OFF")  # a bundle may come from anyone
    if not try_words(connection, "SELECT 1 FROM words LIMIT 0"):
        raise RecipeBowlError(NO_SEARCH)
    return connection


def write_words(path: Path, index: RecipeIndex, recipe: Callable[[int], Recipe]) -> None:
    """Write the tables for every word of some recipes. Without FTS5 there is no file."""
    with closing(sqlite3.connect(path)) as connection:
        if filled := _fill(connection, index, recipe):
            with connection:
                connection.execute("INSERT INTO words(words) VALUES ('optimize')")
            connection.execute("VACUUM")
    if not filled:
        path.unlink()


def _fill(
    connection: sqlite3.Connection, index: RecipeIndex, recipe: Callable[[int], Recipe] | None
) -> bool:
    """Make both tables, of the titles alone if there is no `recipe`. False without FTS5."""
    titles = list(enumerate(title for _, title in index.headings()))
    with connection:
        if not try_words(connection, WORDS_TABLE):
            return False
        connection.execute("CREATE TABLE recipes(row INTEGER PRIMARY KEY, name, title)")
        named = ((row, title_name(title) if recipe else None, title) for row, title in titles)
        connection.executemany("INSERT INTO recipes VALUES (?, ?, ?)", named)
        connection.execute("CREATE INDEX names ON recipes(name) WHERE name IS NOT NULL")
        texts = ((r, *(searched(recipe(r)) if recipe else (respelt(t), ""))) for r, t in titles)
        connection.executemany(ADD_WORDS, texts)
    return True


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
