"""`--save`, for the commands whose result can be put on paper."""

import argparse
import sys

from recipebowl import Document
from recipebowl.cli.console import show


def add_save(parser: argparse.ArgumentParser, what: str = "a page to print (.html)") -> None:
    """The options --save and --overwrite."""
    parser.add_argument("--save", metavar="FILE", help=f"also save it as {what}")
    parser.add_argument("--overwrite", action="store_true", help="let --save replace a file")


def save(args: argparse.Namespace, document: Document) -> None:
    """Write the file that --save names, and say so on standard error, clear of any JSON."""
    show(f"Saved {document.save(args.save, overwrite=args.overwrite)}", sys.stderr)
