"""The calls that answer a bowl."""

from collections.abc import Iterable

import numpy as np

from recipebowl.api.cook import Calls
from recipebowl.arguments import Texts, entries
from recipebowl.bundle.model import Floats
from recipebowl.errors import InputError
from recipebowl.nutrition.limits import Ranges
from recipebowl.pairing.associations import Associations, associations
from recipebowl.pairing.harmony import Harmony, harmony
from recipebowl.pairing.substitutes import Substitute
from recipebowl.pairing.swaps import without_swaps
from recipebowl.ranking.ingredients import DEFAULT_NOVELTY
from recipebowl.ranking.recommender import Wishes
from recipebowl.results import Advice, Influence


class Suggesting(Calls):
    """Ingredients to add, recipes to cook, and what goes with what."""

    def recommend(
        self,
        foods: Texts,
        tags: Texts | None = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
        k: int = 10,
        novelty: float = DEFAULT_NOVELTY,
        *,
        max_minutes: float | None = None,
        course: str | None = None,
        nutrients: Ranges | None = None,
        among: Texts | None = None,
    ) -> Advice:
        """Suggest ingredients to add and recipes to cook.

        Args:
            foods: Names or ingredient lines, which may also hold "#tags" and "no X".
            tags: Cuisines, courses and methods, from `tags`. A diet or a time also filters.
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
            k: The most results in each list.
            novelty: From 0, familiar, to 1, adventurous.
            max_minutes: Leave out recipes that take longer, or whose time is not known.
            course: One of `courses`. Leave out recipes of another, or of none that is known.
            nutrients: The least and most in a serving, as {"kcal": (None, 500)}. Leave out recipes
                outside them, or whose figures are not known.
            among: Suggest only these foods, as from a shop's range. Unknown names are passed over.
        Returns:
            Both lists, and how the bowl and the filters were understood.
        Example:
            rb.recommend("chicken, lemon", avoid="peanuts", max_minutes=30)
        """
        return self.recommend_many(
            [foods],
            tags,
            avoid,
            diet,
            k,
            novelty,
            max_minutes=max_minutes,
            course=course,
            nutrients=nutrients,
            among=among,
        )[0]

    def recommend_many(
        self,
        bowls: Iterable[Texts],
        tags: Texts | None = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
        k: int = 10,
        novelty: float = DEFAULT_NOVELTY,
        *,
        max_minutes: float | None = None,
        course: str | None = None,
        nutrients: Ranges | None = None,
        among: Texts | None = None,
    ) -> tuple[Advice, ...]:
        """Answer many bowls under the same settings, with the model run in batches.

        Args:
            bowls: The foods of each.
            tags, avoid, diet, k, novelty: As for `recommend`.
            max_minutes, course, nutrients, among: The same.
        Returns:
            The advice for each bowl, in order.
        Example:
            rb.recommend_many([["rice", "eggs"], ["tofu"]], diet="vegetarian")
        """
        cook = self._cook
        context = cook.context()
        tags, avoid, diet = entries(tags, "tags"), entries(avoid, "avoid"), entries(diet, "diet")
        read = [context.readers.bowls.read(foods, tags) for foods in _many(bowls)]
        collections = [
            context.collection(avoid, diet, max_minutes, course, bowl, nutrients) for bowl in read
        ]
        wishes = Wishes(k, novelty, None if among is None else context.readers.bowls.range(among))
        return cook.engine.recommender.advise(read, collections, context.at_hand, wishes)

    def predict(self, foods: Texts, tags: Texts | None = ()) -> Floats:
        """Give the model's own view of what a bowl lacks, with no ranking and no filter.

        Args:
            foods: Names or ingredient lines. One that is not understood is an error here.
            tags: Cuisines, courses and methods.
        Returns:
            A probability for each of `foods`.
        Example:
            rb.predict(["tuna", "nori"]).argmax()
        """
        return np.asarray(self.predict_many([foods], tags)[0])

    def predict_many(self, bowls: Iterable[Texts], tags: Texts | None = ()) -> Floats:
        """Run `predict` for many bowls with the same tags.

        Args:
            bowls: The foods of each.
            tags: Cuisines, courses and methods.
        Returns:
            One row a bowl.
        Example:
            rb.predict_many([["rice", "eggs"], ["tofu"]]).shape
        """
        cook = self._cook
        read = cook.readers().bowls.read
        foods = [read(bowl).whole().foods for bowl in _many(bowls)]
        tag_ids = () if isinstance(tags, tuple) and not tags else read((), tags).whole().tags
        return cook.engine.recommender.probabilities(foods, tag_ids)

    def explain(
        self, foods: Texts, suggestion: str, tags: Texts | None = ()
    ) -> tuple[Influence, ...]:
        """Tell how much each food in a bowl speaks for a suggestion.

        Args:
            foods: The bowl.
            suggestion: One food.
            tags: The bowl's tags.
        Returns:
            The bowl's foods, strongest first.
        Example:
            rb.explain(["nori", "lettuce"], "sushi rice")
        """
        bowls, recommender = self._cook.readers().bowls, self._cook.engine.recommender
        return recommender.influences(bowls.read(foods, tags), bowls.one_food(suggestion))

    def harmony(self, foods: Texts) -> Harmony:
        """Score how well foods go together.

        Args:
            foods: Names or ingredient lines.
        Returns:
            The score, the largest subset that goes together, and the best and worst pairs.
        Example:
            rb.harmony("beef, shrimp, egg")
        """
        readers = self._cook.readers()
        bowl = readers.bowls.read(foods)
        return harmony(readers.bundle, bowl.foods, bowl.unknown)

    def associations(self, food: str) -> Associations:
        """Tell what is done to a food, and which foods stand in the same place.

        Args:
            food: One food.
        Returns:
            Its activities and the foods like it, strongest first.
        Example:
            rb.associations("onion")
        """
        readers = self._cook.readers()
        return associations(readers.bundle, readers.bowls.one_food(food))

    def substitutes(
        self,
        food: str,
        context: Texts | None = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
        k: int = 10,
    ) -> tuple[Substitute, ...]:
        """Find stand-ins for a food.

        Args:
            food: One food.
            context: The dish's other foods.
            avoid: Allergens, foods and families to keep off the table, beside the household's.
            diet: Diets to follow, beside the household's.
            k: The most to give.
        Returns:
            The best first, each with how well it fits and how to use it.
        Example:
            rb.substitutes("soy sauce", avoid="gluten")
        """
        now = self._cook.context()
        dish = now.readers.bowls.read(context).whole()
        wanted, restriction = now.readers.bowls.one_food(food), now.restriction(avoid, diet, dish)
        return self._cook.engine.substituter.rank(wanted, dish.foods, restriction, k)

    def instead_of(self, food: str) -> str:
        """Tell what to do about a food that nothing can stand in for.

        Args:
            food: One food.
        Returns:
            A sentence of advice, or "" for a food that is not marked as having no swap.
        Example:
            rb.instead_of("yeast")
        """
        readers = self._cook.readers()
        return without_swaps(readers.bundle.table).get(readers.bowls.one_food(food), "")


def _many(bowls: Iterable[Texts]) -> Iterable[Texts]:
    if isinstance(bowls, str) or not hasattr(bowls, "__iter__"):
        kind = type(bowls).__name__
        raise InputError(f"`bowls` is a {kind}. Pass a list of lists of foods.", "bowls")
    return bowls
