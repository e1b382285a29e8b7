"""`rb adapt`: add a food to a recipe, replace one, or fit the recipe to a diet."""

import argparse
import os
from itertools import groupby, islice

from recipebowl import Adaptation, InputError, Recipe, RecipeBowl
from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import Commands, add_command, add_restrictions, open_bowl
from recipebowl.cli.output import show_restrictions

_HEADINGS = {"title": "Title", "line": "Ingredients", "step": "Steps", "notes": "Notes"}


def register(commands: Commands) -> None:
    """Add the command."""
    parser = add_command(commands, "adapt", "add or replace a food, or fit a diet", _run)
    parser.add_argument("recipe", metavar="RECIPE", help="an id, a title or a recipe's file")
    parser.add_argument("--add", action="append", default=[], metavar="FOOD", help="a food to add")
    parser.add_argument(
        "--replace", action="append", default=[], metavar="OLD=NEW", help="such as pork=beef"
    )
    add_restrictions(parser)
    parser.add_argument("--full", action="store_true", help="print the new recipe as Markdown")


def _run(args: argparse.Namespace) -> None:
    from recipebowl.formats import to_markdown

    replacements = {}
    for pair in args.replace:
        old, _, new = map(str.strip, pair.partition("="))
        if not old or not new:
            raise InputError(f"Cannot read --replace {pair!r}. Write OLD=NEW, such as pork=beef.")
        replacements[old] = new
    rb = open_bowl(args)
    result = rb.adapt(_recipe(rb, args.recipe), args.add, replacements, args.avoid, args.diet)
    if args.json:
        show_json(result)
    elif args.full:
        for line in to_markdown(result.recipe).splitlines():
            show(line)
    else:
        _show_changes(result)


def _show_changes(result: Adaptation) -> None:
    show_restrictions(result.read_as)
    if not result.changes:
        hint = "" if result.restrictions else " Give --add, --replace, --avoid or --diet."
        show(f"Nothing to change.{hint}")
        return
    for part, changes in groupby(result.changes, key=lambda change: change.part):
        show(_HEADINGS[part])
        for change in changes:
            for sign, text in (("-", change.before), ("+", change.after)):
                if text:
                    show(f"{sign} {text}")
    for note in result.notes:
        show(f"Note: {note}")
    if gain := result.nutrition_change:
        of = "a serving" if result.recipe.servings else "in all"
        show(f"Nutrition, {of} (estimate): {gain.as_change()}")
    show(f"Harmony: {result.mpmi_before:+.2f} before, {result.mpmi_after:+.2f} after")


def _recipe(rb: RecipeBowl, given: str) -> Recipe:
    from recipebowl.formats import Skipped, read_recipes

    if not os.path.isfile(given):  # noqa: PTH113 - Path.is_file raises for a long title
        try:
            return rb.recipe_named(given)
        except InputError as error:
            raise InputError(f"There is no file {given!r}. {error}") from error
    found = list(islice(read_recipes([given]), 2))
    if len(found) != 1:
        many = "several recipes. Import it with `rb add`, and give one's id"
        raise InputError(f"{given} holds {many if found else 'no recipe. Name a recipe file'}.")
    if isinstance(found[0], Skipped):
        raise InputError(f"{given} was not read: {found[0].reason}")
    return found[0]
