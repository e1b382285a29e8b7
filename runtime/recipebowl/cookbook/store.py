"""Reading and writing the cookbook's rows, inside a caller's transaction."""

import json
import os
from collections.abc import Sequence
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple

from recipebowl.bundle.readers import Aliases
from recipebowl.errors import FormatError
from recipebowl.formats import from_json, to_json
from recipebowl.index.entries import content_key
from recipebowl.index.words import ADD_WORDS, WORDS_TABLE, bindable, searched, title_name, try_words
from recipebowl.recipe import Recipe

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

STALE_WORDS, TOUCHED = "stale words", "touched"
DERIVED_SETTINGS = ("revision", STALE_WORDS, TOUCHED)
"""They describe one file's indexes, so a backup does not carry them to another."""

_FEW = 1000

Keys = tuple[int, int, int]
"""A row's name, stamp and number."""


class Held(NamedTuple):
    """A recipe under one id. Of several ids with the same text, one is `listed`."""

    recipe: Recipe
    file: str
    listed: bool = True


class State(NamedTuple):
    """`revision` is new whenever recipes or aliases change, and empty before the first change."""

    revision: str = ""
    starter: bool = True


def state(connection: Connection) -> State:
    """What the cookbook's derived data has to agree with."""
    revision, starter = connection.execute(
        "SELECT (SELECT value FROM settings WHERE key = 'revision'),"
        " (SELECT value FROM settings WHERE key = 'starter')"
    ).fetchone()
    return State(revision or "", starter != "false")


def put_setting(connection: Connection, key: str, value: object) -> None:
    """Store a setting as JSON."""
    connection.execute("REPLACE INTO settings VALUES (?, ?)", (key, _encode(value)))


def setting(connection: Connection, key: str) -> Any:
    """A setting's value, or None."""
    found = connection.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    try:
        return json.loads(found[0]) if found else None
    except ValueError as error:
        raise DatabaseError(f"the setting {key!r} cannot be read") from error


def mark_changed(connection: Connection, touched: Sequence[Keys] | None = None) -> None:
    """Start a new revision. It is random, so that a restored backup cannot repeat one.

    `touched` has every row that came or went, which spares the index a look at all the others.
    """
    last = None if touched is None else {"from": state(connection).revision, "rows": touched}
    put_setting(connection, TOUCHED, last)
    put_setting(connection, "revision", os.urandom(12).hex())


def aliases(connection: Connection) -> Aliases:
    """Every alias, sorted."""
    return tuple(connection.execute("SELECT words, food FROM aliases ORDER BY words"))


def pack(recipe: Recipe) -> str:
    """A recipe as a row holds it."""
    return _encode(to_json(recipe))


def unpack(body: str) -> Recipe:
    """The recipe in a row."""
    try:
        return from_json(json.loads(body))
    except (ValueError, TypeError, FormatError) as error:
        raise DatabaseError("a stored recipe cannot be read") from error


def get(connection: Connection, recipe_id: str) -> Recipe | None:
    """The recipe that was added under this id."""
    found = connection.execute(
        "SELECT body FROM recipes WHERE id = ?1 UNION ALL SELECT body FROM copies WHERE id = ?1",
        (bindable(recipe_id),),
    ).fetchone()
    return unpack(found[0]) if found else None


def with_title(connection: Connection, name: int, most: int) -> list[Recipe]:
    """Up to `most` recipes whose title has this `title_name`."""
    rows = connection.execute("SELECT body FROM recipes WHERE name = ? LIMIT ?", (name, most))
    return [unpack(body) for (body,) in rows]


def holding(connection: Connection, column: str, value: object) -> list[Held]:
    """Everything stored with an id or a content. What is listed comes first."""
    rows = connection.execute(
        f"SELECT body, file, 1 FROM recipes WHERE {column} = ?1"
        f" UNION ALL SELECT body, file, 0 FROM copies WHERE {column} = ?1",
        (value,),
    )
    return [Held(unpack(body), file, bool(listed)) for body, file, listed in rows]


def can_search(connection: Connection) -> bool:
    """Whether the table `words` is up to date, and this SQLite can use it."""
    probe = "SELECT 1 FROM words WHERE words MATCH 'a' LIMIT 0"
    return not setting(connection, STALE_WORDS) and try_words(connection, probe)


def fill_words(connection: Connection) -> bool:
    """Make the table `words` afresh. Without FTS5, leave that to a later search."""
    made = all(try_words(connection, each) for each in ("DROP TABLE IF EXISTS words", WORDS_TABLE))
    put_setting(connection, STALE_WORDS, not made)
    if made:
        rows = connection.execute("SELECT row, body FROM recipes")
        connection.executemany(ADD_WORDS, ((row, *searched(unpack(body))) for row, body in rows))
    return made


class Writer:
    """Changes recipes by id, and keeps each text listed once and found by its words."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._touched: list[Keys] = []
        self._searchable = can_search(connection)
        self._changed = False

    def put(self, held: Held) -> None:
        """Store a recipe under a free id. If it is to be listed, any twin makes way."""
        recipe, execute = held.recipe, self.connection.execute
        content, body = content_key(recipe), pack(recipe)
        self._changed = True
        if twin := execute("SELECT id FROM recipes WHERE content = ?", (content,)).fetchone():
            copy = self._delete(twin[0]) if held.listed else held
            assert copy is not None
            values = (copy.recipe.id, copy.file, content, pack(copy.recipe))
            execute("INSERT INTO copies VALUES (?, ?, ?, ?)", values)
            if not held.listed:
                return
        name, stamp = title_name(recipe.title), int.from_bytes(os.urandom(8), signed=True)
        row = execute(
            "INSERT INTO recipes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            (stamp, name, recipe.id, held.file, content, recipe.title.strip(), body),
        ).lastrowid
        self._note((name, stamp, row or 0))
        if self._searchable:
            execute(ADD_WORDS, (row, *searched(recipe)))

    def take(self, recipe_id: str) -> Held | None:
        """Free an id, and give what it held. Another id with the same text is then listed."""
        held = self._delete(recipe_id)
        if held and held.listed:
            for heir in holding(self.connection, "content", content_key(held.recipe))[:1]:
                self._delete(heir.recipe.id)
                self.put(heir)
        return held

    def finish(self) -> None:
        """Start a new revision, if anything changed."""
        if self._changed:
            mark_changed(self.connection, self._touched if len(self._touched) < _FEW else None)
            put_setting(self.connection, STALE_WORDS, not self._searchable)

    def _delete(self, recipe_id: str) -> Held | None:
        execute = self.connection.execute
        for held in holding(self.connection, "id", recipe_id):
            self._changed = True
            query = "SELECT name, stamp, row FROM recipes WHERE id = ?"
            if keys := execute(query, (recipe_id,)).fetchone():
                self._note(keys)
            if keys and self._searchable:
                execute(
                    "INSERT INTO words(words, rowid, title, rest) VALUES ('delete', ?, ?, ?)",
                    (keys[-1], *searched(held.recipe)),
                )
            execute(f"DELETE FROM {'recipes' if keys else 'copies'} WHERE id = ?", (recipe_id,))
            return held
        return None

    def _note(self, keys: Keys) -> None:
        if len(self._touched) < _FEW:
            self._touched.append(keys)
