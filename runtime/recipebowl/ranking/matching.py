"""Sets a cook's foods against recipes: what each one uses, lacks and could take."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.restrictions import Restriction
from recipebowl.index.collection import Found
from recipebowl.pairing.stand_ins import STAND_IN_COST, StandIns
from recipebowl.ranking.at_hand import AtHand, Forms, Query
from recipebowl.results import RecipeMatch, Swap


class Matcher:
    """Makes the queries of a bundle's searches, and describes what they find."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.forms = cache(partial(Forms.of, bundle.table))
        self._stand_ins = StandIns(bundle)

    def query(self, foods: Sequence[int], at_hand: AtHand, restriction: Restriction) -> Query:
        """For a bowl. A missing food costs less when something at hand can replace it."""
        costs = at_hand.costs_with(self.bundle.table, foods)
        stand_ins = self._stand_ins.at_hand(foods, at_hand.held, restriction)
        if restriction.apart:  # butter cannot stand in for oil in every kosher dish
            table = self.bundle.table
            stand_ins = {
                f: use for f, use in stand_ins.items() if restriction.keeps_apart(table, f, use)
            }
        costs[np.fromiter(stand_ins, np.intp, len(stand_ins))] *= STAND_IN_COST
        leanings = at_hand.leanings.asking_for(foods)
        return Query(foods, list(map(self.forms, foods)), costs, at_hand.met, stand_ins, leanings)

    def pantry_query(self, foods: Sequence[int], at_hand: AtHand, allowed: Restriction) -> Query:
        """For the pantry together with some more foods. Each missing food costs 1."""
        query, held = self.query(foods, at_hand, allowed), sorted({*foods, *at_hand.pantry})
        forms = list(map(self.forms, held))
        return replace(query, foods=held, forms=forms, costs=np.ceil(query.costs))

    def match(
        self, found: Found, query: Query, score: float, suited: Sequence[int] = ()
    ) -> RecipeMatch:
        """What to tell the cook about a recipe. `suited` are the foods that would go well in it."""
        index, names = found.shelf.index, self.bundle.table.names
        recipe_id, title, unmatched, needs = found.card
        costs = query.costs.data  # several times faster than the array for single values
        unmet = [need for need in needs if costs[need[0]] and all(map(costs.__getitem__, need))]
        swaps: dict[str, Swap] = {}
        for need in unmet:
            for food in need:
                if food in query.stand_ins:
                    name = names[need[0]]
                    swaps.setdefault(name, Swap(name, names[query.stand_ins[food]]))
        called_for = set().union(*needs)
        pairs = zip(query.foods, query.forms, strict=True)
        used = [food for food, forms in pairs if not called_for.isdisjoint(forms.any)]
        soon = [each.food for each in query.leanings.soon if not called_for.isdisjoint(each.forms)]
        return RecipeMatch(
            recipe_id,
            title,
            tuple(dict.fromkeys([names[need[0]] for need in unmet] + unmatched)),
            round(score, 3),
            tuple([names[food] for food in used]),
            tuple(swaps.values()),
            index.time(found.row),
            tuple([names[food] for food in suited if food not in used]),
            tuple([names[food] for food in soon]),
            query.leanings.is_favourite(recipe_id, found.row in found.shelf.favourites),
        )
