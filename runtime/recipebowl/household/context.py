"""One cook at one moment: all that a call needs to know, fixed for the length of the call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from recipebowl.arguments import Texts, entries
from recipebowl.bundle.readers import Readers
from recipebowl.foods.bowl import Bowl
from recipebowl.foods.restrictions import Restriction
from recipebowl.household.profile import Profile
from recipebowl.index.collection import Collection
from recipebowl.index.filters import Filters, checked_minutes
from recipebowl.index.shelf import Shelf
from recipebowl.nutrition.limits import Ranges, checked_limits, tag_limits
from recipebowl.ranking.at_hand import AtHand

_NO_BOWL = Bowl((), (), ())


@dataclass(frozen=True)
class Context:
    """The readers, the pantry, the standing restrictions and the recipes of one call."""

    readers: Readers
    profile: Profile
    at_hand: AtHand
    open_shelves: Callable[[], Sequence[Shelf]]
    """Called only by a search, since it may have to index recipes first."""
    _opened: list[Sequence[Shelf]] = field(default_factory=list, init=False, repr=False)

    @property
    def shelves(self) -> Sequence[Shelf]:
        """The recipes to search, the cook's own first."""
        # Python 3.11's cached_property has one lock for all instances, so that every cook would
        # wait while one cookbook is indexed.
        if not self._opened:
            self._opened.append(self.open_shelves())
        return self._opened[0]

    def restriction(
        self, avoid: Texts | None = (), diet: Texts | None = None, bowl: Bowl = _NO_BOWL
    ) -> Restriction:
        """What the household, the call and the words of its bowl keep off the table."""
        if self.profile.unknown:
            self.profile.require_understood()
        return self.readers.restriction(
            (*self.profile.avoid, *entries(avoid, "avoid"), *bowl.avoid),
            (*self.profile.diet, *entries(diet, "diet"), *bowl.diet),
        )

    def collection(
        self,
        avoid: Texts | None,
        diet: Texts | None,
        max_minutes: float | None,
        course: str | None,
        bowl: Bowl = _NO_BOWL,
        nutrients: Ranges | None = None,
    ) -> Collection:
        """The recipes behind all of a call's filters."""
        limits = filter(None, (checked_minutes(max_minutes), bowl.max_minutes))
        filters = Filters(
            self.restriction(avoid, diet, bowl),
            min(limits, default=None),
            None if course is None else self.readers.bundle.courses.named(course),
            (*checked_limits(nutrients), *tag_limits(self.readers.bundle.tags, bowl.tags)),
        )
        return Collection(self.shelves, filters)
