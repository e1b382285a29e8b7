"""The entry point of `rb-train`, and of `torchrun -m recipebowl_trainer`."""

import sys
from collections.abc import Sequence
from importlib import import_module

from recipebowl.cli.console import needing_extra, run_command

_COMMANDS = {
    "prepare": ("cli", "prepare"),
    "resume": ("cli", "resume"),
    "evaluate": ("evaluate", "main"),
    "compare": ("studies.tables", "compare"),
    "ablate": ("studies.tables", "ablate"),
    "figures": ("studies.figures", "main"),
    "tagger": ("tagger", "main"),
    "guesser": ("guesser", "main"),
    "weights": ("weights", "main"),
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run `rb-train` and return its exit code."""
    arguments = list(sys.argv[1:] if argv is None else argv)

    def command() -> int | None:
        named = bool(arguments) and arguments[0] in _COMMANDS
        module, function = _COMMANDS[arguments[0]] if named else ("cli", "main")
        with needing_extra("Training", "train"):
            run = getattr(import_module(f"recipebowl_trainer.{module}"), function)
        return int(run(arguments[named:]))

    return run_command("rb-train", command)


if __name__ == "__main__":
    sys.exit(main())
