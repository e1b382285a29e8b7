"""`rb pantry`, `rb profile`, `rb cook` and `rb buy`."""

import argparse
from contextlib import suppress
from dataclasses import asdict

from recipebowl import Cookable, InputError, Purchase, RecipeBowl, RestrictionError
from recipebowl.cli.console import show, show_json
from recipebowl.cli.naming import foods_named, lines_named
from recipebowl.cli.options import (
    Commands,
    add_command,
    add_count,
    add_edits,
    add_filters,
    add_restrictions,
    filters,
    open_bowl,
)
from recipebowl.cli.output import show_left_out, show_match, show_names, show_restrictions

_UNITS = {"written": "as each recipe has them", "us": "US"}
_EMPTY = "empty. Fill it with: rb pantry add rice eggs"


def register(commands: Commands) -> None:
    """Add the commands."""
    pantry = add_command(commands, "pantry", "show or change the foods at hand", _pantry)
    pantry.set_defaults(use_by=None, amount=None)
    adding = add_edits(pantry, "FOOD")
    adding.add_argument(
        "--use-by", metavar="DAY", help='such as tomorrow, friday, "3 days", 2027-01-09 or none'
    )
    adding.add_argument("--amount", metavar="TEXT", help='such as "500 g"')

    profile = add_command(commands, "profile", "show or change diet, size and units", _profile)
    profile.add_argument("action", nargs="?", choices=("list", "add", "remove", "set", "reset"))
    add_restrictions(profile)
    profile.add_argument(
        "--staple", action="append", default=[], metavar="FOOD", help="a food always at hand"
    )
    profile.add_argument(
        "--units", metavar="U", help="metric, us, or written for each recipe's own"
    )
    profile.add_argument(
        "--servings", type=int, metavar="N", help="how many you cook for; 0 unsets"
    )

    cook = add_command(commands, "cook", "list the recipes that lack the fewest foods", _cook)
    cook.add_argument(
        "--missing", type=int, default=2, metavar="N", help="the most to lack (default: 2)"
    )
    buy = add_command(commands, "buy", "name the foods that unlock the most recipes", _buy)
    buy.add_argument("-n", type=int, default=3, metavar="N", help="1 to 3 foods (default: 3)")
    for parser in (cook, buy):
        parser.add_argument("foods", nargs="*", metavar="FOOD", help="at hand beside the pantry")
        add_count(parser, 20)
        add_restrictions(parser)
        add_filters(parser)


def _pantry(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    household = rb.household
    if args.action == "clear":
        household.update(pantry=())
    elif args.action == "add":
        rb.pantry.add(lines_named(rb, args.names), args.use_by, args.amount)
    elif args.action == "remove":
        rb.pantry.remove(foods_named(rb, args.names))
    profile, items = household.profile, rb.pantry.items
    if args.json:
        show_json(asdict(profile) | {"items": items})
        return
    show_names("Pantry", profile.pantry, _EMPTY)
    for item in items:
        if about := ", ".join(filter(None, (item.amount, item.when))):
            show(f"  {item.name}: {about}")
    if args.action not in ("add", "remove", "clear"):
        show_names("Staples", profile.staples, "none")
        _show_standing(rb)
    show_names("Not known to this model", profile.unknown)


def _profile(args: argparse.Namespace) -> None:
    given = any(text.strip(" ,;") for text in (*args.avoid, *args.diet, *args.staple))
    chosen = args.units is not None or args.servings is not None
    misplaced = args.action in ("list", "remove", "reset") if chosen else args.action == "set"
    if misplaced or (given != (args.action in ("add", "remove")) and (given or not chosen)):
        raise InputError(
            "Nothing was changed. Say `add` or `remove` together with --avoid, --diet or --staple, "
            "or `set` with --units or --servings."
        )
    rb = open_bowl(args)
    household = rb.household
    if args.action == "reset":
        household.update(staples=household.default_staples, avoid=(), diet=())
        household.update(units="written", servings=0)
    elif given:
        edit = household.add if args.action == "add" else household.remove
        edit(staples=args.staple, avoid=args.avoid, diet=args.diet)
    household.update(units=args.units, servings=args.servings)
    profile = household.profile
    if args.json:
        show_json(profile)
        return
    show_names("Avoid", profile.avoid, "nothing")
    show_names("Diet", profile.diet, "none")
    show(f"Servings: {profile.servings or 'as each recipe says'}")
    show(f"Units: {_UNITS.get(profile.units, profile.units)}")
    show_names("Staples", profile.staples, "none")
    _show_standing(rb)
    show_names("Not known to this model", profile.unknown)


def _show_standing(rb: RecipeBowl) -> None:
    with suppress(RestrictionError):  # the caller lists what is not understood
        show_restrictions(rb.restrictions().read_as)


def _show_context(rb: RecipeBowl, found: Cookable | Purchase) -> None:
    for item in found.unknown:
        show(str(item))
    show_names("Pantry", rb.household.pantry, _EMPTY)
    show_names("Goes soon", rb.pantry.soon)
    show_restrictions(found.read_as)
    show_left_out(found)
    show()


def _cook(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    found = rb.cookable(
        args.missing, args.k, foods_named(rb, args.foods), args.avoid, args.diet, **filters(args)
    )
    if args.json:
        show_json(found)
        return
    _show_context(rb, found)
    show(f"Recipes with at most {args.missing} missing: {found.total:,}")
    for recipe in found.recipes:
        show_match(recipe)


def _buy(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    found = rb.what_to_buy(
        args.n, args.k, foods_named(rb, args.foods), args.avoid, args.diet, **filters(args)
    )
    if args.json:
        show_json(found)
        return
    _show_context(rb, found)
    if not found.foods:
        show(f"No purchase of {args.n} or fewer foods unlocks a recipe.")
        return
    show_names("Buy" if found.exact else "Buy (the best found)", found.foods)
    show(f"Recipes unlocked: {found.unlocks:,}")
    for recipe in found.recipes:
        show_match(recipe)
