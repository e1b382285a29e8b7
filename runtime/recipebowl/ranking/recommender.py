"""One whole recommendation: from a bowl to its ingredients and recipes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, islice
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import pad
from recipebowl.bundle.model import Floats, log, softmax
from recipebowl.errors import InputError
from recipebowl.foods.bowl import Bowl
from recipebowl.foods.facts import ANIMAL, BIT
from recipebowl.foods.table_file import Row
from recipebowl.index.collection import Collection, Found
from recipebowl.ranking import terms
from recipebowl.ranking.at_hand import AtHand, Query
from recipebowl.ranking.household_term import household_terms
from recipebowl.ranking.ingredients import IngredientRanker, steer
from recipebowl.ranking.matching import Matcher
from recipebowl.ranking.recipes import search, without_near_copies
from recipebowl.ranking.weights import weights_for
from recipebowl.results import Advice, Influence, RecipeMatch, Suggestion

BATCH = 128
"""How many bowls go through the model at once."""
AGREEING_SUGGESTIONS = 3
# A food would suit a recipe if the model finds it this likely there, and no less than usual.
_SUITS_FROM, _SUITS_BESIDE_USUAL = -6.0, -0.3
_UNSWEET = 0.11
_SAVOURY_AISLES = ("meat", "seafood")
_SEAFOOD = ANIMAL & ~BIT["meat"]


class Wishes(NamedTuple):
    """What a recommendation is asked for, beside the bowl."""

    k: int
    novelty: float
    among: NDArray[np.bool_] | None = None
    """The only foods that may be suggested."""


def _is_meat_or_fish(row: Row) -> bool:
    """Stock and gelatin come from animals too, but no dish is built around them."""
    return row.aisle in _SAVOURY_AISLES or bool(row.sure & _SEAFOOD and row.aisle == "canned")


class Recommender:
    """Runs the model once for a bowl, and ranks both lists from its output."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.matcher = Matcher(bundle)

    @cached_property
    def ingredients(self) -> IngredientRanker:
        """Ranks the foods to add."""
        return IngredientRanker(self.bundle)

    @cached_property
    def _meats(self) -> NDArray[np.intp]:
        return np.flatnonzero(list(map(_is_meat_or_fish, self.bundle.table.rows)))

    def _logits(self, bowls: Sequence[Sequence[int]], tags: Sequence[int]) -> Floats:
        model = self.bundle.model
        each = [self.bundle.tags.with_implied(tags)] * len(bowls) if tags else ()
        return model.logits(model.context(pad(bowls), each))

    def probabilities(self, bowls: Sequence[Sequence[int]], tags: Sequence[int]) -> Floats:
        """[B, V]: the model's own view of what each bowl lacks. What it holds is ruled out."""
        if not 0 < len(bowls) <= BATCH:
            found = np.empty((len(bowls), len(self.bundle.table)), np.float32)
            for at in range(0, len(bowls), BATCH):
                found[at : at + BATCH] = self.probabilities(bowls[at : at + BATCH], tags)
            return found
        logits = self._logits(bowls, tags)
        cells = logits.data  # several times faster than the array for single values
        for row, bowl in enumerate(bowls):
            for food in bowl:
                cells[row, food] = -np.inf  # type: ignore[call-overload]
        return softmax(logits)

    def steered(self, bowls: Sequence[Bowl]) -> tuple[Floats, Floats]:
        """Both decoders' outputs for some bowls, with the effect of their tags strengthened."""
        model, count = self.bundle.model, len(bowls)
        tagged = [at for at, bowl in enumerate(bowls) if bowl.tags]
        foods = [bowl.foods for bowl in bowls] + [bowls[at].foods for at in tagged]
        tags = [self.bundle.tags.with_implied(bowl.tags) for bowl in bowls]
        context = model.context(pad(foods), tags)
        logits, vectors = model.logits(context), model.recipe_query(context)
        for untagged, at in enumerate(tagged, count):
            logits[at] = steer(logits[at], logits[untagged])
            vectors[at] = steer(vectors[at], vectors[untagged])
            vectors[at] /= np.linalg.norm(vectors[at])
        return logits[:count], vectors[:count]

    def influences(self, bowl: Bowl, food: int) -> tuple[Influence, ...]:
        """What a food's log-probability loses when each food in turn leaves the bowl."""
        held = [each for each in bowl.foods if each != food]
        bowls = [held, *([each for each in held if each != gone] for gone in held)]
        logits = self._logits(bowls, bowl.tags)
        logits[:, held] = -np.inf
        whole, *parts = log(softmax(logits)[:, food]).tolist()
        found = [
            Influence(self.bundle.table.names[gone], round(whole - part, 4))
            for gone, part in zip(held, parts, strict=True)
        ]
        return tuple(sorted(found, key=lambda influence: -influence.score))

    def advise(
        self,
        bowls: Sequence[Bowl],
        collections: Sequence[Collection],
        at_hand: AtHand,
        wishes: Wishes,
    ) -> tuple[Advice, ...]:
        """Both lists for each bowl, from its collection. Empty if nothing is understood."""
        whole_number(wishes.k, "k")
        if not isinstance(wishes.novelty, Real) or not 0 <= wishes.novelty <= 1:
            message = f"`novelty` is {wishes.novelty!r}. Give 0 (familiar) to 1 (adventurous)."
            raise InputError(message, "novelty")
        outputs = (
            pair
            for start in range(0, len(bowls), BATCH)
            for pair in zip(*self.steered(bowls[start : start + BATCH]), strict=True)
        )
        return tuple(
            self._advice(bowl, collection, at_hand, wishes, *pair)
            for bowl, collection, pair in zip(bowls, collections, outputs, strict=True)
        )

    def _advice(
        self,
        bowl: Bowl,
        collection: Collection,
        at_hand: AtHand,
        wishes: Wishes,
        logits: Floats,
        vector: Floats,
    ) -> Advice:
        table, filters, k = self.bundle.table, collection.filters, wishes.k
        restriction, understood = filters.restriction, bool(bowl.foods or bowl.tags)
        ranked: list[tuple[int, float]] = []
        recipes: tuple[RecipeMatch, ...] = ()
        query = self.matcher.query(bowl.foods, at_hand, restriction)
        if understood:
            wanted = restriction.allows_beside(table, bowl.foods) & ~at_hand.staples
            wanted = wanted if wishes.among is None else wanted & wishes.among
            depth = max(k, AGREEING_SUGGESTIONS)
            ranked = self.ingredients.rank(logits, bowl.foods, wanted, wishes.novelty, depth)
            top = [food for food, _ in ranked[:AGREEING_SUGGESTIONS]]
            recipes = self._recipes(collection, query, self.scoring(bowl, query, vector, top), k)
        return Advice(
            ingredients=tuple(Suggestion(table.names[food], score) for food, score in ranked[:k]),
            recipes=recipes,
            unknown=bowl.unknown,
            foods=tuple(table.names[food] for food in bowl.foods),
            tags=tuple(self.bundle.tags.names[tag] for tag in bowl.tags),
            restrictions=restriction.labels,
            unchecked=collection.unchecked if understood else 0,
            read_as=restriction.read_as,
            max_minutes=filters.max_minutes,
            nutrients=filters.nutrients,
            course=filters.course and filters.course.name,
            unclassified=collection.unclassified if understood else 0,
            unused=tuple(self._unused(collection, query, recipes)),
        )

    def scoring(
        self, bowl: Bowl, query: Query, vector: Floats, suggested: Sequence[int]
    ) -> list[terms.Term]:
        """The one list of terms from which both passes of the search come."""
        bundle, weights = self.bundle, weights_for(len(bowl.foods))
        savoury = any(_is_meat_or_fish(bundle.table.rows[food]) for food in bowl.foods)
        implied = bundle.tags.with_implied(bowl.tags)
        chosen = bool(implied) and not set(bundle.courses.tags()).isdisjoint(implied)
        pairs = zip(query.foods, () if chosen or savoury else query.forms, strict=False)
        unsweet = [form for food, forms in pairs if self._unsweet[food] for form in forms.any]
        return [
            *([terms.Likelihood(bundle, query, weights)] if bowl.foods else []),
            *([terms.Tags(bowl.tags, weights.tag)] if bowl.tags else []),
            *([terms.OutOfPlace(unsweet, bundle.courses, weights)] if unsweet else []),
            terms.Missing(query, self._meats, weights, savoury=savoury),
            terms.Suggested(suggested, weights.suggested),
            terms.Closeness(vector, weights.closeness),
            terms.Everyday(bundle.courses, weights, course_chosen=chosen, savoury=savoury),
        ]

    @cached_property
    def _unsweet(self) -> NDArray[np.bool_]:
        """The foods that the model finds far less likely in any dessert or drink than elsewhere."""
        tags = [(), *((tag,) for tag in self.bundle.courses.tags("sweet"))]
        usual, *sweet = (self.probabilities([()], each)[0] for each in tags)
        return np.asarray(np.max(sweet or [usual], axis=0) < _UNSWEET * usual)

    def _recipes(
        self, collection: Collection, query: Query, scoring: Sequence[terms.Term], k: int
    ) -> tuple[RecipeMatch, ...]:
        ranked = search(collection, [*scoring, *household_terms(query, collection)], k)
        found = list(islice(without_near_copies(self.bundle.table, ranked), k))
        suited = self._suited(found, query, collection)
        return tuple(
            self.matcher.match(each, query, -each.keys[0], foods)
            for each, foods in zip(found, suited, strict=True)
        )

    def _suited(self, found: list[Found], query: Query, collection: Collection) -> list[list[int]]:
        """For each recipe, the bowl's foods that the model would not be surprised to find in it."""
        restriction = collection.filters.restriction
        foods = [food for food in query.foods if restriction.allows[food]]
        # Under a rule such as no meat with milk, a food that is allowed alone may not be here.
        if not (found and foods) or restriction.apart:
            return [[] for _ in found]
        profiles = np.array([each.shelf.index.profiles[each.row] for each in found])
        chances = self.bundle.profile_space.log_probabilities(profiles, foods).T
        least = np.maximum(self.bundle.baseline.take(foods) + _SUITS_BESIDE_USUAL, _SUITS_FROM)
        return [list(compress(foods, row)) for row in (chances >= least).tolist()]

    def _unused(
        self, collection: Collection, query: Query, recipes: Sequence[RecipeMatch]
    ) -> Iterator[str]:
        """The bowl's foods that no recipe on offer uses."""
        shown = {name for recipe in recipes for name in recipe.uses}
        for food, forms in zip(query.foods, query.forms, strict=True):
            if (name := self.bundle.table.names[food]) not in shown and not any(
                shelf.index.postings.any_has(forms.any, rows)
                for shelf, rows in collection.offered()
            ):
                yield name
