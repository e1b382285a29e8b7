"""All the recipes of one call, behind its filters. Every search goes through `best`."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.index.filters import Filters, Flags
from recipebowl.index.shelf import Rows, Shelf


class Proposal(NamedTuple):
    """A shelf's candidates. Lower `keys` come first, and the first key counts most.

    Keys must depend on a recipe alone and not on its shelf, so that shelves can be merged.
    """

    rows: Rows
    keys: Sequence[NDArray[Any]]


class Card(NamedTuple):
    """What an index knows of a recipe's words: its lines without a known food, and its needs."""

    id: str
    title: str
    unmatched: list[str]
    needs: list[tuple[int, ...]]


class Found(NamedTuple):
    """A recipe that a search found, with its keys."""

    shelf: Shelf
    row: int
    keys: list[float]
    card: Card


Propose = Callable[[Shelf, Flags | None], Proposal | None]
"""Given a shelf and its rows that may be offered (None for all), finds the candidates."""


@dataclass(frozen=True, slots=True)
class Collection:
    """Shelves in order of precedence, the cook's own first."""

    shelves: Sequence[Shelf]
    filters: Filters

    def offered(self) -> Iterator[tuple[Shelf, Flags | None]]:
        """Each shelf that has recipes, with the rows that pass the filters."""
        for shelf in self.shelves:
            if len(shelf.index):
                yield shelf, shelf.offer(self.filters).rows

    def best(self, propose: Propose) -> Iterator[Found]:
        """Every shelf's candidates in one order. Ties go to the earlier shelf and row."""
        proposed = [(s, p) for s, rows in self.offered() if (p := propose(s, rows)) is not None]
        if not proposed:
            return
        rows, keys = proposed[0][1]
        ends = list(accumulate(len(each.rows) for _, each in proposed))
        if len(proposed) > 1:
            rows = np.concatenate([each.rows for _, each in proposed])
            keys = list(map(np.concatenate, zip(*(each.keys for _, each in proposed), strict=True)))
        for at in np.lexsort(keys[::-1]).data:
            shelf, row = proposed[bisect(ends, at)][0], rows.item(at)
            card = Card(*shelf.index.card(row), shelf.index.needs_of(row))
            yield Found(shelf, row, [key.item(at) for key in keys], card)

    @property
    def unchecked(self) -> int:
        """How many recipes are left out because the check cannot tell."""
        return sum(shelf.offer(self.filters).unchecked for shelf in self.shelves)

    @property
    def unclassified(self) -> int:
        """How many are left out because their time, course or nutrition is not known."""
        return sum(shelf.offer(self.filters).unclassified for shelf in self.shelves)


class Shelving:
    """Sets a cook's own shelves before shared ones, and remembers the last arrangement."""

    def __init__(self) -> None:
        self._last: tuple[object, tuple[Shelf, ...]] = (None, ())

    def arrange(self, own: Sequence[Shelf], shared: Sequence[Shelf]) -> tuple[Shelf, ...]:
        """A shared recipe with the id or the text of an own one is hidden, so an id means one."""
        given, arranged = self._last
        if given != (own, shared):
            arranged = (*own, *(shelf.without_twins(own) for shelf in shared))
            self._last = (own, shared), arranged
        return arranged
