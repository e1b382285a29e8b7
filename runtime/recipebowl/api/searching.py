"""The calls that find recipes."""

from recipebowl.api.cook import Calls
from recipebowl.arguments import Texts, entries
from recipebowl.errors import RecipeNotFoundError
from recipebowl.index.collection import Collection
from recipebowl.index.filters import Filters, checked_minutes
from recipebowl.index.words import title_name
from recipebowl.nutrition.limits import Ranges, checked_limits
from recipebowl.ranking.text_search import search_text
from recipebowl.recipe import Recipe
from recipebowl.results import Cookable, Listing, Purchase, Similar, UseUp

_NAMESAKES, _OFFERS = 20, 3


class Searching(Calls):
    """Every search runs over one collection, behind the same filters."""

    def use_up(
        self,
        foods: Texts,
        avoid: Texts | None = (),
        diet: Texts | None = None,
        k: int = 10,
        *,
        max_minutes: float | None = None,
        course: str | None = None,
        nutrients: Ranges | None = None,
    ) -> UseUp:
        """Find the recipes that use as many of some foods as go together.

        Args:
            foods: Names or ingredient lines, which may also hold "#tags" and "no X".
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
            k: The most recipes to give.
            max_minutes: Leave out recipes that take longer, or whose time is not known.
            course: One of `courses`. Leave out recipes of another, or of none that is known.
            nutrients: The least and most in a serving, as {"kcal": (None, 500)}. Leave out recipes
                outside them, or whose figures are not known.
        Returns:
            The recipes, each with what it uses and what is left over.
        Example:
            rb.use_up("spinach, feta, eggs")
        """
        from recipebowl.ranking.use_up import use_up

        context, matcher = self._cook.context(), self._cook.engine.recommender.matcher
        bowl = context.readers.bowls.read(foods)
        collection = context.collection(avoid, diet, max_minutes, course, bowl, nutrients)
        return use_up(matcher, collection, bowl, context.at_hand, k)

    def cookable(
        self,
        max_missing: int = 2,
        k: int = 20,
        foods: Texts = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
        *,
        max_minutes: float | None = None,
        course: str | None = None,
        nutrients: Ranges | None = None,
    ) -> Cookable:
        """Find what can be cooked from the pantry.

        Args:
            max_missing: The most foods that a recipe may lack.
            k: The most recipes to give.
            foods: Further foods at hand.
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
            max_minutes: Leave out recipes that take longer, or whose time is not known.
            course: One of `courses`. Leave out recipes of another, or of none that is known.
            nutrients: The least and most in a serving, as {"kcal": (None, 500)}. Leave out recipes
                outside them, or whose figures are not known.
        Returns:
            Meals first, by fewest missing, and how many recipes there are in all.
        Example:
            rb.cookable(max_missing=1, foods="pasta, garlic, tomatoes")
        """
        from recipebowl.ranking.cookable import cookable

        context, matcher = self._cook.context(), self._cook.engine.recommender.matcher
        bowl = context.readers.bowls.read(foods)
        collection = context.collection(avoid, diet, max_minutes, course, bowl, nutrients)
        query = matcher.pantry_query(bowl.foods, context.at_hand, collection.filters.restriction)
        return cookable(matcher, collection, query, bowl.unknown, max_missing, k)

    def what_to_buy(
        self,
        n: int = 3,
        k: int = 20,
        foods: Texts = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
        *,
        max_minutes: float | None = None,
        course: str | None = None,
        nutrients: Ranges | None = None,
    ) -> Purchase:
        """Find the few foods that together unlock the most meals, and then the most recipes.

        Args:
            n: The most foods to buy, from 1 to 3.
            k: The most recipes to give.
            foods: Further foods at hand.
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
            max_minutes: Leave out recipes that take longer, or whose time is not known.
            course: One of `courses`. Leave out recipes of another, or of none that is known.
            nutrients: The least and most in a serving, as {"kcal": (None, 500)}. Leave out recipes
                outside them, or whose figures are not known.
        Returns:
            The foods, how many recipes they unlock, and the first of those.
        Example:
            rb.what_to_buy(n=2, foods="chicken, rice, onion")
        """
        from recipebowl.ranking.buying import what_to_buy

        context, matcher = self._cook.context(), self._cook.engine.recommender.matcher
        bowl = context.readers.bowls.read(foods)
        collection = context.collection(avoid, diet, max_minutes, course, bowl, nutrients)
        query = matcher.pantry_query(bowl.foods, context.at_hand, collection.filters.restriction)
        return what_to_buy(matcher, collection, query, bowl.unknown, n, k)

    def similar(
        self,
        recipe: Recipe | str,
        k: int = 10,
        avoid: Texts | None = (),
        diet: Texts | None = None,
        *,
        max_minutes: float | None = None,
        course: str | None = None,
        nutrients: Ranges | None = None,
    ) -> tuple[Similar, ...]:
        """Find recipes like one.

        Args:
            recipe: A recipe, or its id.
            k: The most to give.
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
            max_minutes: Leave out recipes that take longer, or whose time is not known.
            course: One of `courses`. Leave out recipes of another, or of none that is known.
            nutrients: The least and most in a serving, as {"kcal": (None, 500)}. Leave out recipes
                outside them, or whose figures are not known.
        Returns:
            Other recipes, the closest first.
        Example:
            rb.similar("starter:shrimp-pad-thai", k=3)
        """
        from recipebowl.ranking.similar import similar

        context = self._cook.context()
        readers = context.readers
        collection = context.collection(avoid, diet, max_minutes, course, nutrients=nutrients)
        return similar(readers.bundle, readers.foods, collection, self._cook.given(recipe), k)

    def search(
        self,
        text: Texts,
        limit: int = 20,
        *,
        max_minutes: float | None = None,
        course: str | None = None,
        nutrients: Ranges | None = None,
    ) -> tuple[Listing, ...]:
        """Find the recipes that have every word, a food under any of its names.

        A cook who asks for a dish by name sees it, so this applies no allergy or diet: `check` what
        is chosen.

        Args:
            text: Words. Nothing in it is syntax.
            limit: The most to give.
            max_minutes: Leave out recipes that take longer, or whose time is not known.
            course: One of `courses`. Leave out recipes of another, or of none that is known.
            nutrients: The least and most in a serving, as {"kcal": (None, 500)}. Leave out recipes
                outside them, or whose figures are not known.
        Returns:
            The best first, and the cook's own before equally good shared ones.
        Example:
            rb.search("aubergine curry")
        """
        context = self._cook.context(words=True)
        readers = context.readers
        chosen = None if course is None else readers.bundle.courses.named(course)
        filters = Filters(
            readers.restriction(), checked_minutes(max_minutes), chosen, checked_limits(nutrients)
        )
        return search_text(Collection(context.shelves, filters), readers.foods.table, text, limit)

    def recipe(self, recipe_id: str) -> Recipe:
        """Look a recipe up.

        Args:
            recipe_id: An id that another call gave.
        Returns:
            The recipe as written. An unknown id raises RecipeNotFoundError.
        Example:
            rb.recipe("starter:shrimp-pad-thai").steps
        """
        return self._cook.given(recipe_id)

    def recipe_named(self, text: str) -> Recipe:
        """Look a recipe up by what a cook would type.

        Args:
            text: An id, or a title that only one recipe has.
        Returns:
            The recipe. If there is none or several, RecipeNotFoundError offers ids.
        Example:
            rb.recipe_named("shrimp pad thai")
        """
        text = " ".join(entries(text, "text"))
        if recipe := self._cook.get(text):
            return recipe
        found, name = self.search(text, _NAMESAKES), title_name(text)
        same = [
            each
            for each in found
            if name in (title_name(each.title), title_name(each.id.removeprefix("starter:")))
        ]
        if len(same) == 1:
            return self.recipe(same[0].id)
        near = same or found[:_OFFERS]
        offers = [f"{each.title} [{each.id}]" for each in near]
        fix = f"Did you mean {' or '.join(offers)}?" if offers else "Find one with `rb search`."
        message = f"No recipe has the id or title {text!r}. {fix}"
        if same:
            message = f"Several recipes are called {text!r}. Give an id: {', '.join(offers)}"
        raise RecipeNotFoundError(message, text, [each.id for each in near])
