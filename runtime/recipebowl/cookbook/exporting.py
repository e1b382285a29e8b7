"""Writes a cookbook's recipes as text that `rb add` reads back, or all of it as a backup."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from recipebowl.cookbook import schema, store
from recipebowl.cookbook.connections import connect, connect_frozen, is_damage
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.rescuing import Rescue, insertion, tables
from recipebowl.cookbook.results import PartialExportError
from recipebowl.errors import CookbookError, InputError
from recipebowl.formats import to_json, to_markdown

BACKUP = ".db"


def export(database: Database, path: Path, overwrite: bool) -> int:
    """Write the format that the path's ending names. The file appears only once whole."""
    ending = path.suffix.lower()
    if ending not in (".jsonl", ".ndjson", ".md", BACKUP):
        raise InputError(
            f"Cannot tell the format of {path}. End its name in .jsonl or .md, or in {BACKUP} "
            "for a backup of everything."
        )
    if Path(os.path.realpath(path)) == database.path:
        raise InputError(f"{path} is the cookbook itself. Choose another name.")
    with _readable(database) as source, appearing(path, overwrite, database.path) as partial:
        rescue = Rescue(source, database.path)
        count = _back_up(rescue, partial) if ending == BACKUP else _write(rescue, partial, ending)
        if rescue.lost and path.exists() and path.stat().st_size:
            raise InputError(
                f"{database.path} is damaged, and {path} may hold what it has lost. "
                "Export to a new name."
            )
    if rescue.lost:
        raise PartialExportError(database.path, path, count, tuple(rescue.lost))
    return count


def _write(rescue: Rescue, path: Path, ending: str) -> int:
    count = 0
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for recipe, _ in rescue.recipes():
            if ending == ".md":
                file.write(f"{to_markdown(recipe)}\n")
            else:
                file.write(f"{json.dumps(to_json(recipe), ensure_ascii=False)}\n")
            count += 1
        file.flush()
        os.fsync(file.fileno())
    return count


def _back_up(rescue: Rescue, path: Path) -> int:
    """Row by row into a new file, because a copy of the pages would copy their damage too."""
    with closing(connect(path)) as target:
        target.execute("BEGIN")
        schema.create(target)
        copy_all(rescue, target)
        target.commit()
        return int(target.execute("SELECT count(*) FROM recipes").fetchone()[0])


def copy_all(rescue: Rescue, target: sqlite3.Connection) -> None:
    """Fill the empty tables of a cookbook, whichever tables this release has."""
    writer = store.Writer(target)
    for recipe, file in rescue.recipes():
        writer.put(store.Held(recipe, file, listed=False))
    for table in tables(target):
        width = len(target.execute(f'SELECT * FROM "{table}" LIMIT 0').description)
        for row in rescue.rows(table) if table != "recipes" else ():
            if len(row) == width and not (table == "settings" and row[0] in store.DERIVED_SETTINGS):
                target.execute(insertion(table, width), row)
    writer.finish()
    store.mark_changed(target)


@contextmanager
def _readable(database: Database) -> Iterator[sqlite3.Connection]:
    """The cookbook as it is normally read, or if it is damaged as SQLite can still read it."""
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(database.read())
        except CookbookError as error:
            if not is_damage(error.__cause__):
                raise
            try:
                connection = stack.enter_context(closing(connect_frozen(database.path, lax=True)))
            except sqlite3.DatabaseError:  # only its bytes are left to search
                connection = stack.enter_context(closing(sqlite3.connect(":memory:")))
        yield connection


@contextmanager
def appearing(path: Path, overwrite: bool, cookbook: Path | None = None) -> Iterator[Path]:
    """A scratch file that takes the path's name and permissions. A link is written through."""
    real = Path(os.path.realpath(path))
    partial = real.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        if not overwrite and real.exists() and real.stat().st_size:
            message = f"{path} exists. Choose another name, or use the overwrite option."
            raise InputError(message, "overwrite")
        model = real if real.exists() else cookbook if path.suffix.lower() == BACKUP else None
        partial.touch(0o600 if model and model.exists() else 0o666)
        yield partial
        if model and model.exists():
            shutil.copymode(model, partial)
        if real.exists() and hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(partial, real.stat().st_uid, real.stat().st_gid)
        partial.replace(real)
    except (OSError, sqlite3.OperationalError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        message = f"Cannot write {path}: {why}. Check the folder, access and free space."
        raise InputError(message) from error
    finally:
        with suppress(OSError):
            partial.unlink()
