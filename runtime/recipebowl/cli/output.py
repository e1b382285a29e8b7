"""The lines that several commands print."""

import argparse
import sys
from collections.abc import Iterable
from typing import TextIO

from recipebowl import (
    Advice,
    Cookable,
    Dish,
    Listing,
    Meal,
    Purchase,
    Recipe,
    RecipeBowl,
    RecipeMatch,
    Similar,
    UseUp,
)
from recipebowl.cli.console import duration, show, show_json


def report(args: argparse.Namespace, result: object, text: str) -> None:
    """Print a result as JSON, or else one line about it."""
    if args.json:
        show_json(result)
    else:
        show(text)


def show_names(label: str, names: Iterable[str], empty: str = "") -> None:
    """Print a labelled list. Without `empty`, an empty list prints nothing."""
    if text := ", ".join(names) or empty:
        show(f"{label}: {text}")


def show_restrictions(read_as: Iterable[str], file: TextIO | None = None) -> None:
    """Say what is kept off the table, and what each restriction was taken to mean."""
    for sentence in read_as:
        show(f"Filtering for {sentence}", file)


def show_left_out(found: Advice | UseUp | Cookable | Purchase) -> None:
    """Say how many recipes the filters could not decide on, if any."""
    if found.unchecked:
        show(f"Recipes left out because the check could not tell: {found.unchecked:,}")
    if found.unclassified:
        why = "their time, course or nutrition is unknown"
        show(f"Recipes left out because {why}: {found.unclassified:,}")


def heading(recipe: RecipeMatch | Dish | Listing | Similar | Meal) -> str:
    """A recipe's title, time and id."""
    time = f" ({duration(recipe.minutes)})" if recipe.minutes else ""
    return f"{recipe.title}{time}  [{recipe.id}]"


def warn(rb: RecipeBowl, recipe: Recipe) -> None:
    """Say, on standard error, why a chosen recipe is not cleared for the household."""
    for finding in rb.check(recipe).findings:
        show(f"{recipe.title or recipe.id}: {finding.verdict}: {finding.reason}", sys.stderr)


def show_match(recipe: RecipeMatch | Dish) -> None:
    """Print a recipe's title and id, and what it lacks."""
    liked = isinstance(recipe, RecipeMatch) and recipe.favourite
    show(f"  {heading(recipe)}{'  a favourite' * liked}")
    show(
        f"      missing: {', '.join(recipe.missing)}" if recipe.missing else "      nothing missing"
    )
    if isinstance(recipe, RecipeMatch) and recipe.use_soon:
        show(f"      uses what goes soon: {', '.join(recipe.use_soon)}")
    for swap in recipe.swaps:
        show(f"      swap: {swap.use} for {swap.missing}")
    if isinstance(recipe, RecipeMatch) and recipe.could_add:
        show(f"      could add: {', '.join(recipe.could_add)}")
