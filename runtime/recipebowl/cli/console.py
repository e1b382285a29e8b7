"""What all the commands share: printing, and turning errors into messages."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from recipebowl import MissingExtraError, RecipeBowlError, to_json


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


def show_json(result: object) -> None:
    """Print a result or an error as one line of JSON."""
    print(to_json(result))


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


def run_command(name: str, command: Callable[[], int | None], *, as_json: bool = False) -> int:
    """Run a command and return its exit code, with a message in place of a traceback."""
    code = 0
    try:
        with until_unread():
            code = command() or 0
    except (RecipeBowlError, OSError) as error:
        show(f"{name}: {error}", sys.stderr)
        if as_json:
            with until_unread():
                show_json(error)
        return 1
    except KeyboardInterrupt:
        show(f"{name}: interrupted", sys.stderr)
        return 130
    return code
