"""Brings a backup into a cookbook. Settings and tables that it has never heard of come too."""

import json
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from recipebowl.cookbook import store
from recipebowl.cookbook.connections import connect, connect_frozen
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.exporting import copy_all, export
from recipebowl.cookbook.history import changing
from recipebowl.cookbook.importing import Import
from recipebowl.cookbook.origins import Origin
from recipebowl.cookbook.rescuing import Rescue, insertion, tables
from recipebowl.cookbook.results import AddReport, Restored
from recipebowl.errors import CookbookError, InputError

_RECIPE_TABLES = ("recipes", "copies", "changes", "versions", "files")
_SETS = ("avoid", "diet", "pantry", "staples", "favourites", "less of foods")
"""The lists that are joined. Any other may be a record, such as a title and a factor."""


def restore(database: Database, path: Path, replace: bool) -> Restored:
    """Join a backup with what is there, or with `replace` put it in its place."""
    with _opened(path) as backup, database.write() as connection:
        rescue, saved, kept = Rescue(backup, path), "", []
        if replace and not _is_blank(connection):
            saved = str(_saved(database))
        if replace or _is_blank(connection):
            for table in tables(connection):
                connection.execute(f'DELETE FROM "{table}"')
            store.fill_words(connection)
            copy_all(rescue, connection)
            report = AddReport(connection.execute("SELECT count(*) FROM recipes").fetchone()[0])
        else:
            report = _join_recipes(rescue, connection)
            kept = [*_join_settings(rescue, connection), *_join_tables(rescue, connection)]
            store.mark_changed(connection)
        if rescue.lost:
            raise CookbookError(f"{path} is damaged, so nothing was restored. Try another.", path)
    return Restored(report, tuple(kept), saved)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A copy of the backup, upgraded if it is from an earlier release."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Database(Path(folder, path.name or "backup"))
        try:
            with (
                closing(connect_frozen(path.resolve())) as source,
                closing(connect(copy.path)) as to,
            ):
                source.execute("SELECT 1 FROM recipes, settings LIMIT 0")
                source.backup(to)
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{path} is not a backup that can be read ({error}). `rb export backup.db` makes "
                "one, and `rb add` reads recipe files."
            ) from error
        with closing(copy), copy.read() as connection:
            yield connection


def _is_blank(connection: sqlite3.Connection) -> bool:
    keys = {key for (key,) in connection.execute("SELECT key FROM settings")}
    others = (table for table in tables(connection) if table != "settings")
    filled = any(connection.execute(f'SELECT 1 FROM "{table}"').fetchone() for table in others)
    return not filled and keys <= set(store.DERIVED_SETTINGS)


def _saved(database: Database) -> Path:
    day = time.strftime("%Y-%m-%d")
    names = (f"{database.path.stem}-before-restore-{day}-{number}.db" for number in count(1))
    path = next(path for path in map(database.path.with_name, names) if not path.exists())
    export(database, path, overwrite=False)
    return path


def _join_recipes(rescue: Rescue, connection: sqlite3.Connection) -> AddReport:
    listed = (recipe for recipe, _ in rescue.recipes())
    copies = (store.unpack(row[-1]) for row in rescue.rows("copies"))
    with changing(connection, "import") as change:
        origin = Origin("backup")
        return Import(change).run((each, origin) for part in (listed, copies) for each in part)


def _join_settings(rescue: Rescue, connection: sqlite3.Connection) -> Iterator[str]:
    """Give the name of each setting of which the backup's value was not all taken."""
    for key, text in rescue.rows("settings"):
        if key not in store.DERIVED_SETTINGS:
            clashes: list[str] = []
            joined = _joined(key, store.setting(connection, key), json.loads(text), clashes)
            store.put_setting(connection, key, joined)
            yield from [key] if clashes else []


def _joined(key: str, ours: Any, theirs: Any, clashes: list[str]) -> Any:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours | {k: _joined(k, ours.get(k), value, clashes) for k, value in theirs.items()}
    if key in _SETS and isinstance(ours, list) and isinstance(theirs, list):
        return sorted({*ours, *theirs})
    if ours not in (None, [], theirs):
        clashes.append(key)
        return ours
    return theirs


def _join_tables(rescue: Rescue, connection: sqlite3.Connection) -> Iterator[str]:
    """Add the rows that are missing, and give the name of each table in which some clash."""
    for table in sorted(set(tables(connection)) - {"settings", *_RECIPE_TABLES}):
        ours = set(connection.execute(f'SELECT * FROM "{table}"'))
        missing = [row for row in rescue.rows(table) if row not in ours]
        if missing:
            insert = insertion(table, len(missing[0]))
            if connection.executemany(insert, missing).rowcount < len(missing):
                yield table
