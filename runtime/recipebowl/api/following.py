"""The call for cooking from a recipe, step by step."""

from recipebowl.api.cooking import Cooking
from recipebowl.lines.results import Factor
from recipebowl.recipe import Recipe
from recipebowl.steps.results import Method


class Following(Cooking):
    """A recipe at the stove."""

    def method(
        self, recipe: Recipe | str, factor: Factor | None = None, *, units: str | None = None
    ) -> Method:
        """Give each step of a recipe with the ingredients that it uses, and its timers.

        Args:
            recipe: A recipe, or its id.
            factor, units: As for `scale`. By default, the household's.
        Returns:
            The steps, and the lines that none of them names. Timers need steps in English.
        Example:
            rb.method("starter:shrimp-pad-thai", 2).steps[0].ingredients
        """
        from recipebowl.steps.method import method

        return method(self._cook.readers().parser, self.scale(recipe, factor, units=units))
