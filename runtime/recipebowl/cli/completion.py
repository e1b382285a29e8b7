"""`rb completion`: Tab in a shell completes commands, options, foods and allergens."""

import argparse
from collections.abc import Callable, Iterable
from typing import Any

from recipebowl import RecipeBowl
from recipebowl.cli.options import Commands

_SHELLS = ("bash", "zsh", "fish", "powershell")
_CHOICES: dict[str, Callable[[RecipeBowl], Iterable[str]]] = {
    "foods": lambda rb: (food.name for food in rb.foods),
    "avoid": lambda rb: rb.allergens,
    "diet": lambda rb: rb.diets,
    "course": lambda rb: rb.courses,
    "tag": lambda rb: rb.tags,
}


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser(
        "completion",
        help="print the script that makes Tab complete rb's words",
        description='Put this line in your shell\'s start-up file: eval "$(rb completion bash)"',
    )
    parser.add_argument("shell", choices=_SHELLS)
    parser.set_defaults(run=_run, parser=parser, json=False)


def _run(args: argparse.Namespace) -> None:
    from argcomplete.shell_integration import shellcode

    print(shellcode(["rb"], shell=args.shell))


def complete(parser: argparse.ArgumentParser) -> None:
    """Answer the shell, and exit."""
    from argcomplete import autocomplete

    completer: Any = _choices  # argcomplete takes any function, though its types ask for a class
    autocomplete(parser, always_complete_options=False, default_completer=completer)


def _choices(prefix: str, action: argparse.Action, **context: object) -> Iterable[str]:
    """Where there are none, the shell offers file names."""
    listed = _CHOICES.get("foods" if action.metavar == "FOOD" else action.dest)
    return list(listed(RecipeBowl())) if listed else []
