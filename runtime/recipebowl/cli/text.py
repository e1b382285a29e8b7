"""`rb parse` and `rb tag`: show how text is read."""

import argparse
import sys
from collections.abc import Iterable

from recipebowl import RecipeBowl
from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import Commands, add_command


def register(commands: Commands) -> None:
    """Add both commands."""
    for name, summary, run in (
        ("parse", "split ingredient lines into amounts, names and foods", _parse),
        ("tag", "label the actions, foods, amounts and tools in steps", _tag),
    ):
        parser = add_command(commands, name, summary, run)
        parser.add_argument("texts", nargs="*", metavar="TEXT", help="default: standard input")


def _texts(args: argparse.Namespace) -> Iterable[str]:
    return args.texts or filter(None, map(str.strip, sys.stdin))


def _parse(args: argparse.Namespace) -> None:
    for line in map(RecipeBowl(args.model).parse, _texts(args)):
        if args.json:
            show_json(line)
            continue
        show(line.text)
        for label, value in {
            "name": line.name,
            "quantity": " to ".join(str(n) for n in (line.quantity, line.upper) if n is not None),
            "unit": line.unit,
            "pack": line.pack and f"{line.pack.quantity} {line.pack.unit or ''}",
            "foods": ", ".join(line.foods),
            "or": ", ".join(line.alternatives),
            "comment": line.comment,
            "optional": line.optional and "yes",
            "heading": line.heading and "yes",
        }.items():
            if value:
                show(f"  {label:<10} {value}")


def _tag(args: argparse.Namespace) -> None:
    rb = RecipeBowl(args.model)
    for text in _texts(args):
        spans = rb.tag(text)
        if args.json:
            show_json(spans)
            continue
        show(text)
        for span in spans:
            show(f"  {span.label:<10} {span.text}")
