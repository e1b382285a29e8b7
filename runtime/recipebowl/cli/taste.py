"""`rb favourite`, `rb less`, `rb note` and `rb cooked`."""

import argparse
import shlex

from recipebowl import InputError, Recipe, RecipeBowl
from recipebowl.cli.console import show, show_json
from recipebowl.cli.naming import foods_named
from recipebowl.cli.options import RECIPE_HELP, Commands, add_command, add_count, open_bowl
from recipebowl.cli.output import heading, show_names


def register(commands: Commands) -> None:
    """Add the commands."""
    favourite = add_command(commands, "favourite", "show or mark favourite recipes", _favourite)
    favourite.add_argument("recipe", nargs="*", metavar="RECIPE", help=RECIPE_HELP)

    less = add_command(commands, "less", "ask for less of a food or a recipe", _less)
    less.add_argument("foods", nargs="*", metavar="FOOD", help="for an allergy, use rb profile")
    less.add_argument("--recipe", metavar="RECIPE", help=RECIPE_HELP)

    note = add_command(commands, "note", "show or set your note on a recipe", _note)
    note.add_argument("recipe", metavar="RECIPE", help=RECIPE_HELP)
    note.add_argument("text", nargs="*", metavar="TEXT", help="not checked for allergens")

    cooked = add_command(commands, "cooked", "show or record what was cooked", _cooked)
    cooked.add_argument("recipe", nargs="*", metavar="RECIPE", help=RECIPE_HELP)
    cooked.add_argument("--on", metavar="DAY", help="such as yesterday (default: today)")
    add_count(cooked, 20)
    for parser in (favourite, less, note, cooked):
        parser.add_argument("--remove", action="store_true", help="take it back")


def show_note(rb: RecipeBowl, recipe_id: str) -> None:
    """Print the household's note, if there is one, plainly apart from the recipe."""
    if note := rb.taste.note(recipe_id):
        show()
        show("Your note (not part of the recipe, and not checked for allergens):")
        for line in note.splitlines():
            show(f"  {line}")


def _require_nothing(options: object, what: str) -> None:
    if options:
        raise InputError(f"Nothing was changed. Name the {what}.")


def _favourite(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    if args.recipe:
        rb.taste.favourite(rb.recipe_named(" ".join(args.recipe)), on=not args.remove)
    else:
        _require_nothing(args.remove, "recipe")
    favourites = rb.taste.favourites
    if args.json:
        show_json(favourites)
        return
    show("Favourites:" if favourites else "No favourites. Mark one with: rb favourite RECIPE")
    for each in favourites:
        show(f"  {heading(each)}")


def _less(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    recipe = args.recipe and rb.recipe_named(args.recipe)
    if args.foods:
        rb.taste.less_of(foods_named(rb, args.foods), on=not args.remove)
    if recipe:
        rb.taste.less_of(recipe=recipe, on=not args.remove)
    _require_nothing(args.remove and not (args.foods or recipe), "food or the recipe")
    dislikes = rb.taste.dislikes
    if args.json:
        show_json(dislikes)
        return
    show_names("Less of", dislikes.foods, "no food")
    for each in dislikes.recipes:
        show(f"  {heading(each)}")
    show("These rank lower, and may still be offered. For an allergy: rb profile add --avoid X")


def _note(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    recipe = rb.recipe_named(args.recipe)
    if args.text or args.remove:
        rb.taste.set_note(recipe, "" if args.remove else " ".join(args.text))
    note = rb.taste.note(recipe)
    if args.json:
        show_json({"id": recipe.id, "note": note})
        return
    show(rb.title(recipe) + ("" if note else " has no note."))
    show_note(rb, recipe.id)


def _cooked(args: argparse.Namespace) -> None:
    rb, name = open_bowl(args), " ".join(args.recipe)
    if not name:
        _require_nothing(args.remove or args.on, "recipe")
    elif args.remove:
        known = any(each.id == name for each in rb.taste.history)  # its recipe may be gone
        rb.taste.forget(name if known else rb.recipe_named(name), args.on)
    else:
        rb.taste.cooked(rb.recipe_named(name), args.on)
    history = rb.taste.history[: max(args.k, 0)]
    if args.json:
        show_json(history)
        return
    show("Cooked:" if history else "Nothing is recorded. After a meal, say: rb cooked RECIPE")
    for each in history:
        show(f"  {each.date}  {each.title}  [{each.id}]")
    if name and not args.remove:
        _offer_to_clear(rb, rb.recipe_named(name))


def _offer_to_clear(rb: RecipeBowl, recipe: Recipe) -> None:
    """Nothing leaves the pantry unasked, but a food that was eaten should not go on being due."""
    used = {food for line in rb.lines(recipe) for food in line.foods}
    if gone := [food for food in rb.pantry.soon if food in used]:
        show(f"If it is used up: rb pantry remove {shlex.join(gone)}")
