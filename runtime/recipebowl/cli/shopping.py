"""`rb scale` and `rb shop`."""

import argparse

from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import (
    RECIPE_HELP,
    Commands,
    add_command,
    add_edits,
    open_bowl,
)
from recipebowl.cli.output import show_restrictions, warn


def register(commands: Commands) -> None:
    """Add the commands."""
    scale = add_command(commands, "scale", "multiply a recipe's amounts", _scale)
    scale.add_argument("recipe", metavar="RECIPE", help=RECIPE_HELP)
    amount = scale.add_mutually_exclusive_group(required=True)
    amount.add_argument("factor", nargs="?", metavar="FACTOR", help="such as 2, 1/2 or 1.5")
    amount.add_argument("--servings", metavar="N", help="scale to this many servings")

    shop = add_command(commands, "shop", "show or change the shopping list", _shop)
    add_edits(shop, "RECIPE").add_argument(
        "--times", default="1", metavar="FACTOR", help="scale the recipes added"
    )


def _scale(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    recipe = rb.recipe_named(args.recipe)
    scaled = rb.scale(recipe, args.factor, servings=args.servings)
    warn(rb, recipe)
    if args.json:
        show_json(scaled)
        return
    serves = f" (serves {scaled.servings:.4g})" if scaled.servings else ""
    show(rb.title(recipe) + serves)
    show_restrictions(rb.restrictions().read_as)
    show()
    for line in rb.lines(scaled):
        status = "" if line.status == "heading" else line.status
        show(f"  {status:<9}{line.text}" + (f" (use {line.stand_in})" if line.stand_in else ""))
    if scaled.steps:
        show()
        show("Amounts and times in the steps are for the recipe as written.")
    for label, step in scaled.numbered_steps():
        show(f"  {label}{step}")


def _shop(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    shopping = rb.shopping
    if args.action == "clear":
        shopping.clear()
    elif args.action == "add":
        for recipe in [rb.recipe_named(each) for each in args.names]:
            shopping.add(recipe.id, args.times)
    elif args.action == "remove":
        listed = {planned.id for planned in shopping.recipes}
        for each in [name if name in listed else rb.recipe_named(name).id for name in args.names]:
            shopping.remove(each)
    recipes = shopping.recipes
    for planned in recipes:
        if planned.found:
            warn(rb, rb.recipe(planned.id))
    if args.json:
        show_json({"recipes": recipes, "items": shopping.items()})
        return
    if not recipes:
        show("The shopping list is empty. Add a recipe with: rb shop add RECIPE")
        return
    for planned in recipes:
        times = f" x {planned.factor}" if planned.factor != 1 else ""
        show(f"{planned.title}{times}  [{planned.id}]")
    show_restrictions(rb.restrictions().read_as)
    show()
    for line in (shopping.text() or "Nothing to buy.").split("\n"):
        show(line)
