"""The cookbook's SQLite file: its schema, and transactions that any thread may open."""

import os
import shutil
import sqlite3
import time
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from recipebowl.arguments import user_path
from recipebowl.cookbook import schema
from recipebowl.cookbook.connections import (
    cannot_write,
    connect,
    connect_frozen,
    explain,
    in_memory,
    patiently,
)
from recipebowl.errors import CookbookError, InputError

_CHECKED_BYTES = 32 << 20
_SETTLED_NS = 2 * 10**9  # the coarsest tick of a file system's clock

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
        self._upgraded: _Idle = []
        weakref.finalize(self, _close, self._upgraded)
        weakref.finalize(self, _close, self._idle)

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A connection that sees one moment of the cookbook, and never waits for an import."""
        with self._explained():
            if self.path.exists():
                self._refuse_a_stump()
                with ExitStack() as stack:
                    if connection := self._reading(stack):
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

    def stamp(self) -> tuple[int, ...]:
        """Something that any later commit changes, or () if the file's times cannot promise that.

        A commit goes to the log and then to the file, so the log is looked at first.
        """
        try:
            logged = os.stat(f"{self.path}-wal").st_size  # noqa: PTH116 - this runs on every call
            status = self.path.stat()
        except OSError:
            return ()
        if logged or time.time_ns() - status.st_mtime_ns < _SETTLED_NS:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def close(self) -> None:
        """Close the connections that are not in use."""
        _close(self._idle)
        _close(self._upgraded)

    def _reading(self, stack: ExitStack) -> sqlite3.Connection | None:
        """A read transaction that ends with `stack`, or None if the file has no tables yet."""
        identity = self._identity()
        for made_as, memory in self._upgraded[-1:]:
            if made_as == identity:
                return stack.enter_context(closing(in_memory(memory)))
        try:
            with ExitStack() as attempt:
                connection = attempt.enter_context(self._connection())
                ready = self._begin(connection)
                stack.push(attempt.pop_all())
                return connection if ready else None
        except (sqlite3.OperationalError, OSError) as error:
            if not cannot_write(error):
                raise
        connection = stack.enter_context(closing(connect_frozen(self.path)))
        if 0 < schema.version_of(connection) < schema.latest_version():
            # The file cannot be upgraded where it is, so a copy in memory is.
            memory = in_memory(None)
            connection.backup(memory)
            while schema.version_of(memory) < schema.latest_version():
                schema.step_up(memory)
            self._upgraded[:] = [(identity, memory)]
            connection = stack.enter_context(closing(in_memory(memory)))
        return connection if self._begin(connection) else None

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
            try:
                (fault,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            except sqlite3.OperationalError as error:
                fault = "ok" if "no such module" in str(error) else str(error)
            if fault != "ok":
                raise sqlite3.DatabaseError(fault.splitlines()[-1])
        self._checked = True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise explain(self.path, error) from error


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
