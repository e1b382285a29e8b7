"""`rb pantry`, `rb profile`, `rb cook`, `rb buy`, `rb scale` and `rb shop`."""

import argparse
import sys
from collections.abc import Iterable

from recipebowl import Recipe, RecipeBowl, Unknown
from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import Commands, add_command, add_restrictions, open_bowl
from recipebowl.cli.suggest import show_match
from recipebowl.errors import InputError


def register(commands: Commands) -> None:
    """Add the commands."""
    pantry = add_command(commands, "pantry", "show or change the foods at hand", _pantry)
    _add_edits(pantry, "FOOD")

    profile = add_command(commands, "profile", "show or change avoid, diet and staples", _profile)
    profile.add_argument("action", nargs="?", choices=("add", "remove", "reset"))
    add_restrictions(profile)
    profile.add_argument(
        "--staple", action="append", default=[], metavar="FOOD", help="a food always at hand"
    )

    cook = add_command(commands, "cook", "list the recipes that lack the fewest foods", _cook)
    cook.add_argument(
        "--missing", type=int, default=2, metavar="N", help="the most to lack (default: 2)"
    )
    buy = add_command(commands, "buy", "name the foods that unlock the most recipes", _buy)
    buy.add_argument("-n", type=int, default=3, metavar="N", help="1 to 3 foods (default: 3)")
    for parser in (cook, buy):
        parser.add_argument("foods", nargs="*", metavar="FOOD", help="at hand beside the pantry")
        parser.add_argument("-k", type=int, default=20, metavar="N", help="recipes to show")
        add_restrictions(parser)

    scale = add_command(commands, "scale", "multiply a recipe's amounts", _scale)
    scale.add_argument("id", metavar="ID", help="a recipe's id")
    amount = scale.add_mutually_exclusive_group(required=True)
    amount.add_argument("factor", nargs="?", metavar="FACTOR", help="such as 2, 1/2 or 1.5")
    amount.add_argument("--servings", metavar="N", help="scale to this many servings")

    shop = add_command(commands, "shop", "show or change the shopping list", _shop)
    _add_edits(shop, "ID").add_argument(
        "--times", default="1", metavar="FACTOR", help="scale the recipes added"
    )


def _add_edits(parser: argparse.ArgumentParser, what: str) -> argparse.ArgumentParser:
    """The actions that change a list. It returns the parser of `add`."""
    parser.set_defaults(names=[])
    actions = parser.add_subparsers(dest="action")
    for name in ("add", "remove", "clear"):
        # Without defaults of their own, options count both before and after the action.
        action = actions.add_parser(name, argument_default=argparse.SUPPRESS)
        action.add_argument("--model", metavar="DIR", help="a bundle made by rb-export")
        action.add_argument("--json", action="store_true", help="print JSON")
        if name != "clear":
            action.add_argument("names", nargs="+", metavar=what)
    return actions.choices["add"]


def _show_names(label: str, names: Iterable[str], empty: str = "") -> None:
    if text := ", ".join(names) or empty:
        show(f"{label}: {text}")


def _pantry(args: argparse.Namespace) -> None:
    household = open_bowl(args).household
    if args.action == "clear":
        household.update(pantry=())
    elif args.names:
        (household.add if args.action == "add" else household.remove)(pantry=args.names)
    profile = household.profile
    if args.json:
        show_json(profile)
        return
    _show_names("Pantry", profile.pantry, "empty. Fill it with: rb pantry add rice eggs")
    _show_names("Staples", profile.staples, "none")
    _show_names("Filtering for", (*profile.diet, *profile.avoid))
    _show_names("Not known to this model", profile.unknown)


def _profile(args: argparse.Namespace) -> None:
    given = any(text.strip(" ,;") for text in (*args.avoid, *args.diet, *args.staple))
    if given != (args.action in ("add", "remove")):
        raise InputError(
            "Nothing was changed. Say `add` or `remove` together with --avoid, --diet or --staple."
        )
    household = open_bowl(args).household
    if args.action == "reset":
        household.update(staples=household.default_staples, avoid=(), diet=())
    elif given:
        edit = household.add if args.action == "add" else household.remove
        edit(staples=args.staple, avoid=args.avoid, diet=args.diet)
    profile = household.profile
    if args.json:
        show_json(profile)
        return
    _show_names("Avoid", profile.avoid, "nothing")
    _show_names("Diet", profile.diet, "none")
    _show_names("Staples", profile.staples, "none")
    _show_names("Not known to this model", profile.unknown)


def _show_context(
    rb: RecipeBowl, unknown: Iterable[Unknown], restrictions: Iterable[str], unchecked: int
) -> None:
    for item in unknown:
        show(str(item))
    _show_names("Pantry", rb.household.pantry, "empty. Fill it with: rb pantry add rice eggs")
    _show_names("Filtering for", restrictions)
    if unchecked:
        show(f"Recipes left out because the check could not tell: {unchecked:,}")
    show()


def _cook(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    found = rb.cookable(args.missing, args.k, args.foods, args.avoid, args.diet)
    if args.json:
        show_json(found)
        return
    _show_context(rb, found.unknown, found.restrictions, found.unchecked)
    show(f"Recipes with at most {args.missing} missing: {found.total:,}")
    for recipe in found.recipes:
        show_match(recipe)


def _buy(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    found = rb.what_to_buy(args.n, args.k, args.foods, args.avoid, args.diet)
    if args.json:
        show_json(found)
        return
    _show_context(rb, found.unknown, found.restrictions, found.unchecked)
    if not found.foods:
        show(f"No purchase of {args.n} or fewer foods unlocks a recipe.")
        return
    _show_names("Buy" if found.exact else "Buy (the best found)", found.foods)
    show(f"Recipes unlocked: {found.unlocks:,}")
    for recipe in found.recipes:
        show_match(recipe)


def _warn(rb: RecipeBowl, recipe: Recipe) -> None:
    """Say why a chosen recipe is not cleared for the household. Standard output stays a list."""
    for finding in rb.check(recipe).findings:
        show(f"{recipe.title or recipe.id}: {finding.verdict}: {finding.reason}", sys.stderr)


def _scale(args: argparse.Namespace) -> None:
    from recipebowl.household.scaling import factor_for

    rb = open_bowl(args)
    recipe, factor = rb.recipe(args.id), args.factor
    if args.servings is not None:
        factor = factor_for(rb.bundle.table.language, recipe, args.servings)
    scaled = rb.scale(recipe, factor)
    _warn(rb, recipe)
    if args.json:
        show_json(scaled)
        return
    show(scaled.title + (f" (serves {scaled.servings:.4g})" if scaled.servings else ""))
    _show_names("Filtering for", (*rb.household.diet, *rb.household.avoid))
    show()
    for line in rb.lines(scaled):
        status = "" if line.status == "heading" else line.status
        show(f"  {status:<9}{line.text}" + (f" (use {line.stand_in})" if line.stand_in else ""))
    if scaled.steps:
        show()
        show("Amounts and times in the steps are for the recipe as written.")
    for number, step in enumerate(scaled.steps, 1):
        show(f"  {number}. {step}")


def _shop(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    shopping = rb.shopping
    if args.action == "clear":
        shopping.clear()
    elif args.action == "add":
        for recipe in [rb.recipe(each) for each in args.names]:
            shopping.add(recipe.id, args.times)
    else:
        for each in args.names:
            shopping.remove(each)
    recipes = shopping.recipes
    for planned in recipes:
        if planned.found:
            _warn(rb, rb.recipe(planned.id))
    if args.json:
        show_json({"recipes": recipes, "items": shopping.items()})
        return
    if not recipes:
        show("The shopping list is empty. Add a recipe with: rb shop add ID")
        return
    for planned in recipes:
        times = f" x {planned.factor}" if planned.factor != 1 else ""
        show(f"{planned.title}{times}  [{planned.id}]")
    _show_names("Filtering for", (*rb.household.diet, *rb.household.avoid))
    show()
    for line in (shopping.text() or "Nothing to buy.").split("\n"):
        show(line)
