"""The plan, the pantry and the household's taste."""

from datetime import date

from recipebowl.api.cook import Calls
from recipebowl.arguments import Texts
from recipebowl.household.days import Day, read_day
from recipebowl.household.pantry import Pantry
from recipebowl.household.plan.meals import Plan
from recipebowl.household.plan.request import checked_request
from recipebowl.household.plan.week import Week
from recipebowl.household.taste import Taste
from recipebowl.nutrition.limits import Ranges


class Planning(Calls):
    """Several dinners together, and what they are chosen by."""

    @property
    def today(self) -> date:
        """The day from which use-by dates and plans are counted."""
        return self._cook.household.today()

    @property
    def pantry(self) -> Pantry:
        """The foods at hand, with their use-by dates and amounts."""
        return self._cook.pantry

    @property
    def taste(self) -> Taste:
        """Favourites, dislikes, notes and what was cooked."""
        return self._cook.taste

    @property
    def week(self) -> Week:
        """The stored plan."""
        return self._cook.week

    def day(self, text: Day) -> date:
        """Read a day as every other call does.

        Args:
            text: Such as "tomorrow", "friday", "3 days", "9 jan" or "2027-01-09".
        Returns:
            The date. Text that could mean two dates raises InputError, which offers both.
        Example:
            rb.day("friday")
        """
        return read_day(text, self.today)

    def plan(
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
        """Choose dinners that use what must go, need few foods bought, and vary. Nothing is stored.

        Args:
            days: How many, one a day, up to 31.
            servings: How many each is scaled to. By default, the household's.
            max_minutes: Leave out recipes that take longer, or whose time is not known.
            use_first: Foods at hand to use early, beside those of the pantry that go soon.
            start: The first day, such as "monday". By default, today.
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
            course: One of `courses`, in place of main dishes.
            nutrients: The least and most in a serving, as {"kcal": (None, 600)}.
        Returns:
            The meals by date, and what to buy. If the limits cannot be met, PlanError says which
            one stands in the way.
        Example:
            rb.plan(5, servings=4, max_minutes=30, use_first=["spinach"])
        """
        planner = self._cook.planner
        request = checked_request(servings, max_minutes, use_first, avoid, diet, course, nutrients)
        situation, dates = planner.situation(request), planner.dates(days, start)
        past = {day: n for day, n in planner.stored().nights.items() if day < situation.today}
        return planner.tell(situation, planner.choose(situation, dates, past), dates[0])
