"""`rb check`: look for allergens and other avoided foods in lines or recipe files."""

import argparse
import os
from contextlib import suppress
from dataclasses import asdict
from itertools import chain

from recipebowl import RecipeBowl
from recipebowl.cli.console import show, show_json
from recipebowl.cli.naming import recipe_named
from recipebowl.cli.options import RECIPE_HELP, Commands, add_command, add_restrictions, open_bowl
from recipebowl.errors import InputError
from recipebowl.foods.check import Check, Finding

_EXIT_CODES = {"contains": 3, "unknown": 4, "none found": 0}  # the worst first


def register(commands: Commands) -> None:
    """Add the command."""
    parser = add_command(commands, "check", "look for allergens and avoided foods", _run)
    parser.add_argument("lines", nargs="*", metavar="LINE", help="an ingredient line")
    parser.add_argument("--file", action="append", default=[], help="a recipe file or folder")
    parser.add_argument("--recipe", action="append", default=[], help=RECIPE_HELP)
    add_restrictions(parser)


def _run(args: argparse.Namespace) -> int:
    from recipebowl.formats import Skipped, read_recipes

    rb = open_bowl(args)
    restrictions = rb.check((), args.avoid, args.diet).restrictions
    if not restrictions:
        raise InputError(
            "There is nothing to check for. Give --avoid or --diet, or set them in `rb profile`."
        )
    if bool(args.lines) == bool(args.file or args.recipe):
        raise InputError("Give either ingredient lines, or --file or --recipe.")
    for line in args.lines:
        _refuse_a_name(rb, line)
    checks = [("", rb.check(args.lines, avoid=args.avoid, diet=args.diet))] if args.lines else []
    for item in chain((recipe_named(rb, name) for name in args.recipe), read_recipes(args.file)):
        if isinstance(item, Skipped):
            finding = Finding(item.source, None, f"not read: {item.reason}", "unknown")
            checks.append((item.source, Check("unknown", (finding,), restrictions)))
        else:
            result = rb.check(item, avoid=args.avoid, diet=args.diet)
            checks.append((item.title or item.source or item.id, result))
    if not checks:
        raise InputError("No recipes were found. Name a recipe file or a folder of them.")

    if args.json:
        records = [{"title": title, **asdict(result)} for title, result in checks]
        show_json(checks[0][1] if args.lines else records)
    else:
        for title, result in checks:
            show(f"{title}: {result.verdict}" if title else result.verdict)
            for finding in result.findings:
                show(f"  {finding.verdict}: {finding.line} ({finding.reason})")
        if rb.household.avoid or rb.household.diet:
            show(f"Checked for: {', '.join(restrictions)}")
    verdicts = {result.verdict for _, result in checks}
    return next(code for verdict, code in _EXIT_CODES.items() if verdict in verdicts)


def _refuse_a_name(rb: RecipeBowl, line: str) -> None:
    """Checking the words of a file's name or an id would say nothing about the recipe."""
    if "." in line and os.path.isfile(line):  # noqa: PTH113 - Path.is_file raises for a long line
        raise InputError(f"{line} is a file. To check its recipes, put --file before it.")
    recipe = None
    with suppress(InputError):
        recipe = rb.recipe(line) if ":" in line else None
    if recipe:
        raise InputError(f"{line} is a recipe's id. To check it, put --recipe before it.")
