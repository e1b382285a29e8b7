"""What a recipe is called."""

from recipebowl.bundle.bundle import Bundle
from recipebowl.ranking.entries import describe
from recipebowl.recipe import Recipe


def shown_title(bundle: Bundle, recipe: Recipe) -> str:
    """The title, or without one the most telling foods, as in recommendations."""
    return recipe.title.strip() or next(describe(bundle, [recipe])).title
