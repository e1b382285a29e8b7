"""Chooses the few rows of a table that cost least together. It knows nothing about food.

A beam search builds sets one row at a time. Then it takes one or two rows out of the best sets and
builds on what is left, until that finds nothing better. Nothing in it is random or timed.
"""

from collections.abc import Iterable
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.model import Floats

_BEAM, _REWORKED, _ROUNDS = 96, 8, 6
_FULL_WIDTH_UP_TO = 7  # longer sets get a narrower beam, so that time grows about as their length
_GAIN = 1e-4

Chosen = tuple[int, ...]
Ranked = dict[Chosen, float]
"""Sets of rows with their costs, the cheapest first."""


class Problem(NamedTuple):
    """A set costs its rows' `own` costs, and for each column the `steps` up to its count there."""

    own: Floats
    """[rows]"""
    columns: NDArray[np.intp]
    """[rows, width]: each row's columns, filled out with column 0, whose steps are all 0."""
    steps: Floats
    """[columns, count]: what the first, the second and each later use of a column adds."""

    def cost(self, rows: Iterable[int]) -> float:
        """What a set of rows costs."""
        chosen = list(rows)
        counts = np.bincount(self.columns[chosen].ravel(), minlength=len(self.steps))
        taken = np.arange(self.steps.shape[1]) < counts[:, None]
        return float(self.own[chosen].sum() + self.steps[taken].sum())


def cheapest(problem: Problem, count: int) -> Chosen:
    """The cheapest set of `count` rows that the search finds."""
    width = _BEAM * min(count, _FULL_WIDTH_UP_TO) // max(count, 1)
    best: Ranked = {(): 0.0}
    for _ in range(count):
        best = _extended(problem, list(best), width)
    for _ in range(_ROUNDS if count > 1 else 0):
        before = next(iter(best.values()))
        best = _reworked(problem, best, count, width)
        if next(iter(best.values())) > before - _GAIN:
            break
    return next(iter(best))


def _reworked(problem: Problem, best: Ranked, count: int, width: int) -> Ranked:
    leaders = list(islice(best, _REWORKED))
    less_two = dict.fromkeys(part for rows in leaders for part in combinations(rows, count - 2))
    less_one = dict.fromkeys(part for rows in leaders for part in combinations(rows, count - 1))
    rebuilt = _extended(problem, list(islice(less_two, _BEAM)), width)
    return _extended(problem, list({*islice(less_one, _BEAM), *rebuilt}), width)


def _extended(problem: Problem, sets: list[Chosen], width: int) -> Ranked:
    """The `width` cheapest sets that are one of these, all of one size, and one more row."""
    own, columns, steps = problem
    sets = sorted(sets)
    held = np.array(sets, np.intp)  # [sets, size]
    each = np.arange(len(sets))
    counts = np.zeros((len(steps), len(sets)), np.intp)
    for rows in held.T:
        counts[columns[rows].T, each] += 1
    sums = steps.cumsum(axis=1) - steps
    costs = own[held].sum(axis=1) + np.take_along_axis(sums, counts, axis=1).sum(axis=0)
    adds = np.take_along_axis(steps, counts, axis=1)  # [columns, sets]
    totals = own[:, None] + costs  # [rows, sets]
    for column in columns.T:
        totals += adds.take(column, axis=0)
    totals[held.T, each] = np.inf
    flat = totals.ravel()
    # A set can be reached from each of its subsets, so more than `width` are looked at.
    depth = min(width * (held.shape[1] + 1), len(flat)) - 1
    near = np.flatnonzero(np.isfinite(flat) & (flat <= np.partition(flat, depth)[depth]))
    found: Ranked = {}
    for at in near[np.argsort(flat[near], kind="stable")].tolist():
        row, source = divmod(at, len(sets))
        found.setdefault(tuple(sorted((*sets[source], row))), flat.item(at))
        if len(found) == width:
            break
    return found
