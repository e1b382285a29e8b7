"""Reads a cookbook's rows, going on past any damage and noting what it cost."""

import json
import mmap
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from recipebowl.cookbook import store
from recipebowl.errors import FormatError
from recipebowl.formats import from_json
from recipebowl.recipe import Recipe

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)
_BODY_START = re.compile(rb'\{"id":"')
_PAGE = 4096
_SMALLEST_ROW = 64


def tables(connection: sqlite3.Connection) -> list[str]:
    """The tables that hold data, which the full-text one does not."""
    query = (
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'words'"
        " AND name NOT GLOB 'words_*' AND name NOT GLOB 'sqlite_*'"
    )
    return [name for (name,) in connection.execute(query)]


def insertion(table: str, width: int) -> str:
    """The statement that adds a row to a table, unless its key is taken."""
    return f'INSERT OR IGNORE INTO "{table}" VALUES ({", ".join("?" * width)})'


class Rescue:
    """One pass over a cookbook that may be damaged. `lost` names what could not be read."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._path = connection, path
        self.lost: list[str] = []

    def rows(self, table: str) -> Iterator[tuple[Any, ...]]:
        """The rows of any table."""
        try:
            yield from self._connection.execute(f'SELECT * FROM "{table}"')
        except _UNREADABLE:
            what = "settings, such as allergies and pantry" if table == "settings" else table
            self.lost.append(f"some or all of the {what}")

    def recipes(self) -> Iterator[tuple[Recipe, str]]:
        """Each recipe that can be read, with the hash of its file."""
        seen: set[str] = set()
        whole = True
        for found in self._walk():
            try:
                recipe = store.unpack(found[2] if found else "")
            except sqlite3.DatabaseError:
                whole = False
                continue
            if found and recipe.id not in seen:
                seen.add(recipe.id)
                yield recipe, found[1]
        if whole:
            return
        ids = self._indexed("id", "sqlite_autoindex_recipes_1")
        wanted = set(ids.values())
        for recipe in self._carved():
            if recipe.id not in seen and (recipe.id in wanted or not ids):
                seen.add(recipe.id)
                yield recipe, ""
        titles = self._indexed("title", "recipes_by_title")
        missing = [
            f"{titles.get(row, '')} [{each}]" for row, each in ids.items() if each not in seen
        ]
        self.lost += map(str.strip, missing or ["part of the file, which may have held recipes"])

    def _walk(self) -> Iterator[tuple[int, str, str] | None]:
        """The rows in order, and None for each failure. After one, it tries the next number."""
        query = "SELECT row, file, body FROM recipes WHERE row > ? ORDER BY row"
        after, last = 0, None
        while last is None or after < last:
            try:
                for found in self._connection.execute(query, (after,)):
                    after = max(after, found[0])
                    yield found
                return
            except _UNREADABLE:
                yield None
            after += 1
            last = self._last_row() if last is None else last
            with suppress(*_UNREADABLE):  # a cursor reads ahead, so this row may well be sound
                single = "SELECT row, file, body FROM recipes WHERE row = ?"
                yield self._connection.execute(single, (after,)).fetchone()

    def _last_row(self) -> int:
        try:
            self._connection.execute("SELECT 1 FROM recipes LIMIT 0")
        except _UNREADABLE:
            return 0
        rows = self._indexed("id", "sqlite_autoindex_recipes_1")
        return max(rows, default=self._path.stat().st_size // _SMALLEST_ROW)

    def _indexed(self, column: str, index: str) -> dict[int, str]:
        """A column by row, from an index that may outlive the table's pages. Empty if not whole."""
        try:
            query = f"SELECT row, {column} FROM recipes INDEXED BY {index}"
            return dict(self._connection.execute(query))
        except _UNREADABLE:
            return {}

    def _carved(self) -> Iterator[Recipe]:
        """The recipes that lie whole in the file's bytes, where SQLite cannot find them."""
        decode = json.JSONDecoder().raw_decode
        if not self._path.stat().st_size:
            return
        with self._path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        for start in [found.start() for found in _BODY_START.finditer(data)][::-1]:
            with suppress(ValueError, FormatError):
                text = data[start : start + _PAGE].decode(errors="surrogateescape")
                if (recipe := from_json(decode(text)[0])).ingredients:
                    yield recipe
