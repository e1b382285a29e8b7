"""What is done to a food, and which foods stand in the same place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle

_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Association:
    """An activity or a food, and the strength of its tie."""

    name: str
    score: float


@dataclass(frozen=True, slots=True)
class Associations:
    """A food's syntagmatic ties (melt, butter) and its paradigmatic ones (pork, beef).

    An activity's score is its share of what is done to the food, times their PMI. A food's score
    runs from 0 to 1.
    """

    food: str
    activities: tuple[Association, ...]
    alike: tuple[Association, ...]


def associations(bundle: Bundle, food: int) -> Associations:
    """The strongest ties of each kind. Variants of the food are not among those alike."""
    counts, table = bundle.pairing, bundle.table
    done = counts.done[food]
    share = done / max(1, done.sum())
    usual = np.array(list(counts.activities.values())) / max(1, sum(counts.activities.values()))
    telling = share * np.log(np.maximum(share / usual, 1))
    return Associations(
        table.names[food],
        _strongest(list(counts.activities), telling),
        _strongest(table.names, counts.alike[food] / 100),
    )


def _strongest(names: Sequence[str], scores: NDArray[Any]) -> tuple[Association, ...]:
    best = np.argsort(-scores, kind="stable")[:_SHOWN]
    return tuple(Association(names[at], round(float(scores[at]), 4)) for at in best if scores[at])
