"""The `rb` command. Each module that has a `register` adds its own subcommands."""

import argparse
import atexit
import gc
import io
import sys
from collections.abc import Sequence

from recipebowl import __version__
from recipebowl.cli import (
    adapt,
    add,
    browse,
    check,
    cookbook,
    household,
    nutrition,
    pairing,
    plan,
    shopping,
    suggest,
    taste,
    text,
    writing,
)
from recipebowl.cli.console import run_command

_QUOTES = (
    "Put quotes around words that belong together, and repeat an option for each of its values, "
    'as in: --avoid "tree nuts" --avoid sesame'
)


def _spare_the_collector() -> None:
    """A command's modules and tables live as long as its process, so need no search for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    """Run `rb` and return its exit code."""
    first, *rest = (sys.argv[1:] if argv is None else argv) or ["help"]
    if first == "help":
        first, *rest = *rest, "--help"
    if argv is None:
        _spare_the_collector()
    parser = argparse.ArgumentParser(
        prog="rb",
        description="An offline cooking recommender.",
        epilog="Try: rb suggest rice eggs. For a command's options: rb COMMAND --help",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (
        suggest,
        add,
        browse,
        writing,
        cookbook,
        pairing,
        household,
        plan,
        taste,
        shopping,
        nutrition,
        adapt,
        check,
        text,
    ):
        module.register(commands)
        if first in commands.choices:
            break  # the other commands' parsers would only take time to build
    if first not in commands.choices and not first.startswith("-"):
        from difflib import get_close_matches

        near = " or ".join(get_close_matches(first.lower(), commands.choices, 2, 0.7))
        fix = f"Did you mean {near}?" if near else "`rb --help` lists them."
        parser.error(f"{first!r} is not a command. {fix}")
    args, extra = parser.parse_known_args([first, *rest])
    if extra:
        fix = "See --help." if extra[0].startswith("-") else _QUOTES
        args.parser.error(f"{' '.join(extra)!r} was not expected here. {fix}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return run_command("rb", lambda: args.run(args))
