"""Recipes with their publisher's figures for a serving, and which of them are held out."""

import zlib
from pathlib import Path
from typing import NamedTuple

from recipebowl.recipe import Recipe
from recipebowl_trainer.sources import recipes_in
from recipebowl_trainer.weights.usda import read_csv

COMPARED = {"kcal": "kcal", "protein": "protein_g", "fat": "fat_g"}
COMPARED |= {"carbohydrate": "carbohydrate_g", "sodium": "sodium_mg"}
"""The nutrients that the publisher gives, each with its column."""


class Published(NamedTuple):
    """A recipe, and what a serving holds of each of `COMPARED`. One that is not given is NaN."""

    recipe: Recipe
    serving: tuple[float, ...]


def is_held_out(recipe_id: str) -> bool:
    """One recipe in five is kept for measuring, and never fitted on."""
    return zlib.crc32(recipe_id.encode()) % 5 == 0


def read_published(data: Path) -> list[Published]:
    """Every Allrecipes recipe that has calories and servings."""
    rows = read_csv(data / "nutrition" / "allrecipes-per-serving.csv.xz")
    given = {row["id"]: tuple(float(row[c] or "nan") for c in COMPARED.values()) for row in rows}
    return [
        Published(recipe, given[recipe.id])
        for recipe in recipes_in([str(data / "recipes" / "allrecipes.jsonl.xz")])
        if recipe.calories and recipe.servings and recipe.id in given
    ]
