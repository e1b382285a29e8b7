"""Ranks the ingredients to add by how much a bowl raises them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar, cast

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
# Most recipes carry few of the tags that would fit them, so the model alone heeds a tag less than
# a cook means it. What the tags change in its outputs is therefore counted this much again.
_STEERING = 1.0

Values = TypeVar("Values", bound=Any)
"""Arrays here, and tensors when the exporter traces these rules into a bundle's graph."""


def steer(tagged: Values, untagged: Values) -> Values:
    """A decoder's output for a bowl with tags, with their effect strengthened."""
    return cast(Values, tagged + _STEERING * (tagged - untagged))


def costs_of(logits: Values, novelty: Any, baseline: Values, penalties: Values) -> Values:
    """What speaks against suggesting each food. The lowest is the best."""
    discount = _LEAST_DISCOUNT + (_MOST_DISCOUNT - _LEAST_DISCOUNT) * novelty
    return cast(Values, discount * baseline - logits + penalties)


class IngredientRanker:
    """Chooses suggestions from the ingredient decoder's logits. The exporter writes its tables."""

    def __init__(self, bundle: Bundle) -> None:
        table, rivals = bundle.table, Rivals(bundle.table)
        self.worth_suggesting = (bundle.counts > 0) & ~table.groups
        usual = np.sort(bundle.baseline[self.worth_suggesting])[-_WELL_KNOWN:]
        self.baseline = np.maximum(bundle.baseline, usual[0]) if len(usual) else bundle.baseline
        self.ready_made = rivals.ready_made
        penalties = np.zeros((2, len(table)), np.float32)
        penalties[:, list(rivals.ready_made)] = [[_READY_MADE_COST], [_READY_MADE_COST / 2]]
        penalties[:, list(rivals.no_ideas)] = _NO_IDEA_COST
        self.scratch_penalties, self.shortcut_penalties = penalties
        self.variants = cache(table.variants)
        self.rivals = cache(rivals.of)
        self.products = cache(rivals.products)

    def rank(
        self, logits: Floats, bowl: Sequence[int], wanted: NDArray[np.bool_], novelty: float, k: int
    ) -> list[tuple[int, float]]:
        """Up to `k` of the `wanted` foods, each with its strength beside the best.

        None is a variant of a food in the bowl or of a better suggestion. A rival of one, such as
        a second vinegar, comes only when nothing else is left.
        """
        from_scratch = self.ready_made.isdisjoint(bowl)
        penalties = self.scratch_penalties if from_scratch else self.shortcut_penalties
        costs = costs_of(logits, novelty, self.baseline, penalties)
        taken: set[int] = set()
        repeats: set[int] = set()
        for food in bowl:
            taken.update(self.variants(food))
            repeats.update(self.rivals(food))
            if novelty > DEFAULT_NOVELTY:
                repeats.update(self.products(food))
        chosen: list[int] = []
        candidates = np.flatnonzero(wanted & self.worth_suggesting)
        for passed_over in (repeats, ()):
            for food in _cheapest_first(candidates, costs, 6 * k + 16):
                if food in taken or food in passed_over:
                    continue
                if len(chosen) == k:
                    return _with_strengths(chosen, costs)
                chosen.append(food)
                taken.update(self.variants(food))
                repeats.update(self.rivals(food))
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
