"""`rb check`: look for allergens and other avoided foods in lines or recipe files."""

import argparse
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, astuple
from itertools import chain

from recipebowl import Check, Finding, InputError, RecipeBowl, Restrictions, Skipped
from recipebowl.cli.console import show, show_json, until_unread
from recipebowl.cli.options import RECIPE_HELP, Commands, add_command, add_restrictions, open_bowl
from recipebowl.formats import read_recipes

_EXIT_CODES = {"contains": 3, "unknown": 4, "none found": 0}  # the worst first


def register(commands: Commands) -> None:
    """Add the command."""
    parser = add_command(commands, "check", "look for allergens and avoided foods", _run)
    parser.add_argument("lines", nargs="*", metavar="LINE", help="an ingredient line")
    parser.add_argument("--file", action="append", default=[], help="a recipe file or folder")
    parser.add_argument("--recipe", action="append", default=[], help=RECIPE_HELP)
    add_restrictions(parser)


def _run(args: argparse.Namespace) -> int:
    rb = open_bowl(args)
    restrictions = rb.restrictions(args.avoid, args.diet)
    if not restrictions.labels:
        raise InputError(
            "There is nothing to check for. Give --avoid or --diet, or set them in `rb profile`."
        )
    if bool(args.lines) == bool(args.file or args.recipe):
        raise InputError("Give either ingredient lines, or --file or --recipe.")
    checks = list(_checks(rb, args, restrictions))
    if not checks:
        raise InputError("No recipes were found. Name a recipe file or a folder of them.")
    with until_unread():
        if not args.json:
            _show_checks(checks, restrictions)
        elif args.lines:
            show_json(checks[0][1])
        else:
            show_json([{"title": title, **asdict(result)} for title, result in checks])
    verdicts = {result.verdict for _, result in checks}
    return next(code for verdict, code in _EXIT_CODES.items() if verdict in verdicts)


def _checks(
    rb: RecipeBowl, args: argparse.Namespace, restrictions: Restrictions
) -> Iterator[tuple[str, Check]]:
    """Each thing to check, by its title. A record that cannot be read is not cleared."""
    for line in args.lines:
        _refuse_a_name(rb, line)
    if args.lines:
        yield "", rb.check(args.lines, args.avoid, args.diet)
    in_files = read_recipes(args.file) if args.file else ()  # the readers are slow to load
    for item in chain(map(rb.recipe_named, args.recipe), in_files):
        if isinstance(item, Skipped):
            finding = Finding(item.source, None, f"not read: {item.reason}", "unknown")
            yield item.source, Check("unknown", (finding,), *astuple(restrictions))
        else:
            yield item.title or item.source or item.id, rb.check(item, args.avoid, args.diet)


def _show_checks(checks: list[tuple[str, Check]], restrictions: Restrictions) -> None:
    for title, result in checks:
        show(f"{title}: {result.verdict}" if title else result.verdict)
        for finding in result.findings:
            show(f"  {finding.verdict}: {finding.line} ({finding.reason})")
    for sentence in restrictions.read_as:
        show(f"Checked for {sentence}")


def _refuse_a_name(rb: RecipeBowl, line: str) -> None:
    """Checking the words of a file's name or an id would say nothing about the recipe."""
    if "." in line and os.path.isfile(line):  # noqa: PTH113 - Path.is_file raises for a long line
        raise InputError(f"{line} is a file. To check its recipes, put --file before it.")
    recipe = None
    with suppress(InputError):
        recipe = rb.recipe(line) if ":" in line else None
    if recipe:
        raise InputError(f"{line} is a recipe's id. To check it, put --recipe before it.")
