"""`rb scale` and `rb shop`."""

import argparse
import sys

from recipebowl import InputError, Recipe, RecipeBowl, RecipeNotFoundError
from recipebowl.cli.console import show, show_json
from recipebowl.cli.naming import foods_named
from recipebowl.cli.options import (
    RECIPE_HELP,
    Commands,
    add_command,
    add_edits,
    open_bowl,
)
from recipebowl.cli.output import show_restrictions, warn
from recipebowl.cli.saving import add_save, save


def register(commands: Commands) -> None:
    """Add the commands."""
    scale = add_command(commands, "scale", "scale a recipe, or convert its units", _scale)
    scale.add_argument("recipe", metavar="RECIPE", help=RECIPE_HELP)
    amount = scale.add_mutually_exclusive_group()
    amount.add_argument("factor", nargs="?", metavar="FACTOR", help="such as 2, 1/2 or 1.5")
    amount.add_argument("--servings", metavar="N", help="scale to this many servings")
    scale.add_argument("--units", metavar="U", help="metric, us, or written for the recipe's own")
    scale.add_argument("--exact", action="store_true", help="keep unrounded fractions")
    add_save(scale)

    shop = add_command(commands, "shop", "show or change the shopping list", _shop)
    more = {"item": "ITEM", "tick": "ITEM", "untick": "ITEM", "put-away": ""}
    add_edits(shop, "RECIPE", more).add_argument(
        "--times", default=None, metavar="FACTOR", help="set the factor of the recipes added"
    )
    add_save(shop)
    shop.epilog = (
        'add puts recipes on the list, and item anything else: rb shop item "2 l milk" "bin bags". '
        "remove takes either off. `tick all` ticks everything. "
        "put-away moves the ticked foods to the pantry."
    )


def _scale(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    recipe = rb.recipe_named(args.recipe)
    scaled = rb.scale(
        recipe, args.factor, servings=args.servings, units=args.units, exact=args.exact
    )
    show_scaled(rb, args, recipe, scaled)


def show_scaled(rb: RecipeBowl, args: argparse.Namespace, recipe: Recipe, scaled: Recipe) -> None:
    """Print a recipe at another size, and save it if that was asked for."""
    warn(rb, recipe)
    if args.save:
        save(args, rb.recipe_page(scaled))
    if args.json:
        show_json(scaled)
        return
    show(rb.title(recipe) + _yield(scaled))
    show_restrictions(rb.restrictions().read_as)
    show()
    for line in rb.lines(scaled):
        status = "" if line.status == "heading" else line.status
        show(f"  {status:<9}{line.text}" + (f" (use {line.stand_in})" if line.stand_in else ""))
    if scaled.steps:
        show()
    for label, step in scaled.numbered_steps():
        show(f"  {label}{step}")
    remarks = scaled.notes.splitlines()
    if scaled.steps and (scaled.servings != recipe.servings or _by_a_factor(args)):
        remarks.append("Times and tin sizes are for the recipe as written.")
    for remark in ["", *remarks] if remarks else ():
        show(remark)


def _by_a_factor(args: argparse.Namespace) -> bool:
    return getattr(args, "factor", None) not in (None, "1")


def _yield(recipe: Recipe) -> str:
    if not recipe.servings:
        return f" (makes {recipe.makes})" if recipe.makes else ""
    if recipe.servings % 0.5:
        return f" (serves about {max(1, round(recipe.servings))})"
    return f" (serves {recipe.servings:g})"


def _edit_list(rb: RecipeBowl, args: argparse.Namespace) -> None:
    shopping = rb.shopping
    if args.action == "clear":
        shopping.clear()
    elif args.action == "add":
        for recipe in [_recipe_to_add(rb, each) for each in args.names]:
            shopping.add(recipe.id, args.times)
    elif args.action == "item":
        shopping.add_item(args.names)
    elif args.action in ("tick", "untick"):
        for name in _items_named(rb, args.names):
            shopping.tick(name, args.action == "tick")
    elif args.action == "put-away":
        moved = ", ".join(shopping.put_away()) or "nothing, as no food is ticked"
        show(f"Moved to the pantry: {moved}", sys.stderr)
    elif args.action == "remove":
        _remove(rb, args.names)


def _items_named(rb: RecipeBowl, words: list[str]) -> list[str]:
    """Words without quotes are joined where they name an item: green bell peppers, bin bags."""
    items = rb.shopping.items()
    if words == ["all"]:
        return [item.name for item in items]
    texts, whole = {item.text.casefold() for item in items}, " ".join(words)
    return [whole] if whole.casefold() in texts else list(foods_named(rb, words))


def _recipe_to_add(rb: RecipeBowl, name: str) -> Recipe:
    try:
        return rb.recipe_named(name)
    except RecipeNotFoundError as error:
        raise InputError(f'{error} For anything but a recipe: rb shop item "{name}"') from error


def _remove(rb: RecipeBowl, names: list[str]) -> None:
    shopping = rb.shopping
    listed = {planned.id for planned in shopping.recipes}
    for name in names:
        if name in listed:
            shopping.remove(name)
            continue
        try:
            shopping.remove_item(name)
        except InputError:
            shopping.remove(rb.recipe_named(name).id)


def _shop(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    shopping = rb.shopping
    _edit_list(rb, args)
    recipes = shopping.recipes
    for planned in recipes:
        if planned.found:
            warn(rb, rb.recipe(planned.id))
    if args.save:
        save(args, rb.shopping_page())
    if args.json:
        show_json({"recipes": recipes, "items": shopping.items(), "to_check": shopping.to_check()})
        return
    if not recipes and not shopping.items():
        show("The shopping list is empty. Fill it with: rb shop add RECIPE, or rb shop item milk")
        return
    for planned in recipes:
        times = f" x {planned.factor}" if planned.factor != 1 else ""
        show(f"{planned.title}{times}  [{planned.id}]")
    show_restrictions(rb.restrictions().read_as)
    if recipes:
        show()
    for line in (shopping.text() or "Nothing to buy.").split("\n"):
        show(line)
    if args.action in (None, "list") and shopping.items() and not args.save:
        show("Next: rb shop tick ITEM (or all), then rb shop put-away", sys.stderr)
