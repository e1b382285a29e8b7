"""The labelled ingredient lines, whose fields are aligned to tokens here."""

import csv
import lzma
import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from recipebowl.text.english import LANGUAGE
from recipebowl.text.numbers import DASHES, get_numbers
from recipebowl.text.units import get_units
from recipebowl_trainer.tagger.sentences import Sentence, mend

_MIXED = re.compile(r"(\d*)#(\d+)\$([1-9]\d*)")


@dataclass(frozen=True, slots=True)
class LabelledLine:
    """A line with the fields that people gave it."""

    publisher: str
    text: str
    name: str
    quantities: tuple[Fraction, ...]
    units: str


def read_lines(folder: Path) -> list[LabelledLine]:
    """Every publisher's lines."""
    lines = []
    for path in sorted(folder.glob("*.csv.xz")):
        with lzma.open(path, "rt", encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                text, values = " ".join(row["input"].split()), _values(row["quantity"])
                publisher = path.name.split(".")[0]
                lines.append(LabelledLine(publisher, text, row["name"], values, row["unit"]))
    return lines


def words(text: str) -> tuple[str, ...]:
    """The keys of a text's words and numbers. The fields drop marks and some plurals."""
    text = _MIXED.sub(r"\1 \2/\3", text)
    return tuple(LANGUAGE.key(token) for token in LANGUAGE.split(text) if token[-1].isalnum())


def same_value(read: Fraction, labelled: Fraction) -> bool:
    """Whether two numbers agree, given that the fields round thirds and eighths."""
    return abs(read - labelled) <= Fraction(1, 200)


def align(line: LabelledLine) -> Sentence | None:
    """Tag a line's tokens from its fields, or give None if a field is not found in it."""
    tokens = LANGUAGE.split(line.text)
    tags = ["I-comment" if token[-1].isalnum() else "O" for token in tokens]
    name = _tightest([LANGUAGE.key(token) for token in tokens], words(line.name))
    if name is None:
        return None
    for i in name:
        tags[i] = "I-ingredient"
    if not _tag_quantities(tokens, tags, list(line.quantities)):
        return None
    _tag_units(tokens, tags, line.units)
    # A mark belongs to a name or a comment that goes on after it, unless it is a bracket.
    worded = [i for i, tag in enumerate(tags) if tag != "O"]
    for a, b in pairwise(worded):
        if tags[a] == tags[b] and tags[a][0] == "I" and not {"(", ")"} & set(tokens[a:b]):
            tags[a:b] = [tags[a]] * (b - a)
    return Sentence(line.text, mend(tags), "line")


def _values(field: str) -> tuple[Fraction, ...]:
    values: list[Fraction] = []
    for item in re.split(r"[\s-]+", field):
        tokens = LANGUAGE.split(_MIXED.sub(r"\1 \2/\3", item))
        if number := get_numbers(LANGUAGE).match(tokens, 0):
            # The fields give "2 dozen" as two items.
            dozens = item.lower() == "dozen" and values
            values.append(number.value * values.pop() if dozens else number.value)
    return tuple(values)


def _tightest(keys: list[str], wanted: tuple[str, ...]) -> list[int] | None:
    """The indexes of the shortest, then earliest, stretch of `keys` with `wanted` in order."""
    found = [] if wanted else [list[int]()]
    for start in (i for i, key in enumerate(keys) if wanted and key == wanted[0]):
        path = [start]
        for i in range(start + 1, len(keys)):
            if len(path) < len(wanted) and keys[i] == wanted[len(path)]:
                path.append(i)
        if len(path) == len(wanted):
            found.append(path)
    return min(found, key=lambda path: path[-1] - path[0] if path else 0, default=None)


def _tag_quantities(tokens: list[str], tags: list[str], values: list[Fraction]) -> bool:
    numbers, at, last = get_numbers(LANGUAGE), 0, -9
    while values and at < len(tokens):
        number = numbers.match(tokens, at)
        lone_article = number and number.end == at + 1 and numbers.has_role(tokens, at, "article")
        if not number or lone_article or tags[at] == "I-ingredient":
            at += 1
            continue
        if same_value(number.value, values[0]):
            values.pop(0)
            between = range(last, at)
            ranged = 0 < len(between) <= 3 and all(
                tokens[i] in DASHES or numbers.has_role(tokens, i, "range") for i in between
            )
            start = last if ranged else at
            tags[start : number.end] = ["I-quantity"] * (number.end - start)
            tags[start] = "I-quantity" if ranged else "B-quantity"
            last = number.end
        at = number.end
    return not values


def _tag_units(tokens: list[str], tags: list[str], field: str) -> None:
    """Tag the field's true units. Its other words, such as "heaped", stay comments."""
    units, spelled, at, after = get_units(LANGUAGE), LANGUAGE.split(field), 0, 0
    while at < len(spelled):
        unit, at = units.match(spelled, at) or (None, at + 1)
        for i in range(after, len(tokens)) if unit else ():
            found = units.match(tokens, i)
            if found and found[0] is unit and tags[i] in ("I-comment", "O"):
                after = found[1]
                tags[i:after] = ["B-unit"] + ["I-unit"] * (after - i - 1)
                break
