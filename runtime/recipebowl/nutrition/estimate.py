"""Adding up a recipe's lines."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from recipebowl.lines.parser import LineParser
from recipebowl.lines.weighing import Scales, get_scales
from recipebowl.nutrients import LineNutrition, Nutrients, Nutrition
from recipebowl.nutrition.losses import PURE_FAT, with_losses
from recipebowl.nutrition.uses import Use, says, uses_in
from recipebowl.recipe import Recipe

_REMEMBERED_LINES = 1 << 17
_SLIGHT_KCAL = 45  # in 100 g: herbs, vinegar, stock and water
_A_SPOONFUL_ML = 30


class Estimator:
    """Estimates recipes. It remembers their lines, so keep one for a batch and no longer."""

    def __init__(self, parser: LineParser, scales: Scales | None = None) -> None:
        self._parser, self._table = parser, parser.reader.table
        self._scales = scales or get_scales(self._table)
        self._parse = lru_cache(_REMEMBERED_LINES)(parser.parse)

    def uses(self, recipe: Recipe) -> list[Use]:
        """Each amount of food in a recipe, with how much of it is eaten."""
        uses = list(uses_in(self._parser, self._parse, self._scales, recipe.ingredients))
        return with_losses(self._parser.reader, uses, recipe.steps)

    def estimate(self, recipe: Recipe) -> Nutrition:
        """What a recipe holds in all and in a serving."""
        by_line = [list(uses) for _, uses in groupby(self.uses(recipe), lambda use: use.at)]
        counted = [uses for uses in by_line if any(use.grams is not None for use in uses)]
        left = [uses for uses in by_line if all(use.grams is None for use in uses)]
        sums = [Nutrients.sum(use.nutrients for use in uses) for uses in counted]
        total = Nutrients.sum(sums)
        main = tuple(uses[0].line for uses in left if any(map(self._is_main, uses)))
        return Nutrition(
            total=total,
            per_serving=total.times(1 / recipe.servings) if recipe.servings else None,
            servings=recipe.servings or None,
            lines=tuple(
                self._line(uses, held, total) for uses, held in zip(counted, sums, strict=True)
            ),
            uncounted=tuple(uses[0].line for uses in left),
            main_uncounted=main,
            lower_bound=bool(main) or not counted,
        )

    def _line(self, uses: Sequence[Use], held: Nutrients, total: Nutrients) -> LineNutrition:
        names = (self._table.names[use.food] for use in uses if use.food is not None)
        return LineNutrition(
            uses[0].line,
            foods=tuple(dict.fromkeys(names)),
            grams=sum((use.grams or 0) * use.share for use in uses),
            nutrients=held,
            share=held.kcal / total.kcal if total.kcal else 0.0,
            note=next((use.note for use in uses if use.note), ""),
        )

    def _is_main(self, use: Use) -> bool:
        """Whether something that could not be counted is more than a seasoning or a garnish.

        Oil or a sauce with no amount is taken to be a little.
        """
        if says(self._table.language.code, "an extra", use.line):
            return False
        if use.food is not None and use.weight:
            aisle, held = self._table.rows[use.food].aisle, use.per_100_g
            seasoning = aisle == "spices" or "sprig" in use.weight.row.figures
            slight = held.kcal < _SLIGHT_KCAL or held.fat >= PURE_FAT or aisle == "condiments"
            return not (seasoning or (slight and use.amount is None))
        amount = use.amount and use.amount.to("ml")
        return not (amount and amount.most <= _A_SPOONFUL_ML)
