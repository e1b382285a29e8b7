"""The stored plan, and the edits that a cook makes to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import date, timedelta
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from recipebowl.arguments import Texts
from recipebowl.errors import InputError, PlanError
from recipebowl.household.days import Day, in_full, read_day
from recipebowl.household.plan.meals import Meal, Plan
from recipebowl.household.plan.nights import (
    LEFTOVERS,
    LEFTOVERS_KEEP,
    REMEMBERED_DAYS,
    Night,
    Nights,
    cooked_for,
)
from recipebowl.household.plan.request import Request, checked_request
from recipebowl.household.plan.stored import StoredPlan
from recipebowl.household.shopping import Shopping
from recipebowl.nutrition.limits import Ranges
from recipebowl.recipe import Recipe

if TYPE_CHECKING:
    from recipebowl.household.plan.planner import Planner


class Week:
    """Dinners by date. Each edit is stored whole or not at all, and returns the new plan."""

    def __init__(self, planner: "Planner", shopping: Shopping) -> None:
        self._planner, self._shopping = planner, shopping

    @property
    def plan(self) -> Plan:
        """The meals of today and later."""
        stored = self._planner.stored()
        return self._planner.tell(self._planner.situation(stored.request), stored.nights)

    @property
    def limits(self) -> dict[str, Any]:
        """The limits that the plan was made under, as arguments for the next `fill`."""
        request = asdict(self._planner.stored().request)
        return {name: value for name, value in request.items() if value and name != "use_first"}

    def meal(self, day: Day) -> Meal:
        """Find one day's dinner.

        Args:
            day: A date, or text such as "friday".
        Returns:
            Its meal. A day without one is an error.
        Example:
            rb.week.pin("friday", "starter:shrimp-pad-thai")
            rb.week.meal("friday").factor
        """
        when = self._planner.coming(day)
        _night_on(self._planner.stored().nights, when)
        return next(meal for meal in self.plan.meals if meal.date == when)

    def fill(
        self,
        days: int = 5,
        *,
        servings: float | None = None,
        max_minutes: float | None = None,
        use_first: Texts | None = (),
        start: Day | None = None,
        avoid: Texts | None = (),
        diet: Texts | None = None,
        course: str | None = None,
        nutrients: Ranges | None = None,
    ) -> Plan:
        """Plan some days and store them. Pinned meals, leftovers and other days stay.

        Args:
            days, servings, max_minutes, use_first, start, avoid, diet, course, nutrients: As for
                `rb.plan`. The limits are kept, for `another`.
        Returns:
            The new plan. If the limits cannot be met, PlanError says which stands in the way.
        Example:
            rb.week.fill(5, servings=4, max_minutes=30)
        """
        request = checked_request(servings, max_minutes, use_first, avoid, diet, course, nutrients)
        dates, stored = self._planner.dates(days, start), self._planner.stored()
        free = [day for day in dates if not stored.nights.get(day, Night("", "")).kind]
        new = self._planner.choose(self._planner.situation(request), free, stored.nights)

        def edit(plan: StoredPlan) -> None:
            plan.nights |= new
            plan.request, plan.declined = request, []

        return self._edit(edit)

    def another(self, day: Day) -> Plan:
        """Change one day's meal for the next best, or give an empty day a meal.

        Args:
            day: A date, or text such as "friday". Its meal is not offered again until `fill`.
        Returns:
            The new plan.
        Example:
            rb.week.another("tomorrow")
        """
        when, stored = self._planner.coming(day), self._planner.stored()
        old = [night.id] if (night := stored.nights.get(when, LEFTOVERS)) != LEFTOVERS else []
        situation = self._planner.situation(stored.request)
        new = self._planner.choose(situation, [when], stored.nights, [*stored.declined, *old])

        def edit(plan: StoredPlan) -> None:
            plan.nights |= new
            plan.declined += old

        return self._edit(edit)

    def pin(self, day: Day, recipe: Recipe | str | None = None) -> Plan:
        """Keep a meal on a day, whatever else is planned again.

        Args:
            day: A date, or text such as "friday".
            recipe: A recipe or its id. By default, the day's meal. One that breaks a limit is
                kept with a `warning`.
        Returns:
            The new plan.
        Example:
            rb.week.pin("friday", "starter:shrimp-pad-thai")
        """
        when = self._planner.coming(day)
        given = None if recipe is None else self._planner.night(recipe)

        def edit(plan: StoredPlan) -> None:
            plan.nights[when] = (given or _meal_on(plan.nights, when))._replace(kind="pinned")

        return self._edit(edit)

    def unpin(self, day: Day) -> Plan:
        """Let a day be planned again.

        Args:
            day: A date, or text such as "friday".
        Returns:
            The new plan.
        Example:
            rb.week.pin("friday", "starter:shrimp-pad-thai")
            rb.week.unpin("friday")
        """
        when = self._planner.coming(day)

        def edit(plan: StoredPlan) -> None:
            plan.nights[when] = _meal_on(plan.nights, when)._replace(kind="")

        return self._edit(edit)

    def move(self, day: Day, to: Day) -> Plan:
        """Move a night to another day. If that has one, the two change places.

        Args:
            day: A date, or text such as "friday". It may be one that has passed.
            to: The other day.
        Returns:
            The new plan.
        Example:
            rb.week.pin("today", "starter:shrimp-pad-thai")
            rb.week.move("today", "tomorrow")
        """
        source, target = read_day(day, self._planner.today()), self._planner.coming(to)

        def edit(plan: StoredPlan) -> None:
            moved = _night_on(plan.nights, source)
            del plan.nights[source]
            if target in plan.nights:
                plan.nights[source] = plan.nights[target]
            plan.nights[target] = moved

        return self._edit(edit)

    def leftovers(self, day: Day) -> Plan:
        """Make a day a night of leftovers. The last meal before it is cooked larger.

        Args:
            day: A date, or text such as "friday", at most three days after a meal.
        Returns:
            The new plan.
        Example:
            rb.week.pin("today", "starter:shrimp-pad-thai")
            rb.week.leftovers("tomorrow")
        """
        when = self._planner.coming(day)
        return self._edit(lambda plan: plan.nights.update({when: LEFTOVERS}))

    def remove(self, day: Day) -> Plan:
        """Leave a day empty.

        Args:
            day: A date, or text such as "friday".
        Returns:
            The new plan.
        Example:
            rb.week.pin("friday", "starter:shrimp-pad-thai")
            rb.week.remove("friday")
        """
        when = read_day(day, self._planner.today())

        def edit(plan: StoredPlan) -> None:
            _night_on(plan.nights, when)
            del plan.nights[when]

        return self._edit(edit)

    def clear(self) -> Plan:
        """Empty today and every later day, pinned or not, and forget the plan's limits.

        Returns:
            The empty plan.
        Example:
            rb.week.clear()
        """
        today = self._planner.today()

        def edit(plan: StoredPlan) -> None:
            plan.nights = {day: night for day, night in plan.nights.items() if day < today}
            plan.request, plan.declined = Request(), []

        return self._edit(edit)

    def shop(self) -> Plan:
        """Put the meals on `rb.shopping`, and take off those sent before that have left the plan.

        Returns:
            The plan.
        Example:
            rb.week.fill(3, servings=2)
            rb.week.shop()
        """
        factors: dict[str, Fraction] = {}
        for meal in self.plan.meals:
            if meal.found and not meal.leftovers:
                factors[meal.id] = factors.get(meal.id, 0) + meal.factor
        sent = self._planner.stored().sent
        if not (factors or sent):
            raise InputError("The plan has no meals to shop for. Make one with `rb plan`.")
        for planned in self._shopping.recipes:
            if planned.id in sent and planned.id not in factors:
                self._shopping.remove(planned.id)
        for recipe_id, factor in factors.items():
            self._shopping.add(recipe_id, factor)
        for food in self._planner.stored().request.use_first:
            with suppress(InputError):  # no meal needs it
                self._shopping.tick(food)

        def edit(plan: StoredPlan) -> None:
            plan.sent = list(factors)

        return self._edit(edit)

    def _edit(self, edit: Callable[[StoredPlan], None]) -> Plan:
        today = self._planner.today()

        def checked(plan: StoredPlan) -> None:
            before = _without_a_meal(plan.nights, today)
            edit(plan)
            for day in sorted(_without_a_meal(plan.nights, today) - before):
                raise PlanError(
                    f"{in_full(day)} would have leftovers, but no meal in the {LEFTOVERS_KEEP} "
                    "days before it. Nothing was changed. Plan a meal first, or change that night.",
                    "leftovers",
                )
            oldest = today - timedelta(REMEMBERED_DAYS)
            plan.nights = {day: night for day, night in plan.nights.items() if day >= oldest}

        self._planner.change(checked)
        return self.plan


def _without_a_meal(nights: Nights, today: date) -> set[date]:
    days = (day for day, night in nights.items() if night == LEFTOVERS and day >= today)
    return {day for day in days if cooked_for(nights, day) is None}


def _night_on(nights: Nights, day: date) -> Night:
    if day not in nights:
        raise InputError(
            f"Nothing is planned for {in_full(day)}. `rb plan show` has the days.", "day"
        )
    return nights[day]


def _meal_on(nights: Nights, day: date) -> Night:
    if (night := _night_on(nights, day)) == LEFTOVERS:
        raise InputError(f"{in_full(day)} is a night of leftovers, which stays as it is.", "day")
    return night
