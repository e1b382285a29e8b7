"""One cook's planner: what `rb.plan` and the stored plan both go through."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from recipebowl.arguments import whole_number
from recipebowl.household.context import Context
from recipebowl.household.days import Clock, Day, read_day
from recipebowl.household.meals import Plan
from recipebowl.household.pantry import Pantry
from recipebowl.household.plan_choosing import aim_for, chosen
from recipebowl.household.plan_nights import Night, Nights
from recipebowl.household.plan_request import MAX_DAYS, Request, Situation
from recipebowl.household.plan_telling import Telling
from recipebowl.household.settings import Setting, Stored
from recipebowl.household.stored_plan import StoredPlan
from recipebowl.household.taste import Taste
from recipebowl.index.entries import shown_title
from recipebowl.index.parts import PartFinder, WithTitle
from recipebowl.ranking.plan_aim import Aim
from recipebowl.recipe import Recipe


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

    def dates(self, days: int, start: Day | None) -> list[date]:
        """The days of a plan, from its arguments."""
        first = self.today() if start is None else read_day(start, self.today())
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
        """The aim for some days. Of the other `nights`, those that have passed count as eaten."""
        others = {day: night for day, night in nights.items() if day not in days}
        eaten = [(day, night.id) for day, night in others.items() if day < situation.today]
        eaten += [(each.date, each.id) for each in self.taste.history]
        kept = {day: night for day, night in others.items() if day >= situation.today}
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
