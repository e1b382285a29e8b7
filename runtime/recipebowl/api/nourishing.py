"""The calls about what food weighs and holds."""

from recipebowl.api.cook import Calls
from recipebowl.nutrients import Nutrition
from recipebowl.recipe import Recipe


class Nourishing(Calls):
    """Grams and nutrients, from the table of weights."""

    def nutrition(self, recipe: Recipe | str) -> Nutrition:
        """Estimate what a recipe holds, from the weight of each line and the USDA's figures.

        Args:
            recipe: A recipe, or its id.
        Returns:
            The total, a serving, each line's share, and the lines that could not be counted.
        Example:
            rb.nutrition("starter:shrimp-pad-thai").per_serving.kcal
        """
        from recipebowl.nutrition.estimate import Estimator

        return Estimator(self._cook.readers().parser).estimate(self._cook.given(recipe))

    def grams(self, line: str) -> float | None:
        """Weigh an ingredient line.

        Args:
            line: One line.
        Returns:
            What the scales would show, peel and bone included, or None if that cannot be told.
        Example:
            rb.grams("2 cups flour")
        """
        from recipebowl.lines.weighing import get_scales

        parser = self._cook.readers().parser
        return get_scales(parser.reader.table).grams(parser.parse_typed(line))
