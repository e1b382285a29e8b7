"""Full-text search in which a food is found under any of its names."""

import json
from collections.abc import Iterator
from itertools import islice
from sqlite3 import Connection

import numpy as np

from recipebowl.arguments import Texts, entries, whole_number
from recipebowl.errors import InputError
from recipebowl.foods.table import FoodTable
from recipebowl.index.collection import Collection, Proposal
from recipebowl.index.filters import Flags
from recipebowl.index.shelf import Shelf
from recipebowl.index.words import Numbers, bindable, numbers, respelt, title_name
from recipebowl.results import Listing

MAX_WORDS = 50
_LONGEST_NAME = 6
_COMPARED = 2000  # beyond the limit, this many of the best matches have their titles compared


def search_text(
    collection: Collection, table: FoodTable, typed: Texts, limit: int
) -> tuple[Listing, ...]:
    """The recipes with every word. Those with more of the words in their titles come first."""
    limit = whole_number(limit, "limit", least=0, most=None)
    text = bindable(" ".join(entries(typed, "text")))
    words = [token for token in table.language.split(text) if token[-1:].isalnum() or token[1:]]
    if len(words) > MAX_WORDS:
        raise InputError(f"The search has too many words. Give at most {MAX_WORDS}.", "text")

    def propose(shelf: Shelf, offered: Flags | None) -> Proposal:
        with shelf.words.read() as (connection, keys):
            found, scores = _matches(connection, table, shelf, keys, text, words)
            rows = np.flatnonzero(found if offered is None else found & offered)
            rows = rows[np.argsort(-scores[rows], kind="stable")[: limit + _COMPARED]]
            lengths = _title_lengths(connection, keys[rows])
        return Proposal(rows, [-scores[rows], np.full(len(rows), not shelf.own), lengths])

    return tuple(
        Listing(card.id, card.title, shelf.own, shelf.index.time(row))
        for shelf, row, _, card in islice(collection.best(propose), limit if text else 0)
    )


def _matches(
    connection: Connection,
    table: FoodTable,
    shelf: Shelf,
    keys: Numbers,
    text: str,
    words: list[str],
) -> tuple[Flags, Numbers]:
    """For each row, whether it has every word, and how many of them are in its title."""

    def matching(query: str) -> Flags:
        return np.isin(keys, numbers(connection, "rowid", "words WHERE words MATCH ?", query))

    def titled(condition: str, value: object) -> Flags:
        return np.isin(keys, numbers(connection, "row", f"recipes WHERE {condition}", value))

    found = np.full(len(keys), bool(words))
    scores = titled("name = ?", title_name(text)).astype(np.int64)
    for query, food in _terms(table, words):
        if food is None and not _is_anywhere(connection, query):
            query += "*"
        kinds = () if food is None else (food, *table.descendants(food))
        found &= matching(query) | shelf.index.having(kinds)
        scores += matching(f"title: ({query})")
    if not found.any() and not (words and text.isascii()):
        # Marks are not indexed, and some scripts put no spaces between words.
        found = titled("instr(title, ?)", text)
    return found, scores


def _is_anywhere(connection: Connection, query: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM words WHERE words MATCH ?", (query,)).fetchone())


def _title_lengths(connection: Connection, keys: Numbers) -> Numbers:
    """A recipe without a title counts as having a very long one."""
    query = "SELECT row, length(title) FROM recipes WHERE row IN (SELECT value FROM json_each(?))"
    lengths = dict(connection.execute(query, (json.dumps(keys.tolist()),)))
    return np.array([lengths.get(key) or 1 << 30 for key in keys.tolist()], np.int64)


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
    return '"' + respelt(text).replace('"', '""') + '"'
