"""Stretches of text."""

from dataclasses import dataclass

Place = tuple[int, int]
"""The start and end of some characters in a text."""


@dataclass(frozen=True, slots=True)
class Span:
    """A labelled stretch of text, from character `start` up to `end`."""

    text: str
    label: str
    start: int
    end: int
