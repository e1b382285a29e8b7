"""Ways to open an SQLite file, and what its errors mean."""

import os
import sqlite3
import time
from pathlib import Path

from recipebowl.errors import CookbookError

WAIT_SECONDS = 600
"""How long a writer waits for another to finish."""


def connect(path: Path) -> sqlite3.Connection:
    """A connection that starts no transaction by itself, and waits only briefly for a lock."""
    return sqlite3.connect(path, timeout=0.1, isolation_level=None, check_same_thread=False)


def connect_frozen(path: Path, *, lax: bool = False) -> sqlite3.Connection:
    """A connection that writes nothing, not even the files that SQLite shares its locks by."""
    log = path.with_name(f"{path.name}-wal")
    logged = os.name == "posix" and log.exists() and log.stat().st_size
    address = f"{path.as_uri()}?mode=ro&{'vfs=unix-none' if logged else 'immutable=1'}"
    connection = sqlite3.connect(address, uri=True, isolation_level=None)
    if lax:  # without this, SQLite reads no part of a file that is cut short
        connection.execute("PRAGMA writable_schema = ON")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
    return connection


class _Memory(sqlite3.Connection):
    """A database in memory, which lasts while any connection to its `address` does."""

    address: str


def in_memory(same_as: sqlite3.Connection | None) -> _Memory:
    fresh = f"file:{os.urandom(8).hex()}?mode=memory&cache=shared"
    address = same_as.address if isinstance(same_as, _Memory) else fresh
    connection = _Memory(address, uri=True, isolation_level=None, check_same_thread=False)
    connection.address = address
    return connection


def cannot_write(error: Exception) -> bool:
    """Whether an error may only mean that the disk is full or read-only."""
    codes = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL)
    return isinstance(error, OSError) or _code(error) in (*codes, sqlite3.SQLITE_IOERR)


def is_damage(error: BaseException | None) -> bool:
    """Whether an error says that a file's content is wrong."""
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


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
        message = f"Another program is writing to {path}. Try again when it is done."
    elif is_damage(error):
        message = (
            f"{path} is damaged or is not a cookbook ({error}). It was left as it is. "
            "`rb export rescued.db` saves what can be read. Then move it away, and `rb restore` "
            "that file or a backup."
        )
    elif code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        message = (
            f"Cannot write {path} ({error}). What was stored before is intact. "
            "Free some disk space and try again."
        )
    else:
        message = f"Cannot use {path} ({error}). Check the path, access and free space."
    return CookbookError(message, path)


def _code(error: BaseException | None) -> int:
    """SQLite's code. Its errors without one come from stored text that cannot be read."""
    unreadable = sqlite3.SQLITE_CORRUPT if isinstance(error, sqlite3.DatabaseError) else 0
    return getattr(error, "sqlite_errorcode", unreadable) & 0xFF
