"""The commands that remove, export and mend the cookbook's recipes."""

import argparse
from contextlib import suppress

from recipebowl import CookbookError, InputError, default_path, export_cookbook
from recipebowl.cli.add import show_report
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

    parser = add_command(commands, "export", "write your recipes, or a backup, to a file", _export)
    endings = "a name that ends in .jsonl or .md, or in .db for a backup of everything"
    parser.add_argument("path", metavar="FILE", help=endings)
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    parser = add_command(commands, "restore", "bring in everything from a backup", _restore)
    parser.add_argument("path", metavar="FILE", help="made by: rb export FILE.db")
    parser.add_argument("--replace", action="store_true", help="drop whatever the backup lacks")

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
    report(args, {"removed": count}, f"Removed {count:,}. `rb undo` takes that back.")


def _export(args: argparse.Namespace) -> None:
    whole = args.path.lower().endswith(".db")
    with suppress(CookbookError):  # a damaged cookbook is still worth exporting
        cookbook = open_bowl(args).cookbook
        if not (cookbook.path.exists() if whole else len(cookbook)):
            raise InputError("Your cookbook is empty, so there is nothing to export.")
    count = export_cookbook(default_path(), args.path, overwrite=args.overwrite)
    rest = "A name that ends in .db also saves your allergies, pantry and all else."
    if whole:
        rest = "It has your allergies, pantry and all else too. `rb restore` brings it back."
    report(args, {"exported": count}, f"Exported {count:,} to {args.path}. {rest}")


def _restore(args: argparse.Namespace) -> None:
    restored = open_bowl(args).cookbook.restore(args.path, replace=args.replace)
    if not args.json:
        show_report(restored.recipes)
    said = "Allergies, pantry and all else were restored too."
    if restored.kept:
        said += f" Yours were kept where these differ: {', '.join(restored.kept)}."
    if restored.saved:
        said += f" What was here is saved as {restored.saved}."
    report(args, restored, said)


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
