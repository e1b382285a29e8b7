"""The lines that several commands print."""

import argparse
import sys
from collections.abc import Iterable

from recipebowl import Recipe, RecipeBowl
from recipebowl.cli.console import show, show_json
from recipebowl.results import RecipeMatch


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


def show_unchecked(count: int) -> None:
    """Say how many recipes the check could not clear, if any."""
    if count:
        show(f"Recipes left out because the check could not tell: {count:,}")


def warn(rb: RecipeBowl, recipe: Recipe) -> None:
    """Say, on standard error, why a chosen recipe is not cleared for the household."""
    for finding in rb.check(recipe).findings:
        show(f"{recipe.title or recipe.id}: {finding.verdict}: {finding.reason}", sys.stderr)


def show_match(recipe: RecipeMatch) -> None:
    """Print a recipe's title and id, and what it lacks."""
    show(f"  {recipe.title}  [{recipe.id}]")
    show(
        f"      missing: {', '.join(recipe.missing)}" if recipe.missing else "      nothing missing"
    )
    for swap in recipe.swaps:
        show(f"      swap: {swap.use} for {swap.missing}")
