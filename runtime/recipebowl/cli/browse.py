"""`rb list`, `rb search`, `rb show` and `rb similar`."""

import argparse
import sys
from collections.abc import Sequence

from recipebowl import InputError, Listing, Similar
from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import (
    RECIPE_HELP,
    Commands,
    add_command,
    add_count,
    add_filters,
    add_restrictions,
    filters,
    open_bowl,
)
from recipebowl.cli.output import heading, show_restrictions, warn
from recipebowl.cli.saving import add_save, save
from recipebowl.cli.taste import show_note

_EMPTY = "You have no recipes of your own yet. Add some with: rb add PATH"


def register(commands: Commands) -> None:
    """Add the commands."""
    parser = add_command(commands, "list", "list your recipes", _list)
    add_count(parser, 50)
    parser.add_argument("--offset", type=int, default=0, metavar="N", help="recipes to pass over")

    parser = add_command(commands, "search", "search your recipes and the starter ones", _search)
    parser.add_argument("words", nargs="+", metavar="WORD")
    add_filters(parser)
    add_count(parser, 20)

    parser = add_command(commands, "show", "print a recipe", _show)
    add_save(parser)
    parser.add_argument("recipe", nargs="+", metavar="RECIPE", help=RECIPE_HELP)

    parser = add_command(commands, "similar", "find recipes like one", _similar)
    parser.add_argument("recipe", nargs="+", metavar="RECIPE", help=RECIPE_HELP)
    add_restrictions(parser)
    add_filters(parser)
    add_count(parser, 10)


def _show_recipes(args: argparse.Namespace, found: Sequence[Listing | Similar], none: str) -> None:
    if args.json:
        show_json(found)
        return
    for recipe in found:
        show(heading(recipe))
    if not found:
        show(none)


def _list(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    found, count = cookbook.list(args.k, args.offset), len(cookbook)
    _show_recipes(args, found, f"Recipes in your cookbook: {count:,}" if count else _EMPTY)
    if found and not args.json and (end := args.offset + len(found)) < count:
        show(f"{count - end:,} more. Go on with --offset {end}.", sys.stderr)


def _search(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    found = rb.search(" ".join(args.words), args.k, **filters(args))
    off = "" if rb.cookbook.starter else " The starter recipes are off."
    _show_recipes(args, found, f"No recipe has all of these words.{off}")


def _similar(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    found = rb.similar(
        rb.recipe_named(" ".join(args.recipe)), args.k, args.avoid, args.diet, **filters(args)
    )
    show_restrictions(rb.restrictions(args.avoid, args.diet).read_as, sys.stderr)
    _show_recipes(args, found, "No other recipe fits.")


def _show(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    recipe = rb.recipe_named(" ".join(args.recipe))
    try:
        warn(rb, recipe)
    except InputError as error:  # the recipe is still worth seeing
        show(f"Not checked: {error}", sys.stderr)
    if args.save:
        save(args, rb.recipe_page(rb.scale(recipe)))
    if args.json:
        show_json(recipe)
        return
    show(f"{rb.title(recipe)}  [{recipe.id}]")
    if rb.usual_factor(recipe) != 1:
        show(f"Scaled for your household. As written it serves {recipe.servings:g}.")
    is_favourite, recipe = rb.taste.is_favourite(recipe), rb.scale(recipe)
    counts = {"Serves": recipe.servings, "Minutes": recipe.minutes, "Calories": recipe.calories}
    counts |= {"Prep minutes": recipe.prep_minutes, "Cook minutes": recipe.cook_minutes}
    counts["Rating"] = recipe.rating
    facts = {label: f"{value:g}" for label, value in counts.items() if value is not None}
    facts |= {"Makes": recipe.makes, "Favourite": "yes" * is_favourite}
    if (nutrition := rb.nutrition(recipe)).lines:
        facts["Nutrition (estimate)"] = str(nutrition)
    facts |= {"Tags": ", ".join(recipe.tags), "By": recipe.origin, "URL": recipe.url}
    for label, value in (facts | {"Source": recipe.source}).items():
        if value:
            show(f"{label}: {value}")
    for part, lines in (
        ("Ingredients", recipe.ingredients),
        ("Steps", [label + step for label, step in recipe.numbered_steps()]),
        ("Notes", recipe.notes.splitlines()),
    ):
        if lines:
            show()
            show(part)
        for line in lines:
            show(f"  {line}")
    show_note(rb, recipe.id)
