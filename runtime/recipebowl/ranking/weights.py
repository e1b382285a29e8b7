"""The weights of the terms of a recipe's score.

They were fitted on validation recipes, and checked by reading the results as a cook. Two or three
foods are a wish: every one is meant, and the model should imagine the rest of the dish. Six or more
are what is in the fridge: some are there by chance, and the dish is mostly among them.
"""

from functools import lru_cache
from typing import NamedTuple


class Weights(NamedTuple):
    """Shares are of a bowl's food's chance; the rest are in units of log-probability."""

    likelihood: float
    drawn: float
    """The share that the model draws beside the recipe. The remainder comes from the recipe."""
    stray: float
    """How much of its usual chance a food keeps, whatever the recipe."""
    will_do: float
    """For using what the food will do for: thigh for chicken, lemon juice for a lemon."""
    other_form: float
    """For using another form of it: thigh for breast."""
    missing: float
    missing_meat: float
    suggested: float
    strange: float
    closeness: float
    written: float
    """For each of a title and steps."""
    meal: float
    own: float
    """For being the cook's own recipe, and not a shared one."""
    out_of_place: float
    """Against a sweet that does not use the bowl's savoury foods."""
    tag: float = 4.8
    sweet: float = 12.0


WISH = Weights(
    likelihood=1.85,
    drawn=0.15,
    stray=0.3,
    will_do=0.8,
    other_form=0.5,
    missing=0.08,
    missing_meat=0.4,
    suggested=0.7,
    strange=4.0,
    closeness=7.0,
    written=0.8,
    meal=0.9,
    own=2.5,
    out_of_place=6.0,
)
FRIDGE = Weights(
    likelihood=1.0,
    drawn=0.005,
    stray=0.1,
    will_do=0.03,
    other_form=0.008,
    missing=0.45,
    missing_meat=0.5,
    suggested=0.1,
    strange=0.4,
    closeness=3.0,
    written=0.2,
    meal=0.25,
    own=1.0,
    out_of_place=2.0,
)
_MOST_WISHED, _FEWEST_IN_A_FRIDGE = 3, 6


def weights_for(foods: int) -> Weights:
    """The weights for a bowl of so many foods."""
    beyond = (foods - _MOST_WISHED) / (_FEWEST_IN_A_FRIDGE - _MOST_WISHED)
    return _between(WISH, FRIDGE, min(max(beyond, 0), 1))


@lru_cache(maxsize=8)
def _between(first: Weights, last: Weights, share: float) -> Weights:
    return Weights(*(a + (b - a) * share for a, b in zip(first, last, strict=True)))
