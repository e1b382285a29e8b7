"""The calls about one recipe, or a few."""

from collections.abc import Mapping

from recipebowl.api.cook import Calls
from recipebowl.arguments import Texts, entries
from recipebowl.errors import InputError
from recipebowl.foods.check import Check, check
from recipebowl.household.items import Chosen, Item
from recipebowl.index.entries import shown_title
from recipebowl.index.parts import PartFinder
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
        self, recipe: Recipe | str, factor: Factor | None = None, *, servings: Factor | None = None
    ) -> Recipe:
        """Multiply the amounts in a recipe's lines, exactly.

        Args:
            recipe: A recipe, or its id.
            factor: A number, or text such as "1 1/2".
            servings: In place of a factor, how many it is to serve.
        Returns:
            The scaled recipe. Nothing is stored.
        Example:
            rb.scale("starter:shrimp-pad-thai", servings=4)
        """
        from recipebowl.lines.factors import factor_for
        from recipebowl.lines.scaling import scale

        readers, given = self._cook.readers(), self._cook.given(recipe)
        if servings is not None and factor is None:
            factor = factor_for(readers.bundle.table.language, given, servings)
        elif factor is None or servings is not None:
            raise InputError("Cannot scale. Give either a factor or the servings.", "factor")
        return scale(readers.parser, given, factor)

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
        from recipebowl.household.shopping import shopping_list, with_factors

        context = self._cook.context()
        language = context.readers.bundle.table.language
        return shopping_list(context, with_factors(language, recipes, self._cook.given))
