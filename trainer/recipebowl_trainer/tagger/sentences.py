"""Labelled sentences, the input of training in any language."""

from collections.abc import Iterable
from dataclasses import dataclass

from recipebowl.text.language import Language, offsets
from recipebowl.text.spans import Span
from recipebowl.text.tagger import Kind

LABELS = ("activity", "ingredient", "quantity", "unit", "tool", "comment")
ANY = "*"
"""The tag of a token whose label is not known."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """Text with a BIO tag for each token.

    A tag may leave a choice, as in "B-unit|O" or `ANY`. Training sums over the choices, which is
    how sets that each lack some labels are combined.
    """

    text: str
    tags: tuple[str, ...]
    kind: Kind


def from_spans(language: Language, text: str, spans: Iterable[Span], kind: Kind) -> Sentence:
    """A sentence in which every token outside `spans` is "O". Later spans cover earlier ones."""
    starts = offsets(text, language.split(text))
    tags = ["O"] * len(starts)
    for span in spans:
        inside = [i for i, start in enumerate(starts) if span.start <= start < span.end]
        for i in inside:
            tags[i] = f"{'B' if i == inside[0] else 'I'}-{span.label}"
    return Sentence(text, mend(tags), kind)


def mend(tags: list[str]) -> tuple[str, ...]:
    """Turn each "I" that continues nothing into a "B"."""
    return tuple(
        f"B{tag[1:]}" if tag[0] == "I" and before[1:] != tag[1:] else tag
        for before, tag in zip(["O", *tags], tags, strict=False)
    )
