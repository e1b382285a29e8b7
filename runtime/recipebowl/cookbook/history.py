"""Every change to recipes goes through a `Journal`, which keeps what it replaces for `undo`."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

from recipebowl.cookbook import store
from recipebowl.cookbook.results import ChangeKind, Undone
from recipebowl.cookbook.store import Held
from recipebowl.index.entries import content_key
from recipebowl.recipe import Recipe

_TITLES_TOLD = 5


class Earlier(NamedTuple):
    """A version of a recipe. It is `by_cook` if no later import may change it back."""

    recipe: Recipe
    by_cook: bool


def is_made_up(recipe_id: str) -> bool:
    """Whether an id came from a recipe's place in a file, and so means nothing to the cook."""
    return recipe_id.startswith("rb:") or "~" in recipe_id


class Journal:
    """One import, edit or removal."""

    def __init__(self, connection: Connection, kind: ChangeKind) -> None:
        self.connection, self.writer = connection, store.Writer(connection)
        self._kind = kind
        self._number: int | None = None

    def add(self, recipe: Recipe, file: str) -> None:
        """Store a recipe under a free id."""
        self._record(recipe.id, None)
        self.writer.put(Held(recipe, file, listed=False))

    def drop(self, recipe_id: str) -> None:
        """Free one id."""
        self._record(recipe_id, self.writer.take(recipe_id))

    def replace(self, old: Held, new: Recipe, file: str, *, by_cook: bool = False) -> None:
        """Store a new version under the same id."""
        same_text = content_key(old.recipe) == content_key(new)
        self._record(new.id, self.writer.take(new.id), by_cook)
        self.writer.put(Held(new, file, listed=old.listed and same_text))

    def drop_repeats(self, recipe: Recipe) -> None:
        """Free the other made-up ids of a recipe's text, lest it come back under one of them."""
        for twin in store.holding(self.connection, "content", content_key(recipe))[::-1]:
            if twin.recipe.id != recipe.id and is_made_up(twin.recipe.id):
                self.drop(twin.recipe.id)

    def _record(self, recipe_id: str, held: Held | None, by_cook: bool = False) -> None:
        execute = self.connection.execute
        if self._number is None:
            execute("UPDATE changes SET state = 'left' WHERE state = 'undone'")
            begun = execute("INSERT INTO changes VALUES (NULL, ?, 'done')", (self._kind,))
            self._number = begun.lastrowid
        values = (self._number, recipe_id, by_cook, *_columns(held))
        execute("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)


@contextmanager
def changing(connection: Connection, kind: ChangeKind) -> Iterator[Journal]:
    """A change inside the caller's transaction. One that alters nothing leaves no trace."""
    change = Journal(connection, kind)
    yield change
    change.writer.finish()


def turn(connection: Connection, *, back: bool) -> Undone | None:
    """Undo the last change, or redo the last one undone, by swapping what its ids hold."""
    execute, order = connection.execute, "DESC" if back else "ASC"
    before, after = ("done", "undone") if back else ("undone", "done")
    query = f"SELECT change, kind FROM changes WHERE state = ? ORDER BY change {order}"
    if (found := execute(query, (before,)).fetchone()) is None:
        return None
    (number, kind), writer = found, store.Writer(connection)
    titles: dict[str, str] = {}
    query = f"SELECT step, id, file, listed, body FROM versions WHERE change = ? ORDER BY 1 {order}"
    for step, recipe_id, file, listed, body in execute(query, (number,)).fetchall():
        now = writer.take(recipe_id)
        other = Held(_unpacked(body), file, bool(listed)) if body else None
        if other:
            writer.put(other)
        if shown := next((each for each in (other, now) if each and each.listed), None):
            titles[recipe_id] = shown.recipe.title or recipe_id
        swap = "UPDATE versions SET file = ?, listed = ?, content = ?, body = ? WHERE step = ?"
        execute(swap, (*_columns(now), step))
    execute("UPDATE changes SET state = ? WHERE change = ?", (after, number))
    writer.finish()
    return Undone(kind, len(titles), tuple(titles.values())[:_TITLES_TOLD])


def versions(connection: Connection, recipe_id: str) -> list[Recipe]:
    """Every other text that an id has held, even in a change since undone. The latest is first."""
    query = "SELECT body FROM versions WHERE id = ? AND body IS NOT NULL ORDER BY step DESC"
    return list(
        dict.fromkeys(_unpacked(body) for (body,) in connection.execute(query, (recipe_id,)))
    )


def lineage(connection: Connection, recipe_id: str) -> list[Earlier]:
    """The versions that led to a stored recipe, oldest first, with who replaced each."""
    rows = connection.execute(
        "SELECT kind, by_cook, body FROM versions JOIN changes USING (change)"
        " WHERE id = ? AND body IS NOT NULL AND state = 'done' ORDER BY step",
        (recipe_id,),
    )
    found: list[Earlier] = []
    for kind, by_cook, body in rows:
        found = [] if kind == "removal" else [*found, Earlier(_unpacked(body), bool(by_cook))]
    return found


def once_holding(connection: Connection, content: bytes) -> list[Held]:
    """The stored recipes that had this text before they were edited."""
    ids = connection.execute("SELECT DISTINCT id FROM versions WHERE content = ?", (content,))
    return [
        held
        for (recipe_id,) in ids.fetchall()
        if any(content_key(each.recipe) == content for each in lineage(connection, recipe_id))
        for held in store.holding(connection, "id", recipe_id)
    ]


def _columns(held: Held | None) -> tuple[object, ...]:
    if held is None:
        return (None,) * 4
    body = zlib.compress(store.pack(held.recipe).encode(), 1)
    return held.file, held.listed, content_key(held.recipe), body


def _unpacked(body: bytes) -> Recipe:
    try:
        return store.unpack(zlib.decompress(body).decode())
    except (zlib.error, ValueError) as error:
        raise DatabaseError("an earlier version of a recipe cannot be read") from error
