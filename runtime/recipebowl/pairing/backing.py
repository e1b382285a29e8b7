"""Which foods have enough behind them to be offered in another's place."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.swaps import LabelledSwap, labelled_swaps, without_swaps, worse

ENOUGH, STRONG = 3, 8
"""The support that a food needs to be offered at all, and to be called a fair swap."""
_RECIPES_TO_A_STRAY_LINE = 10_000
_VERSIONS_TO_A_LINE = 3
_TREATED_ALIKE, _TREATED_THE_SAME = 40, 65


def broader_foods(table: FoodTable, food: int) -> list[int]:
    """What a food is a plain kind of, nearest first.

    A kind from another aisle is a food in its own right: canned tomatoes make no salad.
    """
    aisle = table.rows[food].aisle
    kinds = (kind for kind in table.ancestors(food) if not table.groups[kind])
    return [kind for kind in kinds if table.rows[kind].aisle == aisle]


def borrowed_swaps(table: FoodTable, food: int) -> list[LabelledSwap]:
    """The swaps of the nearest broader food that has some, each a step less sure.

    They are all weak unless the food is a variety of that one. A ratio for each one counted does
    not carry over, as a kind may be of another size.
    """
    labelled = labelled_swaps(table)
    lender = next((kind for kind in broader_foods(table, food) if kind in labelled), None)
    if lender is None:
        return []
    variety = is_variety(table, food, lender)
    usable = (swap for swap in labelled[lender] if food not in swap.foods and not swap.unit)
    return [replace(swap, fit=worse(swap.fit) if variety else "weak") for swap in usable]


def is_variety(table: FoodTable, food: int, broader: int) -> bool:
    """True of a beefsteak tomato and tomato, and not of duck confit and duck."""
    return table.names[food].endswith(table.names[broader])


def support(bundle: Bundle, food: int) -> NDArray[np.float64]:
    """For each food, how often cooks use it for this one, counted in lines that say "or"."""
    table, counts, recipes = bundle.table, bundle.pairing, bundle.counts
    lines = counts.alternatives[food].astype(np.float64)
    lines[lines < np.maximum(recipes, recipes[food]) / _RECIPES_TO_A_STRAY_LINE] = 0
    # Versions of a dish also differ in their extras. So they at most double what lines say,
    # unless the two foods are kinds of one thing and are treated the same.
    most = lines.copy()
    for other in np.flatnonzero(counts.alike[food] >= _TREATED_THE_SAME).tolist():
        if set(broader_foods(table, food)) & set(broader_foods(table, other)):
            most[other] = max(most[other], ENOUGH)
    return np.asarray(lines + np.minimum(counts.versions[food] / _VERSIONS_TO_A_LINE, most))


def mined_swaps(bundle: Bundle, food: int) -> list[int]:
    """The foods that cooks use for this one and that can do its job. Likeness alone is nothing."""
    table = bundle.table
    if table.groups[food]:
        return []
    least = STRONG if food in without_swaps(table) else ENOUGH
    offered = np.flatnonzero((support(bundle, food) >= least) & ~table.groups).tolist()
    alike, variants = bundle.pairing.alike[food], table.variants(food)
    return [
        other
        for other in offered
        if other not in variants and _same_job(table, food, other, int(alike[other]))
    ]


def _same_job(table: FoodTable, food: int, other: int, alike: int) -> bool:
    """Whether two foods are sold side by side, and are of one family and treated alike.

    "Or" also joins two toppings or two side dishes, and sometimes two words of a misread line.
    """
    ours, theirs = table.rows[food], table.rows[other]
    if ours.aisle != theirs.aisle:
        return False
    if alike >= _TREATED_ALIKE:
        return table.root(food) == table.root(other)
    # Little is known of how a rare food is treated, and the labels cover the common ones.
    siblings = ours.parent is not None and ours.parent == theirs.parent
    return siblings and food not in labelled_swaps(table)


def backed(bundle: Bundle, food: int, restriction: Restriction) -> NDArray[np.bool_]:
    """Marks the foods that may be offered for this one. Its variants count if it is ruled out."""
    table = bundle.table
    swaps = (*labelled_swaps(table).get(food, ()), *borrowed_swaps(table, food))
    found = np.zeros(len(table), bool)
    found[[swap.foods[0] for swap in swaps]] = True
    found[[*broader_foods(table, food), *mined_swaps(bundle, food)]] = True
    if not restriction.allows[food]:
        found[list(table.variants(food))] = True
    return found
