"""One cook's planner: what `rb.plan` and the stored plan both go through."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from recipebowl.arguments import whole_number
from recipebowl.errors import InputError
from recipebowl.household.context import Context
from recipebowl.household.days import Clock, Day, in_full, read_day
from recipebowl.household.pantry import Pantry
from recipebowl.household.plan.choosing import aim_for, chosen
from recipebowl.household.plan.meals import Plan
from recipebowl.household.plan.nights import Night, Nights
from recipebowl.household.plan.request import Request
from recipebowl.household.plan.situation import Situation
from recipebowl.household.plan.stored import StoredPlan
from recipebowl.household.plan.telling import Telling
from recipebowl.household.settings import Setting, Stored
from recipebowl.household.taste import Taste
from recipebowl.index.entries import shown_title
from recipebowl.index.parts import PartFinder, WithTitle
from recipebowl.ranking.plan_aim import Aim
from recipebowl.recipe import Recipe

MAX_DAYS = 31
_REST_OF_A_WEEK = timedelta(6)


@dataclass(frozen=True)
class Planner:
    """`get` finds a recipe by its id, and `given` raises where there is none."""

    context: Callable[[], Context]
    today: Clock
    pantry: Pantry
    taste: Taste
    setting: Setting
    get: Callable[[str], Recipe | None]
    given: Callable[[str], Recipe]
    with_title: WithTitle

    def stored(self) -> StoredPlan:
        """The plan as it is stored now."""
        return StoredPlan.read(self.setting.decode(self.setting.text()))

    def change(self, edit: Callable[[StoredPlan], None]) -> None:
        """Store what `edit` leaves, with no other writer in between."""

        def edited(stored: Stored) -> Stored:
            edit(plan := StoredPlan.read(stored))
            return plan.written()

        self.setting.change(edited)

    def coming(self, day: Day) -> date:
        """A day that can still be planned."""
        if (when := read_day(day, self.today())) < self.today():
            raise InputError(f"{in_full(when)} has passed. Give today or a later day.", "day")
        return when

    def dates(self, days: int, start: Day | None) -> list[date]:
        """The days of a plan, from its arguments."""
        if isinstance(start, str) and start.lower().split() == ["next", "week"]:
            start = "next monday"
        first = self.today() if start is None else self.coming(start)
        return [first + timedelta(n) for n in range(whole_number(days, "days", most=MAX_DAYS))]

    def situation(self, request: Request) -> Situation:
        """A request for this cook, now."""
        return Situation(self.context(), request, self.today(), self.pantry.items)

    def night(self, recipe: Recipe | str) -> Night:
        """A night with one of the cook's recipes."""
        found = self.given(recipe.id if isinstance(recipe, Recipe) else recipe)
        readers = self.context().readers
        return Night(found.id, shown_title(readers.bundle, readers.foods, found))

    def aim(
        self,
        situation: Situation,
        days: Sequence[date],
        nights: Nights,
        declined: Iterable[str] = (),
    ) -> Aim:
        """The aim for some days. Of the other `nights`, those of the same week are shopped for
        together with them, and the rest count as eaten.
        """
        others = {day: night for day, night in nights.items() if day not in days}
        earliest = max(situation.today, min(days[0], days[-1] - _REST_OF_A_WEEK))
        latest = max(days[-1], days[0] + _REST_OF_A_WEEK)
        kept = {day: night for day, night in others.items() if earliest <= day <= latest}
        eaten = [(day, night.id) for day, night in others.items() if day not in kept]
        eaten += [(each.date, each.id) for each in self.taste.history]
        return aim_for(situation, days, kept, eaten, declined)

    def choose(
        self,
        situation: Situation,
        days: Sequence[date],
        nights: Nights,
        declined: Iterable[str] = (),
    ) -> Nights:
        """A dinner for each of some days."""
        return chosen(situation, self.aim(situation, days, nights, declined), days) if days else {}

    def tell(self, situation: Situation, nights: Nights, start: date | None = None) -> Plan:
        """The plan of the nights from `start`, or from today."""
        part = PartFinder(self.with_title, situation.context.readers.foods)
        return Telling(situation, nights, start or situation.today, self.get, part).plan()
