"""Which foods have enough evidence to be offered in another's place."""

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.swaps import LabelledSwap, labelled_swaps

_ENOUGH = ((0, 5), (0.01, 3), (0.55, 2), (0.67, 1), (0.74, 0))
"""The more alike two foods are, the less support they need from lines and versions."""
_RARE = 1000
_RECIPES_TO_A_STRAY_LINE = 20_000
_FALLBACKS = 5


def allowed_swaps(table: FoodTable, food: int, restriction: Restriction) -> dict[int, LabelledSwap]:
    """For each main food, best first, the best labelled swap that the restriction allows."""
    swaps: dict[int, LabelledSwap] = {}
    for swap in labelled_swaps(table).get(food, ()):
        if restriction.allows[list(swap.foods)].all():
            swaps.setdefault(swap.foods[0], swap)
    return swaps


def likeness(bundle: Bundle, food: int) -> NDArray[np.float64]:
    """How alike each food is, from 0 to 1. A relative speaks for a food that the corpus lacks."""
    table, alike = bundle.table, bundle.pairing.alike
    relatives = (*table.variants(food), *table.ancestors(food))
    return alike[next((other for other in relatives if alike[other].any()), food)] / 100


def backed(bundle: Bundle, food: int, restriction: Restriction) -> NDArray[np.bool_]:
    """The foods with one strong piece of evidence, or several that agree.

    A food in few recipes may have none for want of them. Then the foods most alike are taken.
    A food's variants count when the restriction rules it out.
    """
    table, recipes, alike = bundle.table, bundle.counts, likeness(bundle, food)
    lines = bundle.pairing.alternatives[food].astype(np.float64)
    lines[lines < np.maximum(recipes, recipes[food]) / _RECIPES_TO_A_STRAY_LINE] = 0
    # Versions of a dish also differ in their extras, so they only add to what lines say.
    support = lines + np.minimum(bundle.pairing.versions[food] / 3, np.minimum(2 * lines, 2))
    found, variant = np.zeros((2, len(table)), bool)
    found[list(allowed_swaps(table, food, restriction))] = True
    variant[list(table.variants(food))] = True
    # Foods that no line offers for each other may be alike only in going into the same dishes.
    for other in np.flatnonzero((alike > 0) & (lines == 0)).tolist():
        alike[other] *= _are_kin(table, food, other)
    for least_alike, least_support in _ENOUGH:
        found |= (alike >= least_alike) & (support >= least_support)
    if recipes[food] < _RARE and not (found & ~variant).any():
        found |= (alike > 0) & (alike >= np.sort(alike)[-_FALLBACKS])
    return np.asarray(found if restriction.allows[food] else found | variant)


def _are_kin(table: FoodTable, food: int, other: int) -> bool:
    """Whether two foods are sold side by side, and are kinds of one thing if both are kinds."""
    ours, theirs = table.ancestors(food), table.ancestors(other)
    related = not (ours and theirs) or ours[-1] == theirs[-1]
    return related and table.rows[food].aisle == table.rows[other].aisle
