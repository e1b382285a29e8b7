"""The calls about one recipe, or a few."""

from collections.abc import Mapping
from fractions import Fraction

from recipebowl.api.cook import Calls
from recipebowl.arguments import Texts, entries
from recipebowl.errors import InputError
from recipebowl.foods.check import Check, check
from recipebowl.household.items import Chosen, Item
from recipebowl.household.listing import shopping_list, with_factors
from recipebowl.index.entries import shown_title
from recipebowl.index.parts import PartFinder
from recipebowl.lines.factors import factor_for, read_factor, usual_factor
from recipebowl.lines.kitchen import read_system
from recipebowl.lines.results import Factor
from recipebowl.ranking.line_status import line_status
from recipebowl.recipe import Recipe
from recipebowl.results import Adaptation, LineStatus, Restrictions


class Cooking(Calls):
    """Checking, rewriting, scaling and shopping."""

    def restrictions(self, avoid: Texts | None = (), diet: Texts | None = None) -> Restrictions:
        """Tell what a call with these arguments keeps off the table.

        Args:
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
        Returns:
            Each restriction's label and meaning. One that is not understood raises
            RestrictionError.
        Example:
            rb.restrictions(avoid="groundnuts", diet="halal").read_as
        """
        restriction = self._cook.context().restriction(avoid, diet)
        return Restrictions(restriction.labels, restriction.read_as)

    def check(
        self, recipe: Recipe | Texts, avoid: Texts | None = (), diet: Texts | None = None
    ) -> Check:
        """Look for avoided things in all of a recipe's text, and in the recipes that it uses.

        Args:
            recipe: A recipe, its id, or ingredient lines. A line that is also an id counts as both.
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
        Returns:
            The verdict "contains", "unknown" or "none found", never "safe", and the findings.
        Example:
            rb.check("2 tbsp tahini", avoid="sesame").verdict
        """
        cook = self._cook
        context = cook.context()
        reader = context.readers.foods
        part = PartFinder(cook.with_title, reader)

        def find(line: str) -> Recipe | None:
            may_be_an_id = line == recipe or " " not in line.strip()
            return (cook.get(line.strip()) if may_be_an_id else None) or part(line)

        if isinstance(recipe, Recipe):
            return check(reader, context.restriction(avoid, diet), cook.given(recipe), part)
        named = cook.get(recipe) if isinstance(recipe, str) else None
        if named and isinstance(recipe, str) and ":" in recipe:
            return check(reader, context.restriction(avoid, diet), named, part)
        return check(reader, context.restriction(avoid, diet), recipe, find)

    def adapt(
        self,
        recipe: Recipe | str,
        add: Texts | None = (),
        replace: Mapping[str, str] | None = None,
        avoid: Texts | None = (),
        diet: Texts | None = None,
    ) -> Adaptation:
        """Rewrite a recipe with foods added or replaced, so that it passes `check`.

        Args:
            recipe: A recipe, or its id.
            add: Foods or lines to add.
            replace: For each food to take out, the one to put in.
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
        Returns:
            The new recipe and each change. Where no sound rewrite exists, AdaptError says why.
        Example:
            rb.adapt("starter:shrimp-pad-thai", replace={"shrimp": "tofu"})
        """
        from recipebowl.nutrition.changes import with_nutrition_change
        from recipebowl.rewriting.adapt import adapt

        context, given = self._cook.context(), self._cook.given(recipe)
        restriction = context.restriction(avoid, diet)
        result = adapt(context.readers, given, entries(add, "add"), replace, restriction)
        return with_nutrition_change(context.readers.parser, given, result)

    def scale(
        self,
        recipe: Recipe | str,
        factor: Factor | None = None,
        *,
        servings: Factor | None = None,
        units: str | None = None,
        exact: bool = False,
    ) -> Recipe:
        """Multiply the amounts in a recipe's lines and steps, and round them for the kitchen.

        Args:
            recipe: A recipe, or its id.
            factor: A number, or text such as "1 1/2". By default, `usual_factor`.
            servings: In place of a factor, how many it is to serve.
            units: "metric", "us", or "written" for the recipe's own. By default, the household's.
            exact: Keep unrounded fractions, in the units that they have.
        Returns:
            The scaled recipe. Its notes say how to measure part of an egg. Nothing is stored.
        Example:
            rb.scale("starter:shrimp-pad-thai", servings=4, units="metric")
        """
        from recipebowl.lines.recipes import scale

        context, given = self._cook.context(), self._cook.given(recipe)
        language, profile = context.readers.bundle.table.language, context.profile
        if factor is not None and servings is not None:
            raise InputError("Cannot scale. Give either a factor or the servings.", "factor")
        if factor is not None:
            times = read_factor(language, factor)
        elif servings is not None:
            times = read_factor(language, factor_for(language, given, servings))
        else:
            times = usual_factor(language, given, profile.servings)
        system = profile.units if units is None else read_system(units)
        return scale(context.readers.parser, given, times, system, exact)

    def usual_factor(self, recipe: Recipe | str) -> Fraction:
        """Tell what a recipe is multiplied by to serve the household.

        Args:
            recipe: A recipe, or its id.
        Returns:
            The factor. It is 1 for a cake or a batch, and where either size is not known.
        Example:
            rb.usual_factor("starter:shrimp-pad-thai")
        """
        context = self._cook.context()
        language = context.readers.bundle.table.language
        return usual_factor(language, self._cook.given(recipe), context.profile.servings)

    def title(self, recipe: Recipe | str) -> str:
        """Tell what a recipe is called in lists.

        Args:
            recipe: A recipe, or its id.
        Returns:
            Its title, or without one its most telling foods.
        Example:
            rb.title(Recipe(ingredients=("rice", "saffron")))
        """
        readers = self._cook.readers()
        return shown_title(readers.bundle, readers.foods, self._cook.given(recipe))

    def lines(
        self,
        recipe: Recipe | str,
        foods: Texts = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
    ) -> tuple[LineStatus, ...]:
        """Tell which of a recipe's lines are at hand.

        Args:
            recipe: A recipe, or its id.
            foods: At hand beside the pantry.
            avoid, diet: What may not be offered as a stand-in, beside the household's.
        Returns:
            A status for each line, in order.
        Example:
            rb.lines("starter:shrimp-pad-thai", foods="shrimp, eggs")
        """
        context, given = self._cook.context(), self._cook.given(recipe)
        matcher, bowl = self._cook.engine.recommender.matcher, context.readers.bowls.read(foods)
        query = matcher.query(bowl.foods, context.at_hand, context.restriction(avoid, diet, bowl))
        return tuple(line_status(context.readers.foods, query, line) for line in given.ingredients)

    def shopping_list(self, recipes: Chosen) -> tuple[Item, ...]:
        """Work out what to buy for some recipes. Nothing is stored.

        Args:
            recipes: Recipes or ids, each alone or paired with a factor.
        Returns:
            What the pantry lacks, by aisle.
        Example:
            rb.shopping_list({"starter:shrimp-pad-thai": 2})
        """
        context = self._cook.context()
        language = context.readers.bundle.table.language
        return shopping_list(context, with_factors(language, recipes, self._cook.given))
