"""Which missing foods the foods at hand can replace, whatever the dish."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.restrictions import Restriction
from recipebowl.pairing.swaps import SwapRow, swap_rows

STAND_IN_COST = 0.5
"""What a missing food costs a recipe when there is a stand-in, beside 1 when there is none."""


class StandIns:
    """Looks up sound swaps, fast enough for every recommendation.

    A labelled swap is sound if it is one food, a close fit, and not tied to a sort of dish. The
    bundle's mined swaps speak only where the labels are silent.
    """

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._offers = cache(self._replaced_by)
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

    def _replaced_by(self, food: int) -> dict[int, int]:
        """What a food can replace, each mapped to it: a lime is lime juice, so also lemon juice."""
        table = self._bundle.table
        met, variants = table.satisfies(food), table.variants(food)
        mined = np.flatnonzero(self._bundle.pairing.stands_for[food]).tolist()
        sound = {other for other in mined if other in variants or other not in self._labelled}
        # Dried chives meet a call for chives, but cannot do all that fresh ones can.
        apart = [k for k in table.ancestors(food) if table.rows[k].aisle != table.rows[food].aisle]
        rows = [row for k in met if k not in apart for row in self._rows.get(table.names[k], ())]
        sound -= {other for row in rows for other in row.named(table)}
        sound |= {other for row in rows if not (row.role or row.fit) for other in row.named(table)}
        return dict.fromkeys(sorted(sound.difference(met)), food)

    @cached_property
    def _rows(self) -> dict[str, list[SwapRow]]:
        """The rows that offer each stand-in. They stay as text, which keeps a first answer fast."""
        rows: dict[str, list[SwapRow]] = {}
        for row in swap_rows(self._bundle.table.language):
            for choice in row.choices:
                rows.setdefault(choice, []).append(row)
        return rows

    @cached_property
    def _labelled(self) -> set[int]:
        table = self._bundle.table
        return {food for row in swap_rows(table.language) for food in row.named(table)}
