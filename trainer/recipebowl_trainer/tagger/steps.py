"""RISeC's labelled steps, and new steps made from them."""

import random
import re
import tarfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from recipebowl.text.english import LANGUAGE
from recipebowl.text.numbers import DASHES, Number, get_numbers
from recipebowl.text.spans import Span
from recipebowl.text.tagger import spans_of
from recipebowl.text.units import get_units
from recipebowl_trainer.tagger.sentences import Sentence, from_spans, mend

_LABELS = {
    "AC": "activity",
    "FOOD": "ingredient",
    "TOOL": "tool",
    "DUR": "comment",
    "TEMPERATURE": "comment",
    "CONDITION_CLAUSE": "comment",
    "PURPOSE_CLAUSE": "comment",
}
_ENTITY = re.compile(r"^T\d+\t(\w+) (\d+) (?:\S+ )*?(\d+)\t", re.MULTILINE)
_STEP = re.compile(r"^(?:\d+\) *)?(\S.*?)\s*$", re.MULTILINE)

_Pieces = list[tuple[str, str]]
"""Stretches of a sentence, each with its label, which may be empty."""


def read_risec(path: Path) -> dict[str, list[Sentence]]:
    """The sentences of the "train", "dev" and "test" splits, under our labels."""
    with tarfile.open(path) as archive:
        files = {
            PurePosixPath(member.name): file.read().decode()
            for member in archive
            if (file := archive.extractfile(member))
        }
    splits = defaultdict(list)
    for name in sorted(files):
        if name.suffix != ".ann" or (text := files.get(name.with_suffix(".txt"))) is None:
            continue
        entities = [(_LABELS.get(k), int(a), int(b)) for k, a, b in _ENTITY.findall(files[name])]
        entities.sort(key=lambda entity: entity[1] - entity[2])  # so that inner spans win
        for step in _STEP.finditer(text):
            at = step.start(1)
            spans = [Span("", label, a - at, b - at) for label, a, b in entities if label]
            splits[name.parent.name].append(_trim(from_spans(LANGUAGE, step[1], spans, "step")))
    return splits


def _trim(sentence: Sentence) -> Sentence:
    """Take articles out of foods and tools, and label the amounts that RISeC leaves in foods."""
    numbers, units = get_numbers(LANGUAGE), get_units(LANGUAGE)
    tokens, tags = LANGUAGE.split(sentence.text), list(sentence.tags)
    for i, tag in enumerate(sentence.tags):
        if tag in ("B-ingredient", "B-tool") and numbers.has_role(
            tokens, i, "article", "determiner"
        ):
            tags[i] = "O"
        number = tags[i][2:] in ("", "ingredient") and numbers.match(tokens, i)
        if not number or numbers.has_role(tokens, i, "article"):
            continue
        end = _end_of_range(tokens, number)
        unit, after = units.match(tokens, end) or (None, end)
        if unit and unit.kind == "length":
            continue
        opens_food = tag == "B-ingredient" and sentence.tags[end : end + 1] == ("I-ingredient",)
        if opens_food or (unit and (tag != "O" or unit.factor)):
            start = i
            while sentence.tags[start] == "I-ingredient":
                start -= 1
            tags[start:i] = ["O"] * (i - start)
            tags[i:end] = ["B-quantity"] + ["I-quantity"] * (end - i - 1)
            tags[end:after] = (["B-unit"] + ["I-unit"] * 2)[: after - end]
            while numbers.has_role(tokens, after, "of", "determiner"):
                tags[after] = "O"
                after += 1
    return Sentence(sentence.text, mend(tags), "step")


def _end_of_range(tokens: list[str], low: Number) -> int:
    """The index after a number, or after the range that it opens."""
    numbers, end = get_numbers(LANGUAGE), low.end
    if end < len(tokens) and (tokens[end] in DASHES or numbers.has_role(tokens, end, "range")):
        return (numbers.match(tokens, end + 1) or low).end
    return end


def vary(steps: Sequence[Sentence], lines: Sequence[Sentence], count: int) -> list[Sentence]:
    """New steps: one or two real ones, with spans swapped for others of the same label.

    Foods also come from ingredient lines, some with their amounts, which RISeC seldom has.
    """
    varier = _Varier(steps, lines)
    return [varier.sentence() for _ in range(count)]


class _Varier:
    def __init__(self, steps: Sequence[Sentence], lines: Sequence[Sentence]) -> None:
        self.random = random.Random(0)
        self.steps = [(s.text, spans_of(s.text, LANGUAGE.split(s.text), s.tags)) for s in steps]
        self.others: dict[str, list[_Pieces]] = defaultdict(list)
        for span in (span for _, spans in self.steps for span in spans):
            self.others[span.label].append([(span.text, span.label)])
        self.foods, self.measured = _foods(lines)

    def sentence(self) -> Sentence:
        chosen = self.random.choices(self.steps, k=self.random.choice((1, 1, 1, 2)))
        pieces = [piece for text, spans in chosen for piece in self.swapped_step(text, spans)]
        text = "".join(piece for piece, _ in pieces)
        if self.random.random() < 0.15:
            text = text.rstrip(". ")
        if self.random.random() < 0.05 and text.isascii():
            text = text.lower()
        placed, at = [], 0
        for piece, label in pieces:
            placed += [Span(piece, label, at, at + len(piece))] if label else []
            at += len(piece)
        return from_spans(LANGUAGE, text, placed, "step")

    def swapped_step(self, text: str, spans: Sequence[Span]) -> _Pieces:
        pieces: _Pieces = []
        at = 0
        for span in spans:
            gap = text[at : span.start]
            bare = not gap.endswith("the ") and not (at and not gap.strip())
            pieces += [(gap, ""), *self.swapped_span(span, bare)]
            at = span.end
        return [*pieces, (f"{text[at:]} ", "")]

    def swapped_span(self, span: Span, bare: bool) -> _Pieces:
        """Another span of the same label, or this one. Only a `bare` food can take an amount."""
        luck = self.random.random()
        if span.label == "ingredient" and luck < 0.35:
            return self.random.choice(self.measured if bare and luck < 0.1 else self.foods)
        if span.label in ("ingredient", "tool") and luck > 0.7:
            return self.random.choice(self.others[span.label])
        if span.label == "activity" and luck > 0.8 and " " not in span.text:
            verb = self.random.choice(self.others["activity"])[0][0].split()[0].lower()
            return [(verb.capitalize() if span.text.istitle() else verb, "activity")]
        return [(span.text, span.label)]


def _foods(lines: Sequence[Sentence]) -> tuple[list[_Pieces], list[_Pieces]]:
    """The lines' plain names, alone and after their amounts, as (text, label) pieces."""
    foods, measured = [], []
    for line in lines:
        spans = spans_of(line.text, LANGUAGE.split(line.text), line.tags)
        names = [span for span in spans if span.label == "ingredient"]
        if len(names) != 1 or re.search(r",|\b(?:or|and)\b", names[0].text):
            continue
        foods.append([(names[0].text, "ingredient")])
        lead = [span for span in spans if span.end <= names[0].start]
        if [span.label for span in lead] in (["quantity"], ["quantity", "unit"]):
            glue = line.text[lead[0].end : lead[-1].start]
            unit = [(glue, ""), (lead[1].text, "unit")] if lead[1:] else []
            measured.append([(lead[0].text, "quantity"), *unit, (" ", ""), *foods[-1]])
    return foods, measured
