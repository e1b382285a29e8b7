"""TASTEset: ingredient lines with finer labels than ours."""

import csv
import json
import lzma
import re
from pathlib import Path

from recipebowl.text.english import LANGUAGE
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spans import Span
from recipebowl.text.units import get_units
from recipebowl_trainer.tagger.sentences import ANY, Sentence, from_spans

_NAME, _COMMENT = "B-ingredient|I-ingredient", "B-comment|I-comment"


def read_tasteset(path: Path) -> list[list[Sentence]]:
    """Each recipe's lines, under the set's own labels. Each part of a split entity is a span."""
    recipes = []
    with lzma.open(path, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            entities = [
                (entity["type"].lower(), int(start), int(end))
                for entity in json.loads(row["ingredients_entities"])
                for start, end in re.findall(r"(\d+), (\d+)", entity["span"])
            ]
            recipe = []
            for line in re.finditer(r"\S[^\r\n]*", row["ingredients"]):
                at = line.start()
                spans = [Span("", label, a - at, b - at) for label, a, b in entities]
                recipe.append(from_spans(LANGUAGE, line[0], spans, "line"))
            recipes.append(recipe)
    return recipes


def in_our_labels(sentence: Sentence) -> Sentence:
    """Keep what the set's labels settle, and leave the rest open.

    Its foods leave out words such as "black" and "ground", which the larger set often keeps in the
    name, and it labels foods and amounts inside comments too.
    """
    tokens, tags, aside = LANGUAGE.split(sentence.text), [], False
    for i, (token, tag) in enumerate(zip(tokens, sentence.tags, strict=True)):
        label = tag[2:]
        aside = aside or (token in ",(" and _NAME in tags)
        if aside or not label:
            tags.append(_COMMENT if label == "purpose" else ANY)
        elif (
            label == "quantity" and token[-1].isnumeric() and get_numbers(LANGUAGE).match(tokens, i)
        ):
            tags.append("B-quantity|I-quantity")
        elif label == "unit" and _NAME not in tags and get_units(LANGUAGE).match(tokens, i):
            tags.append("B-unit|I-unit")
        else:
            tags.append(_NAME if label == "food" else ANY)
    return Sentence(sentence.text, tuple(tags), "line")
