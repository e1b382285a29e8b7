"""How well foods go together: Hong and Lee's PMI and MPMI."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.backing import broader_foods
from recipebowl.results import Unknown

EXACT_UP_TO = 15
HARMONY_VERDICTS = ("rare", "unusual", "fair", "good", "classic")
"""How foods go together in a cook's words, worst first."""
_VERDICTS_FROM = (-0.3, 0, 0.25, 0.6)
_FAIR = 0.1
_FOR_OFTEN = 0.75
_OFTEN, _OFTEN_AT_LEAST = 0.001, 30  # a share of all recipes, and a count for a small corpus
_PAIRS_SHOWN = 5
_CLASHES_BELOW = -0.4  # a food that meets the others a third less often than by chance

Matrix = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Pair:
    """Two foods, their PMI, how many recipes hold both, and one of `HARMONY_VERDICTS`."""

    first: str
    second: str
    score: float
    recipes: int
    verdict: str


@dataclass(frozen=True, slots=True)
class Harmony:
    """How well `foods` go together. `score` is their MPMI, which is 0 for fewer than two.

    `best` is the largest subset with a positive MPMI, and `best_score` its MPMI. `clash` is the
    one food of three or more that sits badly with the rest, if there is one. `verdict` is one of
    `HARMONY_VERDICTS`, or empty for fewer than two foods.
    """

    score: float
    best: tuple[str, ...]
    best_pairs: tuple[Pair, ...]
    worst_pairs: tuple[Pair, ...]
    clash: str | None
    unknown: tuple[Unknown, ...]
    foods: tuple[str, ...]
    best_score: float
    verdict: str


def pmi(bundle: Bundle, foods: Sequence[int]) -> Matrix:
    """[N, N]: the PMI of each two of some distinct foods, with 0 on the diagonal."""
    return _pmi(bundle, foods, bundle.pairing.together(foods))


def _pmi(bundle: Bundle, foods: Sequence[int], together: Matrix) -> Matrix:
    """A pair never seen together scores -ln(1 + 2E), if chance would give it E recipes."""
    each = together.diagonal()
    expected = np.outer(each, each) / bundle.pairing.recipes
    seen = together > 0
    scores = 0 - np.log1p(2 * expected)
    scores[seen] = np.log(together[seen] / expected[seen])
    # A food is counted as whatever it is a kind or form of, so those pairs say nothing.
    places = {food: at for at, food in enumerate(foods)}
    for at, food in enumerate(foods):
        same = [places[kind] for kind in counted_as(bundle.table, food) if kind in places]
        scores[at, same] = scores[same, at] = 0
    return scores


def _affinity(bundle: Bundle, foods: Sequence[int], scores: Matrix) -> Matrix:
    """The PMIs, raised as far as "fair" where a low one would mislead a cook.

    Chicken thigh goes with what chicken does, though few recipes name that cut. And egg is in so
    many cakes that its PMI with rice is low, though a great many recipes hold both.
    """
    table = bundle.table
    forms = [[food, *broader_foods(table, food)[:1], *table.rows[food].made_from] for food in foods]
    every = sorted({form for own in forms for form in own})
    together = bundle.pairing.together(every)
    often = max(_OFTEN_AT_LEAST, _OFTEN * bundle.pairing.recipes)
    lifted = _pmi(bundle, every, together) + _FOR_OFTEN * np.log1p(together / often)
    places = [np.searchsorted(every, own) for own in forms]
    by_row = np.array([lifted[own].max(axis=0) for own in places])
    best = np.array([by_row[:, own].max(axis=1) for own in places])
    np.fill_diagonal(best, 0)
    return np.asarray(np.maximum(scores, np.minimum(best, _FAIR)))


def _verdict(affinity: float) -> str:
    return HARMONY_VERDICTS[bisect(_VERDICTS_FROM, affinity)]


def counted_as(table: FoodTable, food: int) -> set[int]:
    """The foods that a recipe with this one holds: pork chop counts as pork, and yolk as egg."""
    sources = (food, *table.rows[food].made_from)
    return {kind for source in sources for kind in (source, *table.ancestors(source))}


def mpmi(scores: Matrix) -> float:
    """The mean over the pairs of a PMI matrix, or 0 if it has none."""
    return float(scores.sum() / max(1, len(scores) * (len(scores) - 1)))


def best_subset(scores: Matrix) -> list[int]:
    """The places of the largest subset with a positive MPMI; of equals, the one with the highest.

    It is empty if no two foods go together. A food on its own is its own best subset.
    """
    if len(scores) < 2 or scores.sum() > 0:
        return list(range(len(scores)))
    return _exact(scores) if len(scores) <= EXACT_UP_TO else _greedy(scores)


def _exact(scores: Matrix) -> list[int]:
    # Bit i of an index says whether food i is in the subset. Each food doubles the arrays.
    totals, sizes = np.zeros(1), np.zeros(1, np.int8)
    for food, row in enumerate(scores):
        gains = np.zeros(1)
        for score in row[:food]:
            gains = np.concatenate([gains, gains + score])
        totals, sizes = np.concatenate([totals, totals + gains]), np.concatenate([sizes, sizes + 1])
    largest = sizes == sizes[totals > 0].max(initial=0)
    chosen = int(np.where(largest, totals, -np.inf).argmax())
    return [food for food in range(len(scores)) if chosen >> food & 1]


def _greedy(scores: Matrix) -> list[int]:
    """Drop the worst food until the rest go together, then take back any that still fit."""
    kept, links = np.ones(len(scores), bool), scores.sum(axis=1)
    while kept.sum() > EXACT_UP_TO and links[kept].sum() <= 0:
        worst = np.where(kept, links, np.inf).argmin()
        kept[worst] = False
        links -= scores[worst]
    rest = np.flatnonzero(kept)
    if links[kept].sum() <= 0:
        rest = rest[_exact(scores[np.ix_(rest, rest)])]
    chosen: list[int] = rest.tolist()
    if not chosen and scores.max() > 0:
        chosen = list(divmod(int(scores.argmax()), len(scores)))
    while chosen:
        gains = scores[chosen].sum(axis=0)
        total = gains[chosen].sum() / 2
        gains[chosen] = -np.inf
        if total + gains.max() <= 0:
            break
        chosen.append(int(gains.argmax()))
    return sorted(chosen)


def harmony(bundle: Bundle, foods: Sequence[int], unknown: tuple[Unknown, ...] = ()) -> Harmony:
    """Score some distinct foods. `unknown` is what else was typed, to be reported with them."""
    names = tuple(bundle.table.names[food] for food in foods)
    together = bundle.pairing.together(foods)
    scores = _pmi(bundle, foods, together)
    affinity = _affinity(bundle, foods, scores) if len(foods) > 1 else scores
    best = best_subset(scores)
    firsts, seconds = np.triu_indices(len(names), 1)
    order = np.argsort(-scores[firsts, seconds], kind="stable")

    def pairs(places: NDArray[np.intp], sign: int) -> tuple[Pair, ...]:
        ends = zip(firsts[places[:_PAIRS_SHOWN]], seconds[places[:_PAIRS_SHOWN]], strict=True)
        return tuple(
            Pair(
                names[a],
                names[b],
                float(scores[a, b]),
                int(together[a, b]),
                _verdict(affinity[a, b]),
            )
            for a, b in ends
            if sign * scores[a, b] > 0
        )

    clash = None
    if len(names) > 2:
        means = affinity.sum(axis=1) / (len(names) - 1)
        if mpmi(affinity) < 0 or means.min() < _CLASHES_BELOW:
            clash = names[means.argmin()]
    return Harmony(
        mpmi(scores),
        tuple(names[at] for at in best),
        pairs(order, 1),
        pairs(order[::-1], -1),
        clash,
        unknown,
        names,
        mpmi(scores[np.ix_(best, best)]),
        _verdict(mpmi(affinity)) if len(foods) > 1 else "",
    )
