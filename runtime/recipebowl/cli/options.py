"""The options that several `rb` commands take."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from recipebowl import RecipeBowl
from recipebowl.cookbook import default_path

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = argparse._SubParsersAction

Run = Callable[[argparse.Namespace], int | None]


def add_command(commands: Commands, name: str, summary: str, run: Run) -> argparse.ArgumentParser:
    """A command with --model and --json."""
    parser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("--model", metavar="DIR", help="a bundle made by rb-export")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)
    return parser


def add_restrictions(parser: argparse.ArgumentParser) -> None:
    """--avoid and --diet, each of which can be repeated."""
    parser.add_argument(
        "--avoid", action="append", default=[], metavar="X", help="an allergen, food or family"
    )
    parser.add_argument(
        "--diet", action="append", default=[], metavar="D", help="a diet, such as vegan"
    )


def open_bowl(args: argparse.Namespace) -> RecipeBowl:
    """The recommender that a command works with."""
    return RecipeBowl(args.model, cookbook=default_path())
