"""Foods, from the words that a shell hands over."""

import sys
from collections.abc import Sequence
from itertools import pairwise

from recipebowl import InputError, RecipeBowl
from recipebowl.cli.console import show


def foods_named(rb: RecipeBowl, words: Sequence[str]) -> tuple[str, ...]:
    """One entry a food, though the cook left out the quotes. Any doubt is said."""
    regrouped = rb.regroup(words)
    for note in regrouped.notes:
        show(note, sys.stderr)
    return regrouped.entries


def lines_named(rb: RecipeBowl, words: Sequence[str]) -> list[str]:
    """The same, where a food may follow its amount: 200 g mushrooms 2 leeks rice."""
    starts = [
        at
        for at, word in enumerate(words)
        if word[:1].isnumeric() and " " not in word and not (at and words[at - 1][:1].isnumeric())
    ]
    if any("," in word for word in words):
        starts = []
    lines: list[str] = []
    for start, end in pairwise([0, *starts, len(words)]):
        run = words[start:end]
        count = _words_of_amount(rb, run) if start in starts else 0
        first, *others = foods_named(rb, run[count:]) or [""]
        lines += [" ".join([*run[:count], first]), *others]
    return lines


def _words_of_amount(rb: RecipeBowl, words: Sequence[str]) -> int:
    text = " ".join(words)
    main = rb.parse(text).main
    count = len(text[: max(main.places)[1]].split()) if main and main.places else 0
    return count + (list(words[count : count + 1]) == ["of"])


def food_named(rb: RecipeBowl, words: Sequence[str]) -> str:
    """The one food that some words name."""
    name, regrouped = " ".join(words), rb.regroup(words)
    if len(regrouped.entries) > 1 + len(regrouped.notes):
        raise InputError(f"{name!r} is not the name of one food. Give one at a time.")
    return name
