"""The calls that make a page to print, or a calendar file."""

from datetime import UTC, date, datetime

from recipebowl.api.following import Following
from recipebowl.arguments import Texts
from recipebowl.errors import InputError
from recipebowl.household.plan.meals import Plan
from recipebowl.paper import pages
from recipebowl.paper.calendar import plan_calendar
from recipebowl.paper.document import Document
from recipebowl.recipe import Recipe


class Printing(Following):
    """Each page is one HTML file that needs no network and no script."""

    def recipe_page(
        self, recipe: Recipe | str, avoid: Texts | None = (), diet: Texts | None = None
    ) -> Document:
        """Make a page of a recipe, with what the check finds in it.

        Args:
            recipe: A recipe, or its id. It is shown as it is, so `scale` it first.
            avoid, diet: What to warn of, beside the household's.
        Returns:
            The page, to `save` or to serve.
        Example:
            rb.recipe_page(rb.scale("starter:shrimp-pad-thai", servings=4)).text
        """
        return pages.recipe_page(self._sheet(self._cook.given(recipe), avoid, diet))

    def plan_page(self, plan: Plan | None = None, *, recipes: bool = False) -> Document:
        """Make a page of a plan's dinners, their warnings and the foods to buy.

        Args:
            plan: By default, the stored one. One with no meals raises InputError.
            recipes: Add each dinner's recipe at its scale, on a sheet of its own.
        Returns:
            The page, to `save` or to serve.
        Example:
            rb.plan_page(rb.plan(3), recipes=True).text
        """
        plan = self._with_meals(plan)
        return pages.plan_page(plan, self._sheets(plan) if recipes else {})

    def plan_calendar(self, plan: Plan | None = None) -> Document:
        """Make an iCalendar file with an all-day event for each dinner, which holds its recipe.

        Args:
            plan: By default, the stored one. One with no meals raises InputError.
        Returns:
            The file, to `save` or to serve. A day's event has the same UID in every file.
        Example:
            rb.plan_calendar(rb.plan(3)).text
        """
        plan = self._with_meals(plan)
        return plan_calendar(plan, self._sheets(plan), datetime.now(UTC))

    def shopping_page(self) -> Document:
        """Make a page of the stored shopping list, by aisle, with a box to tick for each item.

        Returns:
            The page, to `save` or to serve.
        Example:
            rb.shopping_page().text
        """
        shopping, given = self._cook.shopping, self._cook.given
        sheets = [self._sheet(given(each.id)) for each in shopping.recipes if each.found]
        read_as = self.restrictions().read_as
        return pages.shopping_page(shopping.items(), shopping.to_check(), sheets, read_as)

    def _with_meals(self, plan: Plan | None) -> Plan:
        plan = self._cook.week.plan if plan is None else plan
        if not isinstance(plan, Plan) or not plan.meals:
            raise InputError("There is no plan to save. Plan some dinners first.", "plan")
        return plan

    def _sheets(self, plan: Plan) -> dict[date, pages.Sheet]:
        cooked = (meal for meal in plan.meals if not meal.leftovers and self._cook.get(meal.id))
        return {meal.date: self._sheet(self.scale(meal.id, meal.factor)) for meal in cooked}

    def _sheet(
        self, recipe: Recipe, avoid: Texts | None = (), diet: Texts | None = None
    ) -> pages.Sheet:
        written = self._cook.get(recipe.id)
        note = self._cook.taste.note(recipe.id) if written else ""
        scaled = bool(
            written and (written.servings, written.makes) != (recipe.servings, recipe.makes)
        )
        return pages.Sheet(
            self.title(recipe), recipe, self.check(recipe, avoid, diet), note, scaled
        )
