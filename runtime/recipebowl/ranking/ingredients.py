"""Ranks the ingredients to add by how much a bowl raises them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.model import Floats
from recipebowl.foods.table import FoodTable

DEFAULT_NOVELTY = 0.5
# The share of a food's usual log-probability that is taken off, from familiar to adventurous.
# With all of it taken off, the list fills with foods that the model has hardly seen.
_LEAST_DISCOUNT, _MOST_DISCOUNT = 0.15, 0.95


class IngredientRanker:
    """Chooses suggestions from the ingredient decoder's logits."""

    def __init__(self, bundle: Bundle) -> None:
        self._table: FoodTable = bundle.table
        self._baseline = bundle.baseline
        self._worth_suggesting = (bundle.counts > 0) & ~bundle.table.groups
        self._variants: dict[int, list[int]] = {}

    def _variants_of(self, food: int) -> list[int]:
        if food not in self._variants:
            self._variants[food] = list(self._table.variants(food))
        return self._variants[food]

    def rank(
        self, logits: Floats, bowl: Sequence[int], wanted: NDArray[np.bool_], novelty: float, k: int
    ) -> list[tuple[int, float]]:
        """Up to `k` of the `wanted` foods, each with its strength beside the best.

        None is a variant of a food in the bowl or of a better suggestion.
        """
        discount = _LEAST_DISCOUNT + (_MOST_DISCOUNT - _LEAST_DISCOUNT) * novelty
        candidates = np.flatnonzero(wanted & self._worth_suggesting)
        costs = (discount * self._baseline - logits)[candidates]
        taken = {variant for food in bowl for variant in self._variants_of(food)}
        chosen: list[tuple[int, float]] = []
        # Sorting the leaders is nearly always enough.
        for depth in (min(4 * k + 16, len(costs)), len(costs)):
            if len(chosen) == k or not depth:
                break
            leaders = np.argpartition(costs, depth - 1)[:depth]
            leaders = leaders[np.argsort(costs[leaders], kind="stable")]
            for food, cost in zip(
                candidates[leaders].tolist(), costs[leaders].tolist(), strict=True
            ):
                if food not in taken and len(chosen) < k:
                    chosen.append((food, cost))
                    taken.update(self._variants_of(food))
        return [(food, round(2 ** (chosen[0][1] - cost), 4)) for food, cost in chosen]
