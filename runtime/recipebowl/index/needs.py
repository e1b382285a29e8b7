"""Adding up values over the foods that each of many recipes calls for."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipebowl.index.recipe_index import RecipeIndex

_BLOCK = 4096  # recipes whose needs stay in the processor's cache


def over_needs(index: RecipeIndex, values: NDArray[Any], total: np.ufunc) -> NDArray[Any]:
    """For every recipe, the `total` of `values`, which has one for each value of `index.needs`."""
    totals = np.empty(len(index), values.dtype)
    for first in range(0, len(index), _BLOCK):
        starts = index.need_starts[first : first + _BLOCK + 1]
        found = values.take(index.needs[starts[0] : starts[-1]])
        total.reduceat(found, starts[:-1] - starts[0], out=totals[first : first + _BLOCK])
    return totals


class NeedRuns:
    """The needs of some of an index's recipes, gathered once for several sums."""

    def __init__(self, index: RecipeIndex, rows: NDArray[np.intp]) -> None:
        needs, self._starts = index.need_runs(rows)
        self.counts = index.need_starts[rows + 1] - index.need_starts[rows] - 1
        """How many needs each recipe has."""
        plain = int(index.needs[0]) + 1  # every run begins with "nothing", the last plain value
        self._choosing = np.flatnonzero(needs >= plain)
        choices = index.choices.take(needs[self._choosing] - plain, axis=0).T
        self._choices = np.where(choices < 0, choices[0], choices)
        needs[self._choosing] = choices[0]
        self._firsts = needs

    def combined(
        self, values: NDArray[Any], either: np.ufunc, total: np.ufunc = np.add
    ) -> NDArray[Any]:
        """For each recipe, the `total` of its needs' values.

        `values` has one for each food and then one for "nothing". `either` makes one value of
        "A or B".
        """
        found = values.take(self._firsts)
        if len(self._choosing):
            found[self._choosing] = either.reduce(values.take(self._choices), axis=0)
        return np.asarray(total.reduceat(found, self._starts))
