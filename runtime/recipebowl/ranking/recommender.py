"""One whole recommendation: from a bowl to its ingredients and recipes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import pad
from recipebowl.bundle.model import Floats, log, softmax
from recipebowl.errors import InputError
from recipebowl.foods.bowl import Bowl, entries
from recipebowl.foods.restrictions import Restriction, diet_named
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.stand_ins import STAND_IN_COST, StandIns
from recipebowl.ranking.ingredients import IngredientRanker
from recipebowl.ranking.recipes import AGREEING_SUGGESTIONS, Query, RecipeRanker
from recipebowl.ranking.shelf import Shelf
from recipebowl.results import Advice, Influence, Suggestion

BATCH = 128
"""How many bowls go through the model at once."""
# Most recipes carry few of the tags that would fit them, so the model alone heeds a tag less than
# a cook means it. What the tags change in its outputs is therefore counted this much again.
_STEERING = 1.0


@dataclass(frozen=True, slots=True)
class Kitchen:
    """What is at hand besides the bowl. Staples are also never suggested."""

    staples: NDArray[np.bool_]
    pantry: tuple[int, ...]
    costs: Floats
    """For each food, and then for "nothing": 0 if it is at hand, and 1 if it is missing."""

    @classmethod
    def of(
        cls, table: FoodTable, staples: Iterable[int] | None = None, pantry: Iterable[int] = ()
    ) -> Self:
        """A kitchen with these staples (by default the table's) and foods in the pantry."""
        stocked: list[int] = (
            np.flatnonzero(table.staples).tolist() if staples is None else [*staples]
        )
        met = sorted({each for food in (*stocked, *pantry) for each in table.satisfies(food)})
        costs = np.ones(len(table) + 1, np.float32)
        costs[[*met, -1]] = 0
        beyond = tuple(food for food in met if not (table.staples[food] or table.groups[food]))
        return cls(np.isin(np.arange(len(table)), stocked), beyond, costs)


class Recommender:
    """Runs the model once for a bowl, and ranks both lists from its output."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.ingredients = IngredientRanker(bundle)
        self.recipes = RecipeRanker(bundle)
        self.stand_ins = StandIns(bundle)
        self._restriction = lru_cache(maxsize=64)(
            lambda avoid, diet: Restriction.of(bundle.reader, avoid, diet)
        )

    def restriction(
        self,
        avoid: str | Iterable[str] | None,
        diet: str | Iterable[str] | None,
        bowl: Bowl | None = None,
    ) -> Restriction:
        """What to keep off the table, with what the bowl's tags promise, such as "vegan"."""
        avoided, diets = entries(avoid, "avoid"), entries(diet, "diet")
        if bowl:
            tags = self.bundle.tags
            for tag in bowl.tags:
                avoided += tags.rows[tag].avoid
                diets += tags.rows[tag].diet
            for text in (item.text for item in bowl.unknown if item.kind == "tag"):
                diets += [text] if diet_named(self.bundle.table, text) else []
        return self._restriction(tuple(avoided), tuple(diets))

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
            logits[at] += _STEERING * (logits[at] - logits[untagged])
            vectors[at] += _STEERING * (vectors[at] - vectors[untagged])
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

    def query(
        self,
        bowl: Bowl,
        restriction: Restriction,
        kitchen: Kitchen,
        vector: Floats,
        suggested: list[int],
    ) -> Query:
        """The recipe search's view of a bowl."""
        table = self.bundle.table
        costs = kitchen.costs.copy()
        costs[[met for food in bowl.foods for met in table.satisfies(food)]] = 0
        terms = [self.recipes.term(food) for food in bowl.foods]
        pantry = kitchen.pantry
        stand_ins = self.stand_ins.at_hand(bowl.foods, pantry, restriction)
        costs[np.fromiter(stand_ins, np.intp, len(stand_ins))] *= STAND_IN_COST
        return Query(
            bowl.foods, terms, suggested, bowl.tags, costs, pantry, vector, restriction, stand_ins
        )

    def advise(
        self,
        bowls: Sequence[Bowl],
        restrictions: Sequence[Restriction],
        kitchen: Kitchen,
        shelves: Sequence[Shelf],
        k: int,
        novelty: float,
    ) -> tuple[Advice, ...]:
        """Both lists for each bowl. They are empty when nothing in it was understood."""
        whole_number(k, "k")
        if not isinstance(novelty, Real) or not 0 <= novelty <= 1:
            raise InputError(f"`novelty` is {novelty!r}. Give 0 (familiar) to 1 (adventurous).")
        outputs = (
            pair
            for start in range(0, len(bowls), BATCH)
            for pair in zip(*self.steered(bowls[start : start + BATCH]), strict=True)
        )
        return tuple(
            self._advice(bowl, restriction, kitchen, shelves, k, novelty, *pair)
            for bowl, restriction, pair in zip(bowls, restrictions, outputs, strict=True)
        )

    def _advice(
        self,
        bowl: Bowl,
        restriction: Restriction,
        kitchen: Kitchen,
        shelves: Sequence[Shelf],
        k: int,
        novelty: float,
        logits: Floats,
        vector: Floats,
    ) -> Advice:
        if not (bowl.foods or bowl.tags):
            return Advice((), (), bowl.unknown, restrictions=restriction.labels)
        names = self.bundle.table.names
        ranked = self.ingredients.rank(
            logits,
            bowl.foods,
            restriction.allows & ~kitchen.staples,
            novelty,
            max(k, AGREEING_SUGGESTIONS),
        )
        top = [food for food, _ in ranked[:AGREEING_SUGGESTIONS]]
        query = self.query(bowl, restriction, kitchen, vector, top)
        return Advice(
            tuple(Suggestion(names[food], score) for food, score in ranked[:k]),
            self.recipes.search(shelves, query, k),
            bowl.unknown,
            tuple(names[food] for food in bowl.foods),
            tuple(self.bundle.tags.names[tag] for tag in bowl.tags),
            restriction.labels,
            sum(shelf.offered(restriction)[1] for shelf in shelves),
        )
