"""Checks where a command is to write, before it spends minutes on what to write."""

from pathlib import Path

from recipebowl.errors import InputError


def check_out_file(path: Path | None) -> None:
    """Refuse an `--out` that cannot become a file."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise InputError(f"Cannot write {path}. Give --out a file name in an existing folder.")
