"""What all the commands share: printing, and turning errors into messages."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from datetime import date
from fractions import Fraction
from typing import TextIO

from recipebowl import MissingExtraError, RecipeBowlError


def printable(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() else " " for c in text)


def show(text: str = "", file: TextIO | None = None) -> None:
    """Print one line that may hold a user's text."""
    print(printable(text), file=file)


def duration(minutes: float) -> str:
    """A time as a cook says it: "45 min", "1 h 30 min"."""
    hours, rest = divmod(round(minutes), 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest or not hours))


def _plain(value: object) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Fraction | date):
        return str(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def show_json(result: object) -> None:
    """Print a result on one line, with the fields that it has in Python. Fractions are "3/2"."""
    print(json.dumps(result, default=_plain))


@contextmanager
def needing_extra(feature: str, extra: str) -> Iterator[None]:
    """Turn a failed import of another project's package into the line that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(feature, extra) from error


@contextmanager
def until_unread() -> Iterator[None]:
    """Print until the reader leaves, as `head` does. The exit code is still the command's own."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run_command(name: str, command: Callable[[], int | None]) -> int:
    """Run a command and return its exit code, with a message in place of a traceback."""
    code = 0
    try:
        with until_unread():
            code = command() or 0
    except (RecipeBowlError, OSError) as error:
        show(f"{name}: {error}", sys.stderr)
        return 1
    except KeyboardInterrupt:
        show(f"{name}: interrupted", sys.stderr)
        return 130
    return code
