"""The `rb` command. Each module that has a `register` adds its own subcommands."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from recipebowl import InputError, __version__
from recipebowl.cli import (
    adapt,
    add,
    browse,
    check,
    completion,
    cookbook,
    household,
    nutrition,
    pairing,
    plan,
    serve,
    shopping,
    suggest,
    taste,
    text,
    writing,
)
from recipebowl.cli.console import run_command, show_json
from recipebowl.cli.options import Commands

_MODULES = (
    *(suggest, add, browse, writing, cookbook, pairing, household, plan, taste, shopping),
    *(nutrition, adapt, check, text, serve, completion),
)
_JOBS = {
    "Find something to cook": "suggest cook use-up search similar",
    "Cook a recipe": "show check adapt swap scale nutrition",
    "Plan and shop": "plan shop buy pantry",
    "Say what you eat and like": "profile favourite less note cooked",
    "Keep your recipes": "add new edit list remove undo redo versions export restore starter",
    "Teach it your words": "unrecognised alias",
    "Explore foods and text": "harmony associations parse tag",
    "Connect": "serve completion",
}
_QUOTES = (
    "Put quotes around words that belong together, and repeat an option for each of its values, "
    'as in: --avoid "tree nuts" --avoid sesame'
)


class _Parser(argparse.ArgumentParser):
    """Under --json, it reports a mistake in the command line as JSON too."""

    def __init__(self, as_json: bool, **settings: Any) -> None:
        super().__init__(**settings)
        self.as_json = as_json

    def error(self, message: str) -> NoReturn:
        if self.as_json:
            show_json(InputError(message))
        super().error(message)

    def add_subparsers(self, **settings: Any) -> Any:
        return super().add_subparsers(parser_class=partial(_Parser, self.as_json), **settings)  # type: ignore[call-overload]


def _parser(wanted: str, as_json: bool) -> tuple[_Parser, Commands]:
    parser = _Parser(
        as_json,
        prog="rb",
        usage="rb COMMAND [options]",
        epilog="Try: rb suggest rice eggs\nFor a command's options: rb COMMAND --help",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(
        prog="rb", metavar="COMMAND", required=True, help=argparse.SUPPRESS
    )
    for module in _MODULES:
        module.register(commands)
        if wanted in commands.choices:
            return parser, commands  # the other commands' parsers would only take time to build
    parser.description = _overview(commands)
    return parser, commands


def _overview(commands: Commands) -> str:
    """The commands, grouped by job."""
    summaries = {action.dest: action.help for action in commands._get_subactions()}
    lines = ["An offline cooking recommender."]
    for job, names in _JOBS.items():
        lines += ["", f"{job}:", *(f"  {name:14}{summaries[name]}" for name in names.split())]
    return "\n".join(lines)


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
    if first == "--json" and rest:  # as it is often typed
        first, *rest = *rest, first
    if argv is None:
        _spare_the_collector()
    parser, commands = _parser(first, "--json" in rest)
    if "_ARGCOMPLETE" in os.environ:
        completion.complete(parser)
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
    return run_command("rb", lambda: args.run(args), as_json=args.json)
