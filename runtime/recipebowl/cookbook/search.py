"""Full-text search in which a food is found under any of its names."""

import json
from collections.abc import Callable, Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.cookbook import store
from recipebowl.cookbook.segments import ROW, Layer
from recipebowl.errors import InputError
from recipebowl.foods.table import FoodTable
from recipebowl.ranking.shelf import Shelf

MAX_WORDS = 50
_LONGEST_NAME = 6
_COMPARED = 2000  # beyond the limit, this many of the best matches have their titles compared

Rows = NDArray[np.int64]


class Match(NamedTuple):
    """`score` counts the terms that are in the title, and one more if they are all of it."""

    score: int
    id: str
    title: str


def search_own(
    connection: Connection, table: FoodTable, layers: Sequence[Layer], text: str, limit: int
) -> list[Match]:
    """The cookbook's recipes with every word, the best first."""

    def using(foods: Sequence[int]) -> Rows:
        rows = [np.empty(0, np.int64)]
        for segment, hidden in layers:
            used = segment.index.postings.having(foods, len(segment.index))
            used[hidden] = False
            rows.append(segment.ledger.keys[used, ROW])
        return np.concatenate(rows)

    return _search(connection, table, using, np.empty(0, np.int64), text, limit)


def search_starter(
    connection: Connection, table: FoodTable, shelf: Shelf, text: str, limit: int
) -> list[Match]:
    """The same for a shelf, through a connection from its `StarterWords`."""

    def using(foods: Sequence[int]) -> Rows:
        return np.flatnonzero(shelf.index.postings.having(foods, len(shelf.index)))

    return _search(connection, table, using, shelf.hidden, text, limit)


def _search(
    connection: Connection,
    table: FoodTable,
    using: Callable[[Sequence[int]], Rows],
    hidden: Rows,
    text: str,
    limit: int,
) -> list[Match]:
    """`using` gives the rows of the recipes that call for any of some foods."""
    words = [token for token in table.language.split(text) if token[-1:].isalnum() or token[1:]]
    if len(words) > MAX_WORDS:
        raise InputError(f"The search has too many words. Give at most {MAX_WORDS}.")
    rows = np.empty(0, np.int64)
    in_titles = []
    for number, (query, food) in enumerate(_terms(table, words)):
        found = _matching(connection, query)
        if food is not None:
            found = np.union1d(found, using((food, *table.descendants(food))))
        elif not len(found):
            query += "*"
            found = _matching(connection, query)
        rows = np.intersect1d(rows, found, assume_unique=True) if number else found
        in_titles.append(_matching(connection, f"title: ({query})"))
    if not len(rows) and not (words and text.isascii()):
        # Marks are not indexed, and some scripts put no spaces between words.
        rows = store.numbers(connection, "row", "recipes WHERE instr(title, ?)", text)
    rows = rows[~np.isin(rows, hidden)]
    exact = store.numbers(connection, "row", "recipes WHERE name = ?", store.title_name(text))
    scores = np.sum([np.isin(rows, hits) for hits in (exact, *in_titles)], axis=0)
    best = np.argsort(-scores, kind="stable")[: limit + _COMPARED]
    matches = connection.execute(
        "SELECT value, recipes.id, title FROM json_each(?)"
        " JOIN recipes ON row = CAST(key AS INTEGER)"
        " ORDER BY value DESC, title = '', length(title), row LIMIT ?",
        (json.dumps(dict(zip(rows[best].tolist(), scores[best].tolist(), strict=True))), limit),
    )
    return list(map(Match._make, matches))


def _terms(table: FoodTable, words: list[str]) -> Iterator[tuple[str, int | None]]:
    """A query for each word, or for each run of words that names a food, with that food."""
    keys = list(map(table.language.key, words))
    at = 0
    while at < len(words):
        sizes = range(min(_LONGEST_NAME, len(words) - at), 0, -1)
        named = ((size, table.lexicon.food(" ".join(keys[at : at + size]))) for size in sizes)
        size, food = next((pair for pair in named if pair[1] is not None), (1, None))
        query = " AND ".join(map(_quoted, words[at : at + size]))
        if food is not None:
            names = (table.names[food], *table[food].aliases)
            query = " OR ".join((f"({query})", *map(_quoted, names)))
        yield query, food
        at += size


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _matching(connection: Connection, query: str) -> Rows:
    return store.numbers(connection, "rowid", "words WHERE words MATCH ?", query)
