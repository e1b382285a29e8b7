"""Reading and writing the cookbook's rows, inside a caller's transaction."""

import json
import os
from collections.abc import Iterable
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

from recipebowl.bundle.readers import Aliases
from recipebowl.errors import FormatError
from recipebowl.formats import from_json, to_json
from recipebowl.index.entries import content_key
from recipebowl.index.words import ADD_WORDS, bindable, searched, title_name
from recipebowl.recipe import Recipe

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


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


def mark_changed(connection: Connection) -> None:
    """Start a new revision. It is random, so that a restored backup cannot repeat one."""
    put_setting(connection, "revision", os.urandom(12).hex())


def aliases(connection: Connection) -> Aliases:
    """Every alias, sorted."""
    return tuple(connection.execute("SELECT words, food FROM aliases ORDER BY words"))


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


def put(connection: Connection, recipe: Recipe, file: str) -> bool:
    """Store a recipe under a free id. False if an identical one is there: then it is a copy."""
    content, body = content_key(recipe), _encode(to_json(recipe))
    cursor = connection.execute(
        "INSERT INTO recipes VALUES (NULL, random(), ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT(content) DO NOTHING",
        (title_name(recipe.title), recipe.id, file, content, recipe.title.strip(), body),
    )
    if not cursor.rowcount:
        values = (recipe.id, file, content, body)
        connection.execute("INSERT INTO copies VALUES (?, ?, ?, ?)", values)
        return False
    connection.execute(ADD_WORDS, (cursor.lastrowid, *searched(recipe)))
    return True


def replace(connection: Connection, old: Recipe, new: Recipe, file: str) -> None:
    """Store an edit. If another source still has the old text, that stays under its id."""
    _delete(connection, "id", old.id)
    put(connection, new, file)
    content = content_key(old)
    heir = connection.execute(
        "SELECT file, body FROM copies WHERE content = ?1"
        " AND NOT EXISTS (SELECT 1 FROM recipes WHERE content = ?1)",
        (content,),
    ).fetchone()
    if heir:
        recipe = unpack(heir[1])
        _delete(connection, "id", recipe.id)
        put(connection, recipe, heir[0])


def remove(connection: Connection, recipes: Iterable[Recipe]) -> int:
    """Delete recipes with their copies, and return how many distinct ones there were."""
    contents = set(map(content_key, recipes))
    for content in contents:
        _delete(connection, "content", content)
    return len(contents)


def _delete(connection: Connection, column: str, value: object) -> None:
    query = f"SELECT row, body FROM recipes WHERE {column} = ?"
    for row, body in connection.execute(query, (value,)).fetchall():
        connection.execute(
            "INSERT INTO words(words, rowid, title, rest) VALUES ('delete', ?, ?, ?)",
            (row, *searched(unpack(body))),
        )
    for table in ("recipes", "copies"):
        connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (value,))
