"""`rb add`: import recipes into the cookbook."""

import argparse
import gc
from collections.abc import Sequence
from contextlib import closing

from recipebowl import AddReport, NoRecipesError, Skipped
from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import (
    Commands,
    add_command,
    open_bowl,
)
from recipebowl.cli.progress import Bar

_SKIPS_SHOWN = 20


def register(commands: Commands) -> None:
    """Add the command."""
    parser = add_command(commands, "add", "add recipes to your cookbook", _add)
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, folder, archive or URL")


def _add(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    gc.set_threshold(200_000)  # an import makes millions of short-lived objects, and few cycles
    try:
        with closing(Bar("Adding")) as bar:
            report = cookbook.add(args.paths, bar)
    except NoRecipesError as error:
        if not args.json:  # whose error lists them
            _show_skipped(error.skipped[1:])
        raise
    if args.json:
        show_json(report)
    else:
        show_report(report)


def show_report(report: AddReport) -> None:
    """Print what became of an import's recipes."""
    _show_skipped(report.skipped)
    for remark in report.remarks[:_SKIPS_SHOWN]:
        show(f"{remark.source}: {remark.text}")
    if (more := len(report.remarks) - _SKIPS_SHOWN) > 0:
        show(f"There are {more:,} more such remarks. Run again with --json to see them all.")
    for revised in report.revised[:_SKIPS_SHOWN]:
        show(str(revised))
    if (more := len(report.revised) - _SKIPS_SHOWN) > 0:
        show(f"{more:,} more recipes differed from yours. With --json, all are listed.")
    show(
        f"Added {report.added:,}, updated {report.updated:,}, "
        f"unchanged {report.unchanged:,}, skipped {len(report.skipped):,}."
        + " `rb undo` takes it all back."
        * bool(report.updated)
    )


def _show_skipped(skipped: Sequence[Skipped]) -> None:
    for item in skipped[:_SKIPS_SHOWN]:
        show(f"Skipped {item.source}: {item.reason}")
    if len(skipped) > _SKIPS_SHOWN:
        show(
            f"Skipped {len(skipped) - _SKIPS_SHOWN:,} more. Run again with --json to see them all."
        )
