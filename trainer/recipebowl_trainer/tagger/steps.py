"""RISeC's labelled steps, and new steps made from them."""

import random
import re
import tarfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from recipebowl.text.english import LANGUAGE
from recipebowl.text.numbers import DASHES, get_numbers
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
        end = number.end
        if end < len(tokens) and (tokens[end] in DASHES or numbers.has_role(tokens, end, "range")):
            end = (numbers.match(tokens, end + 1) or number).end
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


def vary(steps: Sequence[Sentence], lines: Sequence[Sentence], count: int) -> list[Sentence]:
    """New steps: one or two real ones, with spans swapped for others of the same label.

    Foods also come from ingredient lines, some with their amounts, which RISeC seldom has.
    """
    shuffler = random.Random(0)
    spans = [spans_of(s.text, LANGUAGE.split(s.text), s.tags) for s in steps]
    others = defaultdict(list)
    for span in (span for step in spans for span in step):
        others[span.label].append([(span.text, span.label)])
    foods, measured = _foods(lines)
    varied = []
    for _ in range(count):
        pieces: list[tuple[str, str]] = []
        for i in shuffler.choices(range(len(steps)), k=shuffler.choice((1, 1, 1, 2))):
            text, at = steps[i].text, 0
            for span in spans[i]:
                new, gap, luck = [(span.text, span.label)], text[at : span.start], shuffler.random()
                if span.label == "ingredient" and luck < 0.35:
                    bare = not gap.endswith("the ") and not (at and not gap.strip())
                    new = shuffler.choice(measured if bare and luck < 0.1 else foods)
                elif span.label in ("ingredient", "tool") and luck > 0.7:
                    new = shuffler.choice(others[span.label])
                elif span.label == "activity" and luck > 0.8 and " " not in span.text:
                    verb = shuffler.choice(others["activity"])[0][0].split()[0].lower()
                    new = [(verb.capitalize() if span.text.istitle() else verb, "activity")]
                pieces += [(gap, ""), *new]
                at = span.end
            pieces.append((f"{text[at:]} ", ""))
        text = "".join(piece for piece, _ in pieces)
        if shuffler.random() < 0.15:
            text = text.rstrip(". ")
        if shuffler.random() < 0.05 and text.isascii():
            text = text.lower()
        placed, at = [], 0
        for piece, label in pieces:
            placed += [Span(piece, label, at, at + len(piece))] if label else []
            at += len(piece)
        varied.append(from_spans(LANGUAGE, text, placed, "step"))
    return varied


def _foods(lines: Sequence[Sentence]) -> tuple[list[list[tuple[str, str]]], ...]:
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
