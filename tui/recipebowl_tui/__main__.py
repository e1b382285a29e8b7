"""The `rb-tui` command."""

import argparse
import gc
import sys
from collections.abc import Sequence

from recipebowl import RecipeBowl, default_path
from recipebowl.cli.console import needing_extra, run_command
from recipebowl.cli.naming import foods_named


def main(argv: Sequence[str] | None = None) -> int:
    """Run `rb-tui` and return its exit code."""
    parser = argparse.ArgumentParser(prog="rb-tui", description="RecipeBowl in the terminal.")
    parser.add_argument("foods", nargs="*", metavar="FOOD", help="a food or tag to start with")
    parser.add_argument("--model", metavar="DIR", help="a bundle made by rb-export")
    args = parser.parse_args(argv)
    return run_command("rb-tui", lambda: _run(args.model, args.foods))


def _run(model: str | None, foods: list[str]) -> int | None:
    with needing_extra("The terminal app", "tui"):
        from recipebowl_tui.app import RecipeBowlApp

    rb = RecipeBowl(model, cookbook=default_path())
    app = RecipeBowlApp(rb, foods_named(rb, foods), greet=True)
    gc.freeze()  # or each full collection walks the food table, and a key press waits
    app.run()
    return app.return_code


if __name__ == "__main__":
    sys.exit(main())
