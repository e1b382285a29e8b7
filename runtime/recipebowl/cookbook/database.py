"""The cookbook's SQLite file: its schema, and transactions that any thread may open."""

import os
import shutil
import sqlite3
import time
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from recipebowl.arguments import user_path
from recipebowl.cookbook import schema
from recipebowl.errors import CookbookError, InputError

WAIT_SECONDS = 600
"""How long a writer waits for another to finish."""

_CHECKED_BYTES = 32 << 20

_Idle = list[tuple[tuple[int, ...], sqlite3.Connection]]


class Database:
    """Nothing is created until the first write. Until then, reads see an empty cookbook."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise InputError(f"`cookbook` is {path!r}. Give the path of a file.")
        if path == ":memory:":
            raise InputError("A cookbook is a file. To serve recipes from memory, pass `recipes`.")
        self.path = Path(os.path.realpath(user_path(path)))
        self.index_folder = self.path.with_name(f"{self.path.name}-index")
        self._idle: _Idle = []
        self._checked = False
        weakref.finalize(self, _close, self._idle)

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A connection that sees one moment of the cookbook, and never waits for an import."""
        with self._explained():
            if self.path.exists():
                self._refuse_a_stump()
                with self._connection() as connection:
                    if self._begin(connection):
                        yield connection
                        return
            with closing(sqlite3.connect(":memory:")) as connection:
                schema.create(connection)
                yield connection

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """A transaction: all of it is on disk when the block ends, or on an error none of it."""
        with self._explained():
            if not self.path.exists():
                self._create()
            self._refuse_a_stump()
            with self._connection() as connection:
                self._begin(connection)
                self._check(connection)
                connection.rollback()
                patiently(connection, "PRAGMA journal_mode = WAL")
                if not self._begin(connection, "BEGIN IMMEDIATE"):
                    schema.create(connection)
                yield connection
                connection.commit()
                # So that a copy of the one file is whole. The log keeps what this cannot move.
                with suppress(sqlite3.OperationalError):
                    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Close the connections that are not in use."""
        _close(self._idle)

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
        """Start a transaction at the latest version, and say whether the file has its tables."""
        patiently(connection, statement)
        (version,) = patiently(connection, "PRAGMA user_version").fetchone()
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        if version > schema.latest_version():
            raise CookbookError(
                f"{self.path} has schema version {version}, which is newer than this release "
                f"reads ({schema.latest_version()}). Upgrade RecipeBowl.",
                self.path,
            )
        if application != schema.APPLICATION_ID:
            if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                message = f"{self.path} is another program's database. Name another file."
                raise CookbookError(message, self.path)
            return False
        if version < schema.latest_version():
            connection.rollback()
            self._migrate(connection)
            patiently(connection, statement)
        return True

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """Back the file up, then take each step in a transaction of its own."""
        backed_up = False
        while True:
            patiently(connection, "BEGIN IMMEDIATE")  # another process may have got here first
            if (version := schema.version_of(connection)) >= schema.latest_version():
                connection.rollback()
                return
            if not backed_up:
                self._back_up(self.path.with_name(f"{self.path.name}.version-{version}.backup"))
                backed_up = True
            schema.step_up(connection)
            connection.commit()

    def _back_up(self, target: Path) -> None:
        with self._appearing(target) as copy, closing(connect(self.path)) as source:
            source.backup(copy)

    def _create(self) -> None:
        """Make the file appear with its tables in it. So an empty file is always a damaged one."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._appearing(self.path, replace=False) as connection:
            connection.execute("BEGIN")
            schema.create(connection)
            connection.commit()

    @contextmanager
    def _appearing(self, target: Path, *, replace: bool = True) -> Iterator[sqlite3.Connection]:
        """A connection to a new database, which gets its name only once it is whole."""
        scratch = target.with_name(f".{target.name}-{os.urandom(6).hex()}")
        try:
            with closing(connect(scratch)) as connection:
                if self.path.exists():
                    shutil.copymode(self.path, scratch)
                yield connection
            if replace:
                scratch.replace(target)
            else:
                _name_unless_taken(scratch, target)
        finally:
            scratch.unlink(missing_ok=True)

    def _refuse_a_stump(self) -> None:
        """SQLite takes a file of 0 or 1 byte for an empty database, which would drop allergies."""
        if self.path.is_file() and self.path.stat().st_size <= 1:
            raise sqlite3.DatabaseError("the file is empty; if it never held anything, delete it")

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
        message = f"Another program is writing to {path}. Try again when it is done."
    elif code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        message = (
            f"{path} is damaged or is not a cookbook ({error}). It was left as it is. "
            "Restore a backup, or move it away and add your recipes again."
        )
    elif code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        message = (
            f"Cannot write {path} ({error}). What was stored before is intact. "
            "Free some disk space and try again."
        )
    else:
        message = f"Cannot use {path} ({error}). Check the path, access and free space."
    return CookbookError(message, path)


def _code(error: Exception) -> int:
    """SQLite's code. Its errors without one come from stored text that cannot be read."""
    unreadable = sqlite3.SQLITE_CORRUPT if isinstance(error, sqlite3.DatabaseError) else 0
    return getattr(error, "sqlite_errorcode", unreadable) & 0xFF


def _name_unless_taken(scratch: Path, target: Path) -> None:
    """Of two processes that create a cookbook at once, the first keeps its file."""
    try:
        target.hardlink_to(scratch)
    except FileExistsError:
        pass
    except OSError:  # FAT and some network disks have no links
        if not target.exists():
            scratch.rename(target)


def _close(idle: _Idle) -> None:
    with suppress(IndexError):
        while True:
            idle.pop()[1].close()
