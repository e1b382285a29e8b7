"""The `rb` command. Each module here adds its own subcommands."""

import argparse
import io
import sys
from collections.abc import Sequence

from recipebowl.cli import adapt, check, cookbook, household, pairing, suggest, text
from recipebowl.cli.console import run_command


def main(argv: Sequence[str] | None = None) -> int:
    """Run `rb` and return its exit code."""
    parser = argparse.ArgumentParser(prog="rb", description="An offline cooking recommender.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    suggest.register(commands)
    cookbook.register(commands)
    pairing.register(commands)
    household.register(commands)
    adapt.register(commands)
    check.register(commands)
    text.register(commands)
    args = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return run_command("rb", lambda: args.run(args))
