"""`rb suggest`: ingredients to add and recipes to cook."""

import argparse
import sys

from recipebowl import DEFAULT_NOVELTY, Advice, InputError
from recipebowl.cli.batch import run_batch
from recipebowl.cli.console import duration, show, show_json
from recipebowl.cli.naming import foods_named
from recipebowl.cli.options import (
    Commands,
    add_command,
    add_count,
    add_filters,
    add_restrictions,
    filters,
    open_bowl,
)
from recipebowl.cli.output import show_left_out, show_match, show_names, show_restrictions

_BAR = 10


def register(commands: Commands) -> None:
    """Add the command."""
    parser = add_command(commands, "suggest", "suggest ingredients and recipes for a bowl", _run)
    parser.add_argument("foods", nargs="*", metavar="FOOD", help="a food or an ingredient line")
    parser.add_argument(
        "--tag", action="append", default=[], metavar="T", help="a cuisine, course or method"
    )
    add_restrictions(parser)
    add_filters(parser)
    parser.add_argument(
        "--among", action="append", metavar="FOOD", help="suggest only these ingredients"
    )
    add_count(parser, 10)
    parser.add_argument(
        "--novelty",
        type=float,
        default=DEFAULT_NOVELTY,
        metavar="X",
        help="from 0, familiar, to 1, adventurous (default: %(default)s)",
    )
    parser.add_argument(
        "--batch",
        action="store_true",
        help="answer each line of standard input: a JSON list of foods, or an object with options",
    )


def _run(args: argparse.Namespace) -> int:
    options = {"tags": args.tag, **filters(args)}
    options |= {name: getattr(args, name) for name in ("avoid", "diet", "k", "novelty", "among")}
    if args.batch:
        if args.foods:
            raise InputError("--batch reads its bowls from standard input. Leave out the foods.")
        return run_batch(open_bowl(args), options)
    if not any(text.strip() for text in (*args.foods, *args.tag)):
        raise InputError("The bowl is empty. Name a food or two, as in: rb suggest rice eggs")
    rb = open_bowl(args)
    advice = rb.recommend(foods_named(rb, args.foods), **options)
    understood = bool(advice.foods or advice.tags)
    if args.json:
        show_json(advice)
    else:
        for item in advice.unknown:
            show(str(item), sys.stdout if understood else sys.stderr)
        if understood:
            for finding in rb.check(advice.foods, args.avoid, args.diet).findings:
                show(f"In the bowl: {finding.reason}", sys.stderr)
            _show_advice(advice)
    return 0 if understood else 1


def _show_advice(advice: Advice) -> None:
    show_names("Bowl", advice.foods)
    show_names("Tags", advice.tags)
    show_restrictions(advice.read_as)
    limits = (advice.course, advice.max_minutes and f"at most {duration(advice.max_minutes)}")
    show_names("Only", (str(limit) for limit in (*limits, *advice.nutrients) if limit))
    show()
    show("Ingredients to add")
    for item in advice.ingredients:
        show(f"  {'█' * max(1, round(item.score * _BAR)):{_BAR}} {item.name}")
    show()
    show("Recipes to cook" if advice.recipes else "No recipe fits.")
    for recipe in advice.recipes:
        show_match(recipe)
    if advice.unused or advice.unchecked or advice.unclassified:
        show()
    show_names("No recipe on offer uses", advice.unused)
    show_left_out(advice)
