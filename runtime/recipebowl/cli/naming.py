"""Foods, from the words that a shell hands over."""

import sys
from collections.abc import Sequence

from recipebowl import InputError, RecipeBowl
from recipebowl.cli.console import show


def foods_named(rb: RecipeBowl, words: Sequence[str]) -> tuple[str, ...]:
    """One entry a food, though the cook left out the quotes. Any doubt is said."""
    regrouped = rb.regroup(words)
    for note in regrouped.notes:
        show(note, sys.stderr)
    return regrouped.entries


def food_named(rb: RecipeBowl, words: Sequence[str]) -> str:
    """The one food that some words name."""
    name, regrouped = " ".join(words), rb.regroup(words)
    if len(regrouped.entries) > 1 + len(regrouped.notes):
        raise InputError(f"{name!r} is not the name of one food. Give one at a time.")
    return name
