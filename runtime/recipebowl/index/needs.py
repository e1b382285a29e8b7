"""Adding up values over the foods that each of many recipes calls for."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipebowl.index.recipe_index import RecipeIndex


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
        self, values: NDArray[Any], either: np.ufunc | None = None, total: np.ufunc = np.add
    ) -> NDArray[Any]:
        """For each recipe, the `total` of its needs' values.

        `values` has one for each food and then one for "nothing". `either` makes one value of
        "A or B"; without it, A counts.
        """
        found = values.take(self._firsts)
        if either is not None and len(self._choosing):
            found[self._choosing] = either.reduce(values.take(self._choices), axis=0)
        return np.asarray(total.reduceat(found, self._starts))
