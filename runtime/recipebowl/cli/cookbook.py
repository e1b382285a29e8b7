"""The commands that remove, export and mend the cookbook's recipes."""

import argparse

from recipebowl import InputError
from recipebowl.cli.console import show
from recipebowl.cli.options import (
    Commands,
    add_command,
    add_count,
    open_bowl,
)
from recipebowl.cli.output import report


def register(commands: Commands) -> None:
    """Add the commands."""
    parser = add_command(commands, "remove", "remove recipes from your cookbook", _remove)
    parser.add_argument("ids", nargs="+", metavar="ID")

    parser = add_command(commands, "export", "write your recipes to a file", _export)
    parser.add_argument("path", metavar="FILE", help="a name that ends in .jsonl or .md")
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    parser = add_command(commands, "starter", "turn the starter recipes on or off", _starter)
    parser.add_argument("state", nargs="?", choices=("on", "off"))

    summary = "list the names in your recipes that are no known food"
    add_count(add_command(commands, "unrecognised", summary, _unrecognised), 50)

    parser = add_command(commands, "alias", "teach a name for a food, or list those taught", _alias)
    parser.add_argument("name", nargs="?", metavar="NAME")
    parser.add_argument("food", nargs="?", metavar="FOOD", help="the known food that it means")
    parser.add_argument("--remove", action="store_true", help="forget NAME")


def _remove(args: argparse.Namespace) -> None:
    count = open_bowl(args).cookbook.remove(args.ids)
    report(args, {"removed": count}, f"Removed {count:,}.")


def _export(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    if not len(cookbook):
        raise InputError("Your cookbook is empty, so there is nothing to export.")
    count = cookbook.export(args.path, overwrite=args.overwrite)
    report(args, {"exported": count}, f"Exported {count:,} to {args.path}.")


def _starter(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    if args.state:
        cookbook.starter = args.state == "on"
    wanted = cookbook.starter
    report(args, {"starter": wanted}, f"The starter recipes are {'on' if wanted else 'off'}.")


def _unrecognised(args: argparse.Namespace) -> None:
    if args.k < 1:
        raise InputError(f"`k` is {args.k}. Give a whole number from 1.")
    found = open_bowl(args).cookbook.unrecognised()[: args.k]
    for item in () if args.json else found:
        show(f"{item.count:7,}  {item.name}")
    report(args, found, "Teach a name with: rb alias NAME FOOD" if found else "There are none.")


def _alias(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    if args.remove and args.name is not None and args.food is None:
        cookbook.unalias(args.name)
    elif args.food is not None and not args.remove:
        cookbook.alias(args.name, args.food)
    elif args.remove or args.name is not None:
        raise InputError("Give NAME and FOOD, or --remove and NAME. Quote names with spaces.")
    aliases = cookbook.aliases
    if args.json or not aliases:
        report(args, aliases, "There are no aliases.")
        return
    for name, food in aliases.items():
        show(f"{name} = {food}")
