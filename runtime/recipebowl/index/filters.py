"""The hard filters that every search over recipes applies."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import as_number
from recipebowl.errors import InputError
from recipebowl.foods.courses import Course
from recipebowl.foods.restrictions import Restriction
from recipebowl.index.nutrients import ShelfNutrients
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.nutrients import NutrientLimit

Flags = NDArray[np.bool_]


class Offer(NamedTuple):
    """The rows that may be offered, or None for all, and counts of those left out in doubt."""

    rows: Flags | None = None
    unchecked: int = 0
    """The check cannot tell what they contain."""
    unclassified: int = 0
    """Their time, course or nutrition is not known."""


@dataclass(frozen=True, slots=True)
class Filters:
    """A recipe is offered only if it is known to pass each of these."""

    restriction: Restriction
    max_minutes: float | None = None
    course: Course | None = None
    nutrients: tuple[NutrientLimit, ...] = ()

    def offer(
        self,
        index: RecipeIndex,
        space: FeatureSpace,
        hidden: NDArray[np.intp],
        held: ShelfNutrients,
    ) -> Offer:
        """Apply the filters to an index, of which the `hidden` rows are never offered."""
        if not (
            self.restriction or self.max_minutes or self.course or self.nutrients or len(hidden)
        ):
            return Offer()
        out, unchecked = _checked(index, space, self.restriction)
        unclassified = np.zeros(len(index), bool)
        if self.max_minutes:
            out |= index.minutes > self.max_minutes
            unclassified |= np.isnan(index.minutes)
        if self.course:
            classified = index.having(space.tag_features(space.courses))
            out |= classified & ~index.having(space.tag_features(self.course.tags))
            unclassified |= ~classified
        for limit in self.nutrients:
            fails, unknown = held.against(limit)
            out |= fails
            unclassified |= unknown
        out[hidden] = True
        unchecked &= ~out
        unclassified &= ~(out | unchecked)
        counts = (int(np.count_nonzero(rows)) for rows in (unchecked, unclassified))
        return Offer(~(out | unchecked | unclassified), *counts)


def _checked(index: RecipeIndex, space: FeatureSpace, wanted: Restriction) -> tuple[Flags, Flags]:
    """The recipes that contain something avoided, and those that may."""

    def surely(*marks: int) -> Flags:
        return index.having(space.sure + mark for mark in marks)

    def possibly(*marks: int) -> Flags:
        return index.having(at + mark for at in (space.sure, space.maybe) for mark in marks)

    contains, doubted = surely(*wanted.sure_marks), possibly(*wanted.doubt_marks)
    for one, other in wanted.apart_marks:
        contains |= surely(one) & surely(other)
        doubted |= possibly(one) & possibly(other)
    return contains, doubted


def checked_minutes(value: object) -> float | None:
    """The argument `max_minutes`."""
    if value is None:
        return None
    if 0 < (minutes := as_number(value)) < math.inf:
        return minutes
    raise InputError(f"`max_minutes` is {value!r}. Give a number above 0.", "max_minutes")
