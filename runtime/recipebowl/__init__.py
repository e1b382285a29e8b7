"""An offline cooking recommender: ingredients to add, recipes to cook and swaps."""

from recipebowl.api import RecipeBowl
from recipebowl.errors import RecipeBowlError
from recipebowl.recipe import Recipe
from recipebowl.results import Advice, RecipeMatch, Suggestion, Unknown

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "Recipe",
    "RecipeBowl",
    "RecipeBowlError",
    "RecipeMatch",
    "Suggestion",
    "Unknown",
]
