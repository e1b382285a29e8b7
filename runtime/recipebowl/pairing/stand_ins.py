"""Which missing foods the foods at hand can replace, whatever the dish."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.restrictions import Restriction

STAND_IN_COST = 0.5
"""What a missing food costs a recipe when there is a stand-in, beside 1 when there is none."""


class StandIns:
    """Looks up the bundle's sound swaps, fast enough for every recommendation."""

    def __init__(self, bundle: Bundle) -> None:
        @cache
        def offers(food: int) -> dict[int, int]:
            return dict.fromkeys(np.flatnonzero(bundle.pairing.stands_for[food]).tolist(), food)

        self._offers = offers
        self._of_pantry = lru_cache(maxsize=8)(self._gather)

    def at_hand(
        self, bowl: Sequence[int], pantry: tuple[int, ...], restriction: Restriction
    ) -> dict[int, int]:
        """For each food that can be replaced, the allowed food to use. The bowl's come first."""
        return self._of_pantry(pantry, restriction) | self._gather(bowl, restriction)

    def _gather(self, foods: Sequence[int], restriction: Restriction) -> dict[int, int]:
        found: dict[int, int] = {}
        for food in foods:
            if restriction.allows[food]:
                found |= self._offers(food)
        return found
