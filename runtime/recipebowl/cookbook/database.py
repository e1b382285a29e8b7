"""The cookbook's SQLite file: its schema, and transactions that any thread may open."""

import os
import sqlite3
import time
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from recipebowl.arguments import user_path
from recipebowl.errors import CookbookError, InputError

SCHEMA_VERSION = 1
WAIT_SECONDS = 600
"""How long a writer waits for another to finish."""

WORDS_TABLE = """CREATE VIRTUAL TABLE words USING fts5(
    title, rest, content='', columnsize=0, tokenize='porter unicode61 remove_diacritics 2')"""

_CHECKED_BYTES = 32 << 20
_APPLICATION_ID = int.from_bytes(b"RBwl", "big")
_SCHEMA = (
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
    WORDS_TABLE,
    """CREATE TABLE aliases(
        words TEXT PRIMARY KEY, name TEXT NOT NULL, food TEXT NOT NULL)""",
    "CREATE TABLE settings(key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)

_Idle = list[tuple[tuple[int, ...], sqlite3.Connection]]


class Database:
    """Nothing is created until the first write. Until then, reads see an empty cookbook."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise InputError(f"`cookbook` is {path!r}. Give the path of a file.")
        if path == ":memory:":
            raise InputError("A cookbook is a file. To serve recipes from memory, pass `recipes`.")
        self.path = Path(os.path.realpath(user_path(path)))
        self._idle: _Idle = []
        self._checked = False
        weakref.finalize(self, _close, self._idle)

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A connection that sees one moment of the cookbook, and never waits for an import."""
        with self._explained():
            if self.path.exists():
                with self._connection() as connection:
                    if self._begin(connection):
                        yield connection
                        return
            with closing(sqlite3.connect(":memory:")) as connection:
                _create(connection)
                yield connection

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """A transaction: all of it is on disk when the block ends, or on an error none of it."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connection() as connection:
                self._begin(connection)
                self._check(connection)
                connection.rollback()
                patiently(connection, "PRAGMA journal_mode = WAL")
                if not self._begin(connection, "BEGIN IMMEDIATE"):
                    _create(connection)
                yield connection
                connection.commit()
                # So that a copy of the one file is whole. The log keeps what this cannot move.
                with suppress(sqlite3.OperationalError):
                    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _identity(self) -> tuple[int, ...]:
        """Changes after a fork, and when the file is written, as by restoring a backup over it."""
        if not self.path.exists():
            return ()
        status = self.path.stat()
        return os.getpid(), status.st_ino, status.st_mtime_ns

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        identity, connection = self._identity(), None
        with suppress(IndexError):
            while connection is None:
                opened_as, idle = self._idle.pop()
                if opened_as == identity:
                    connection = idle
                else:
                    idle.close()
        connection = connection or connect(self.path)
        try:
            yield connection
            connection.rollback()
        except BaseException:
            connection.close()
            raise
        self._idle.append((identity or self._identity(), connection))

    def _begin(self, connection: sqlite3.Connection, statement: str = "BEGIN") -> bool:
        """Start a transaction, and say whether the file has its tables yet."""
        patiently(connection, statement)
        (version,) = patiently(connection, "PRAGMA user_version").fetchone()
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        if version > SCHEMA_VERSION:
            raise CookbookError(
                f"{self.path} has schema version {version}, which is newer than this release "
                f"reads ({SCHEMA_VERSION}). Upgrade RecipeBowl."
            )
        if application == _APPLICATION_ID:
            return True
        if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise CookbookError(f"{self.path} is another program's database. Name another file.")
        return False

    def _check(self, connection: sqlite3.Connection) -> None:
        """Look for damage before the first write, if the file is small enough to read at once."""
        if not self._checked and self.path.stat().st_size <= _CHECKED_BYTES:
            (fault,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if fault != "ok":
                raise sqlite3.DatabaseError(fault.splitlines()[-1])
        self._checked = True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise explain(self.path, error) from error


def connect(path: Path) -> sqlite3.Connection:
    """A connection that starts no transaction by itself, and waits only briefly for a lock."""
    return sqlite3.connect(path, timeout=0.1, isolation_level=None, check_same_thread=False)


def is_busy(error: Exception) -> bool:
    """Whether an error only says that someone else holds a lock."""
    return _code(error) == sqlite3.SQLITE_BUSY


def patiently(connection: sqlite3.Connection, statement: str) -> sqlite3.Cursor:
    """Run a statement that needs a lock. The wait is in Python, so that Ctrl-C ends it."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return connection.execute(statement)
        except sqlite3.OperationalError as error:
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def explain(path: Path, error: Exception) -> CookbookError:
    """A failure of SQLite or the disk, with its fix."""
    code = _code(error)
    if code == sqlite3.SQLITE_BUSY:
        return CookbookError(f"Another program is writing to {path}. Try again when it is done.")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return CookbookError(
            f"{path} is damaged or is not a cookbook ({error}). It was left as it is. "
            "Restore a backup, or move it away and add your recipes again."
        )
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return CookbookError(
            f"Cannot write {path} ({error}). What was stored before is intact. "
            "Free some disk space and try again."
        )
    return CookbookError(f"Cannot use {path} ({error}). Check the path, access and free space.")


def _code(error: Exception) -> int:
    """SQLite's code. Its errors without one come from stored text that cannot be read."""
    unreadable = sqlite3.SQLITE_CORRUPT if isinstance(error, sqlite3.DatabaseError) else 0
    return getattr(error, "sqlite_errorcode", unreadable) & 0xFF


def _create(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)


def _close(idle: _Idle) -> None:
    with suppress(IndexError):
        while True:
            idle.pop()[1].close()
