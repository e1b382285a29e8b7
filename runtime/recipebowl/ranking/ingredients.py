"""Ranks the ingredients to add by how much a bowl raises them."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.model import Floats
from recipebowl.ranking.rivals import Rivals

DEFAULT_NOVELTY = 0.5
# The share of a food's usual log-probability that is taken off, from familiar to adventurous.
_LEAST_DISCOUNT, _MOST_DISCOUNT = 0.05, 1.05
# A food gains nothing for being rarer than this many others: the model has hardly seen it.
_WELL_KNOWN = 600
# What these kinds of food lose, in log-probability. A bowl that holds something ready-made shows
# that the cook takes shortcuts, and the others then lose half as much.
_READY_MADE_COST, _NO_IDEA_COST = 2.5, 6.0


class IngredientRanker:
    """Chooses suggestions from the ingredient decoder's logits."""

    def __init__(self, bundle: Bundle) -> None:
        table, rivals = bundle.table, Rivals(bundle.table)
        self._worth_suggesting = (bundle.counts > 0) & ~table.groups
        usual = np.sort(bundle.baseline[self._worth_suggesting])[-_WELL_KNOWN:]
        self._baseline = np.maximum(bundle.baseline, usual[0]) if len(usual) else bundle.baseline
        self._ready_made = rivals.ready_made
        costs = np.zeros((2, len(table)), np.float32)
        costs[:, list(rivals.ready_made)] = [[_READY_MADE_COST], [_READY_MADE_COST / 2]]
        costs[:, list(rivals.no_ideas)] = _NO_IDEA_COST
        self._scratch_costs, self._shortcut_costs = costs
        self._variants = cache(table.variants)
        self._rivals = cache(rivals.of)
        self._products = cache(rivals.products)

    def rank(
        self, logits: Floats, bowl: Sequence[int], wanted: NDArray[np.bool_], novelty: float, k: int
    ) -> list[tuple[int, float]]:
        """Up to `k` of the `wanted` foods, each with its strength beside the best.

        None is a variant of a food in the bowl or of a better suggestion. A rival of one, such as
        a second vinegar, comes only when nothing else is left.
        """
        discount = _LEAST_DISCOUNT + (_MOST_DISCOUNT - _LEAST_DISCOUNT) * novelty
        from_scratch = self._ready_made.isdisjoint(bowl)
        costs = discount * self._baseline - logits
        costs += self._scratch_costs if from_scratch else self._shortcut_costs
        taken: set[int] = set()
        repeats: set[int] = set()
        for food in bowl:
            taken.update(self._variants(food))
            repeats.update(self._rivals(food))
            if novelty > DEFAULT_NOVELTY:
                repeats.update(self._products(food))
        chosen: list[int] = []
        candidates = np.flatnonzero(wanted & self._worth_suggesting)
        for passed_over in (repeats, ()):
            for food in _cheapest_first(candidates, costs, 6 * k + 16):
                if food in taken or food in passed_over:
                    continue
                if len(chosen) == k:
                    return _with_strengths(chosen, costs)
                chosen.append(food)
                taken.update(self._variants(food))
                repeats.update(self._rivals(food))
        return _with_strengths(chosen, costs)


def _cheapest_first(foods: NDArray[np.intp], costs: Floats, likely: int) -> Iterator[int]:
    """The foods in order of cost. Sorting the `likely` leaders is nearly always enough."""
    parts = [foods]
    if likely < len(foods):
        order = costs[foods].argpartition(likely)
        parts = [foods[order[:likely]], foods[order[likely:]]]
    for part in parts:
        yield from part[costs[part].argsort(kind="stable")].tolist()


def _with_strengths(foods: list[int], costs: Floats) -> list[tuple[int, float]]:
    """A rival that was put back is given no more strength than the foods before it."""
    own = np.maximum.accumulate(costs[foods]).tolist()
    return [(food, round(2 ** (own[0] - cost), 4)) for food, cost in zip(foods, own, strict=True)]
