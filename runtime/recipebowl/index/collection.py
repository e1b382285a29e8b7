"""All the recipes of one call, behind its filters. Every search goes through `best`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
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


class Found(NamedTuple):
    """A recipe that a search found, with its keys."""

    shelf: Shelf
    row: int
    keys: tuple[float, ...]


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
        owners = np.repeat(range(len(proposed)), [len(p.rows) for _, p in proposed])
        rows = np.concatenate([p.rows for _, p in proposed])
        keys = list(map(np.concatenate, zip(*(p.keys for _, p in proposed), strict=True)))
        for at in np.lexsort(keys[::-1]).tolist():
            yield Found(proposed[owners[at]][0], int(rows[at]), tuple(k.item(at) for k in keys))

    @property
    def unchecked(self) -> int:
        """How many recipes are left out because the check cannot tell."""
        return sum(shelf.offer(self.filters).unchecked for shelf in self.shelves)

    @property
    def unclassified(self) -> int:
        """How many are left out because their time or course is not known."""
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
