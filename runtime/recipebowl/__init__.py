"""An offline cooking recommender: ingredients to add, recipes to cook and swaps.

Every type that a public call takes, returns or raises can be imported from here.
"""

from recipebowl.api.recipe_bowl import RecipeBowl
from recipebowl.arguments import user_path
from recipebowl.bundle.bundle import Bundle
from recipebowl.cookbook import default_path
from recipebowl.cookbook.backups import export_cookbook
from recipebowl.cookbook.book import Cookbook
from recipebowl.cookbook.results import (
    AddReport,
    NoRecipesError,
    PartialExportError,
    ReadLine,
    Restored,
    Revised,
    TypedRecipe,
    Undone,
    Unrecognised,
)
from recipebowl.errors import (
    AdaptError,
    BundleError,
    ClosedError,
    CookbookError,
    FormatError,
    InputError,
    MissingExtraError,
    PlanError,
    RecipeBowlError,
    RecipeNotFoundError,
    RestrictionError,
    UnknownNameError,
)
from recipebowl.foods.bowl import Bowl
from recipebowl.foods.check import Check, Finding
from recipebowl.foods.table import Food
from recipebowl.formats import Remark, Skipped
from recipebowl.household.items import Item, Planned
from recipebowl.household.pantry import Pantry
from recipebowl.household.plan.meals import Meal, Plan
from recipebowl.household.plan.week import Week
from recipebowl.household.profile import Household, Profile
from recipebowl.household.shopping import Shopping
from recipebowl.household.stock import PantryItem
from recipebowl.household.taste import Cooked, Dislikes, Taste
from recipebowl.index.memory import MemoryRecipes
from recipebowl.json_form import to_json
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.results import Amount, ParsedLine
from recipebowl.nutrients import LineNutrition, NutrientLimit, Nutrients, Nutrition
from recipebowl.pairing.associations import Association, Associations
from recipebowl.pairing.harmony import HARMONY_VERDICTS, Harmony, Pair
from recipebowl.pairing.substitutes import Substitute
from recipebowl.paper.document import Document
from recipebowl.ranking.ingredients import DEFAULT_NOVELTY
from recipebowl.recipe import Recipe
from recipebowl.results import (
    Adaptation,
    Advice,
    BowlItem,
    Change,
    Cookable,
    Dish,
    Influence,
    LineStatus,
    Listing,
    Purchase,
    RecipeMatch,
    Regrouped,
    Restrictions,
    Similar,
    Suggestion,
    Swap,
    Unknown,
    UseUp,
)
from recipebowl.steps.results import Method, Step, StepIngredient, StepTimer
from recipebowl.text.spans import Span

__version__ = "0.2.0"

__all__ = [
    "DEFAULT_NOVELTY",
    "HARMONY_VERDICTS",
    "AdaptError",
    "Adaptation",
    "AddReport",
    "Advice",
    "Amount",
    "Association",
    "Associations",
    "Bowl",
    "BowlItem",
    "Bundle",
    "BundleError",
    "Change",
    "Check",
    "ClosedError",
    "Cookable",
    "Cookbook",
    "CookbookError",
    "Cooked",
    "Dish",
    "Dislikes",
    "Document",
    "Finding",
    "Food",
    "FormatError",
    "Harmony",
    "Household",
    "Influence",
    "InputError",
    "Item",
    "LineNutrition",
    "LineStatus",
    "Listing",
    "Meal",
    "MemoryRecipes",
    "Method",
    "MissingExtraError",
    "NoRecipesError",
    "NutrientLimit",
    "Nutrients",
    "Nutrition",
    "Pair",
    "Pantry",
    "PantryItem",
    "ParsedLine",
    "PartialExportError",
    "Plan",
    "PlanError",
    "Planned",
    "Profile",
    "Purchase",
    "Quantity",
    "ReadLine",
    "Recipe",
    "RecipeBowl",
    "RecipeBowlError",
    "RecipeMatch",
    "RecipeNotFoundError",
    "Regrouped",
    "Remark",
    "Restored",
    "RestrictionError",
    "Restrictions",
    "Revised",
    "Shopping",
    "Similar",
    "Skipped",
    "Span",
    "Step",
    "StepIngredient",
    "StepTimer",
    "Substitute",
    "Suggestion",
    "Swap",
    "Taste",
    "TypedRecipe",
    "Undone",
    "Unknown",
    "UnknownNameError",
    "Unrecognised",
    "UseUp",
    "Week",
    "default_path",
    "export_cookbook",
    "to_json",
    "user_path",
]
