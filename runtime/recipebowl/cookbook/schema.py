"""The cookbook's tables, and the steps that bring an older file up to them.

A new file is made by the same steps as an old one is upgraded by, so the two cannot differ.
"""

from collections.abc import Callable
from sqlite3 import Connection, DatabaseError

from recipebowl.cookbook import store
from recipebowl.index.words import LETTERS

APPLICATION_ID = int.from_bytes(b"RBwl", "big")
_FIRST_TABLES = (
    # A row never changes: an edit makes a new one, with a new random stamp. `file` is a hash of
    # where the recipe was read, `content` of its text, and `name` of its title's words.
    """CREATE TABLE recipes(
        row INTEGER PRIMARY KEY, stamp INTEGER NOT NULL, name INTEGER NOT NULL,
        id TEXT NOT NULL UNIQUE, file TEXT NOT NULL, content BLOB NOT NULL UNIQUE,
        title TEXT NOT NULL, body TEXT NOT NULL)""",
    "CREATE INDEX recipes_by_name ON recipes(name, stamp)",
    "CREATE INDEX recipes_by_title ON recipes(title = '', title COLLATE NOCASE)",
    # Other ids under which a stored recipe arrived. One takes over when the stored one is edited.
    """CREATE TABLE copies(
        id TEXT PRIMARY KEY, file TEXT NOT NULL, content BLOB NOT NULL, body TEXT NOT NULL)""",
    "CREATE INDEX copies_by_content ON copies(content)",
    """CREATE TABLE aliases(
        words TEXT PRIMARY KEY, name TEXT NOT NULL, food TEXT NOT NULL)""",
    "CREATE TABLE settings(key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    "PRAGMA user_version = 1",
)

_HISTORY_TABLES = (
    # `state` is 'done', 'undone', or 'left' once a later change rules out doing it again.
    """CREATE TABLE changes(
        change INTEGER PRIMARY KEY, kind TEXT NOT NULL, state TEXT NOT NULL)""",
    # What an id held before each step of a change, compressed, or once undone what it held after.
    # An id that held nothing has no body, so an import of new recipes costs only their ids.
    """CREATE TABLE versions(
        step INTEGER PRIMARY KEY, change INTEGER NOT NULL, id TEXT NOT NULL, by_cook INTEGER,
        file TEXT, listed INTEGER, content BLOB, body BLOB)""",
    "CREATE INDEX versions_by_id ON versions(id) WHERE body IS NOT NULL",
    "CREATE INDEX versions_by_content ON versions(content) WHERE content IS NOT NULL",
    # Where each file was and when it was last modified, to tell a move or an old export.
    "CREATE TABLE files(file TEXT PRIMARY KEY, path BLOB NOT NULL, modified INTEGER NOT NULL)",
    "CREATE INDEX recipes_by_file ON recipes(file)",
    "CREATE INDEX copies_by_file ON copies(file)",
)


def _keep_history(connection: Connection) -> None:
    for statement in _HISTORY_TABLES:
        connection.execute(statement)


def _respell_words(connection: Connection) -> None:
    query = "SELECT 1 FROM recipes WHERE body GLOB ?"
    if connection.execute(query, (f"*[{''.join(LETTERS)}]*",)).fetchone():
        try:
            store.fill_words(connection)
        except DatabaseError:  # one damaged recipe must not keep the others from opening
            store.put_setting(connection, store.STALE_WORDS, True)


MIGRATIONS: list[Callable[[Connection], object]] = [_keep_history, _respell_words]
"""Step i takes a file from version i + 1 to i + 2. Add to the end, and never edit a released one.

A step runs inside a transaction, so it must not commit or use `executescript`.
"""


def latest_version() -> int:
    """The version that this release reads and writes."""
    return 1 + len(MIGRATIONS)


def version_of(connection: Connection) -> int:
    """The version of an open file."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def step_up(connection: Connection) -> None:
    """Take a file one version further, inside the caller's transaction."""
    version = version_of(connection)
    MIGRATIONS[version - 1](connection)
    connection.execute(f"PRAGMA user_version = {version + 1}")


def create(connection: Connection) -> None:
    """Make the tables of an empty cookbook."""
    for statement in _FIRST_TABLES:
        connection.execute(statement)
    store.fill_words(connection)
    for _ in MIGRATIONS:
        step_up(connection)
