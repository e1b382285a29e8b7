"""What raises or lowers a recipe for one household: food that goes soon, and its taste."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.model import Floats
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex

# In points. A point is worth about as much as one food less to buy.
FAVOURITE, LESS_OF_A_FOOD, LESS_OF_A_RECIPE = 2.5, 3.0, 8.0
GOES_SOON, _MOST_FOR_SOON = 1.5, 2.5


class Going(NamedTuple):
    """A food that goes soon, what a recipe may call for that uses it, and what that is worth."""

    food: int
    forms: tuple[int, ...]
    points: float


@dataclass(frozen=True)
class Leanings:
    """Called with an index, it gives each recipe's points. A shelf can remember them."""

    soon: tuple[Going, ...] = ()
    favourites: frozenset[str] = frozenset()
    not_favourites: frozenset[str] = frozenset()
    """Recipes that came marked as favourites, and that the cook has unmarked."""
    less_foods: tuple[tuple[int, ...], ...] = ()
    """Each food that is wanted less, with its kinds."""
    less_recipes: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.soon or self.favourites or self.less_foods or self.less_recipes)

    def asking_for(self, foods: Iterable[int]) -> Self:
        """For a cook who has named some foods, and so wants them this time."""
        if not self.less_foods:
            return self
        return replace(self, less_foods=tuple(filter(set(foods).isdisjoint, self.less_foods)))

    def is_favourite(self, recipe_id: str, came_as_one: bool) -> bool:
        """What the cook has said counts before the recipe's own mark."""
        return recipe_id in self.favourites or (
            came_as_one and recipe_id not in self.not_favourites
        )

    def liked(self, index: RecipeIndex, space: FeatureSpace) -> NDArray[np.bool_]:
        """For each recipe, whether it is a favourite."""
        liked = index.having([space.favourite])
        liked[index.rows_of(self.not_favourites)] = False
        liked[index.rows_of(self.favourites)] = True
        return liked

    def __call__(self, index: RecipeIndex, space: FeatureSpace) -> Floats:
        points = np.zeros(len(index), np.float32)
        for going in self.soon:
            points[index.having(going.forms)] += going.points
        np.minimum(points, _MOST_FOR_SOON, out=points)
        liked = self.liked(index, space)
        for kinds in self.less_foods:
            points[index.having(kinds) & ~liked] -= LESS_OF_A_FOOD
        points[liked] += FAVOURITE
        points[index.rows_of(self.less_recipes)] -= LESS_OF_A_RECIPE
        return points


NO_LEANINGS = Leanings()
