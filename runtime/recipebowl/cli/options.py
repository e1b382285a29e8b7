"""The options that several `rb` commands take."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from recipebowl import RecipeBowl, default_path
from recipebowl.cli.progress import Bar

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = argparse._SubParsersAction

RECIPE_HELP = "a recipe's id or title"
_NUTRIENT_OPTIONS = {
    "max_kcal": ("kcal", "most", "N"),
    "min_protein": ("protein", "least", "GRAMS"),
    "max_carbs": ("carbohydrate", "most", "GRAMS"),
    "max_sodium": ("sodium", "most", "MG"),
}

Run = Callable[[argparse.Namespace], int | None]


def add_command(commands: Commands, name: str, summary: str, run: Run) -> argparse.ArgumentParser:
    """A command with --model and --json."""
    parser = commands.add_parser(
        name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
    )
    _add_shared(parser)
    parser.set_defaults(run=run, parser=parser)
    return parser


def _add_shared(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="DIR", help="a bundle made by rb-export")
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_edits(
    parser: argparse.ArgumentParser, what: str, more: dict[str, str] | None = None
) -> argparse.ArgumentParser:
    """The actions that show or change a list. It returns the parser of `add`.

    `more` has further actions, each with what it names, if anything.
    """
    parser.set_defaults(names=[])
    actions = parser.add_subparsers(dest="action")
    for name, named in (
        {"list": "", "add": what, "remove": what, "clear": ""} | (more or {})
    ).items():
        # Without defaults of their own, options count both before and after the action.
        action = actions.add_parser(name, argument_default=argparse.SUPPRESS)
        _add_shared(action)
        if named:
            action.add_argument("names", nargs="+", metavar=named)
    return actions.choices["add"]


def add_count(parser: argparse.ArgumentParser, default: int) -> None:
    """-k, the number of results."""
    parser.add_argument(
        "-k", type=int, default=default, metavar="N", help="how many (default: %(default)s)"
    )


def add_restrictions(parser: argparse.ArgumentParser) -> None:
    """--avoid and --diet, each of which can be repeated."""
    parser.add_argument(
        "--avoid", action="append", default=[], metavar="X", help="an allergen, food or family"
    )
    parser.add_argument(
        "--diet", action="append", default=[], metavar="D", help="a diet, such as vegan"
    )


def add_filters(parser: argparse.ArgumentParser) -> None:
    """--max-minutes, --course, and the limits on what a serving holds."""
    parser.add_argument("--max-minutes", type=float, metavar="N", help="the longest a recipe takes")
    parser.add_argument("--course", metavar="C", help="such as main dish, side dish or dessert")
    for option, (nutrient, _, unit) in _NUTRIENT_OPTIONS.items():
        flag = f"--{option.replace('_', '-')}"
        parser.add_argument(flag, type=float, metavar=unit, help=f"{nutrient} in a serving")


def filters(args: argparse.Namespace) -> dict[str, Any]:
    """What `add_filters` read, as the keyword arguments of any call that finds recipes."""
    nutrients = {
        nutrient: (value, None) if end == "least" else (None, value)
        for option, (nutrient, end, _) in _NUTRIENT_OPTIONS.items()
        if (value := getattr(args, option)) is not None
    }
    return {"max_minutes": args.max_minutes, "course": args.course, "nutrients": nutrients}


def open_bowl(args: argparse.Namespace) -> RecipeBowl:
    """The recommender that a command works with."""
    rb = RecipeBowl(args.model, cookbook=default_path())
    rb.cookbook.on_indexing(Bar("Indexing your cookbook"))
    return rb
