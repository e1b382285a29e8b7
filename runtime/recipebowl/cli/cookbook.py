"""The commands that fill, browse and export the cookbook."""

import argparse
import gc
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import Commands, add_command, add_restrictions, open_bowl
from recipebowl.errors import InputError
from recipebowl.ranking.entries import describe

if TYPE_CHECKING:
    from recipebowl.cookbook.results import Listing, Similar
    from recipebowl.formats import Skipped

_SKIPS_SHOWN = 20
_EMPTY = "Your cookbook is empty. Add recipes with: rb add PATH"


def register(commands: Commands) -> None:
    """Add the commands."""
    parser = add_command(commands, "add", "add recipes to your cookbook", _add)
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, folder, archive or URL")

    parser = add_command(commands, "list", "list your recipes", _list)
    _add_count(parser, 50)
    parser.add_argument("--offset", type=int, default=0, metavar="N", help="recipes to pass over")

    parser = add_command(commands, "search", "search the text of your recipes", _search)
    parser.add_argument("words", nargs="+", metavar="WORD")
    _add_count(parser, 20)

    add_command(commands, "show", "print a recipe", _show).add_argument("id", metavar="ID")

    parser = add_command(commands, "similar", "find recipes like one", _similar)
    parser.add_argument("id", metavar="ID")
    add_restrictions(parser)
    _add_count(parser, 10)

    parser = add_command(commands, "remove", "remove recipes from your cookbook", _remove)
    parser.add_argument("ids", nargs="+", metavar="ID")

    parser = add_command(commands, "export", "write your recipes to a file", _export)
    parser.add_argument("path", metavar="FILE", help="a name that ends in .jsonl or .md")
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    parser = add_command(commands, "starter", "turn the starter recipes on or off", _starter)
    parser.add_argument("state", nargs="?", choices=("on", "off"))

    summary = "list the names in your recipes that are no known food"
    _add_count(add_command(commands, "unrecognised", summary, _unrecognised), 50)

    parser = add_command(commands, "alias", "teach a name for a food, or list those taught", _alias)
    parser.add_argument("name", nargs="?", metavar="NAME")
    parser.add_argument("food", nargs="?", metavar="FOOD", help="the known food that it means")
    parser.add_argument("--remove", action="store_true", help="forget NAME")


def _add_count(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "-k", type=int, default=default, metavar="N", help="how many (default: %(default)s)"
    )


def _add(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from recipebowl.cookbook.results import AddReport, NoRecipesError

    cookbook = open_bowl(args).cookbook
    gc.set_threshold(200_000)  # an import makes millions of short-lived objects, and few cycles
    tqdm.monitor_interval = 0  # an import slows down to give way to any other thread
    layout = "Adding {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    try:
        with tqdm(total=1, bar_format=layout, leave=False, miniters=0, disable=None) as bar:
            report = cookbook.add(args.paths, lambda done, total: bar.update(done / total - bar.n))
    except NoRecipesError as error:
        if args.json:
            show_json(AddReport(skipped=error.skipped))
        else:
            _show_skipped(error.skipped[1:])
        raise
    if args.json:
        show_json(report)
    else:
        _show_skipped(report.skipped)
        show(
            f"Added {report.added:,}, updated {report.updated:,}, "
            f"unchanged {report.unchanged:,}, skipped {len(report.skipped):,}."
        )


def _show_skipped(skipped: Sequence["Skipped"]) -> None:
    for item in skipped[:_SKIPS_SHOWN]:
        show(f"Skipped {item.source}: {item.reason}")
    if len(skipped) > _SKIPS_SHOWN:
        show(
            f"Skipped {len(skipped) - _SKIPS_SHOWN:,} more. Run again with --json to see them all."
        )


def _show_recipes(
    args: argparse.Namespace, found: Sequence["Listing | Similar"], none: str
) -> None:
    if args.json:
        show_json(found)
        return
    for recipe in found:
        show(f"{recipe.title}  [{recipe.id}]")
    if not found:
        show(none)


def _list(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    found, count = cookbook.list(args.k, args.offset), len(cookbook)
    _show_recipes(args, found, f"Recipes in your cookbook: {count:,}" if count else _EMPTY)
    if found and not args.json and (end := args.offset + len(found)) < count:
        show(f"{count - end:,} more. Go on with --offset {end}.", sys.stderr)


def _search(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    found = cookbook.search(" ".join(args.words), args.k)
    _show_recipes(args, found, "None of your recipes matches." if len(cookbook) else _EMPTY)


def _similar(args: argparse.Namespace) -> None:
    found = open_bowl(args).similar(args.id, args.k, args.avoid, args.diet)
    _show_recipes(args, found, "No other recipe fits.")


def _show(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    recipe = rb.recipe(args.id)
    if args.json:
        show_json(recipe)
        return
    title = recipe.title.strip() or next(describe(rb.bundle, [recipe])).title
    show(f"{title}  [{recipe.id}]")
    counts = {"Serves": recipe.servings, "Minutes": recipe.minutes, "Calories": recipe.calories}
    facts = {label: f"{value:g}" for label, value in counts.items() if value is not None}
    facts |= {"Tags": ", ".join(recipe.tags), "By": recipe.origin, "URL": recipe.url}
    for label, value in (facts | {"Source": recipe.source}).items():
        if value:
            show(f"{label}: {value}")
    for heading, lines in (
        ("Ingredients", recipe.ingredients),
        ("Steps", [f"{number}. {step}" for number, step in enumerate(recipe.steps, 1)]),
        ("Notes", recipe.notes.splitlines()),
    ):
        if lines:
            show()
            show(heading)
        for line in lines:
            show(f"  {line}")


def _report(args: argparse.Namespace, result: object, text: str) -> None:
    if args.json:
        show_json(result)
    else:
        show(text)


def _remove(args: argparse.Namespace) -> None:
    count = open_bowl(args).cookbook.remove(args.ids)
    _report(args, {"removed": count}, f"Removed {count:,}.")


def _export(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    if not len(cookbook):
        raise InputError(_EMPTY)
    count = cookbook.export(args.path, overwrite=args.overwrite)
    _report(args, {"exported": count}, f"Exported {count:,} to {args.path}.")


def _starter(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    if args.state:
        cookbook.starter = args.state == "on"
    wanted = cookbook.starter
    _report(args, {"starter": wanted}, f"The starter recipes are {'on' if wanted else 'off'}.")


def _unrecognised(args: argparse.Namespace) -> None:
    from recipebowl.arguments import whole_number

    found = open_bowl(args).cookbook.unrecognised()[: whole_number(args.k, "k", most=None)]
    for item in () if args.json else found:
        show(f"{item.count:7,}  {item.name}")
    _report(args, found, "Teach a name with: rb alias NAME FOOD" if found else "There are none.")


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
        _report(args, aliases, "There are no aliases.")
        return
    for name, food in aliases.items():
        show(f"{name} = {food}")
