"""Parsing an ingredient line into its amounts, name, foods and comment."""

from itertools import groupby

from recipebowl.foods.reader import LONGEST_LINE, FoodReader
from recipebowl.lines.amounts import find_amounts
from recipebowl.lines.results import Amount, ParsedLine
from recipebowl.lines.totals import with_total
from recipebowl.lines.words import unmarked
from recipebowl.text.language import offsets
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spans import Span
from recipebowl.text.tagger import Tagger, check_text

_BRACKETS = frozenset("()[]{}")
_JOINERS = ("of", "plus", "minus", "or", "about", "each", "article")


class LineParser:
    """Parses ingredient lines. Safe to share between threads."""

    def __init__(self, tagger: Tagger, reader: FoodReader) -> None:
        self._tagger = tagger
        self.reader = reader
        self.language = tagger.language

    def parse_typed(self, line: str) -> ParsedLine:
        """Parse a call's argument, which is refused unless it is a line."""
        check_text(line, LONGEST_LINE, "An ingredient line")
        return self.parse(line)

    def parse(self, line: str) -> ParsedLine:
        """Parse one line. A part that the line lacks is None or empty."""
        if len(line) > LONGEST_LINE:  # a recipe may hold one, and is then scaled and shown as it is
            return ParsedLine(line, "")
        reading = self.reader.read(line)
        if reading.heading:
            return ParsedLine(line, line.strip().strip("#*: "), heading=True)
        text, spans = unmarked(line), self.spans(line)
        foods = [(mention.start, mention.end) for mention in reading.mentions]
        amounts = find_amounts(self.language, line, spans, foods)
        main = next((amount for amount in amounts if amount.role == "main"), None)
        labels = _character_labels(text, spans, amounts)
        self._trim_name(text, labels)
        if "ingredient" not in labels:
            for start, end in foods[:1]:
                labels[start:end] = ["ingredient"] * (end - start)
        table = self.reader.table
        parsed = ParsedLine(
            line,
            name=" ".join(self._stretches(text, labels, "ingredient")),
            quantity=main.quantity if main else None,
            upper=main.upper if main else None,
            unit=main.unit if main else None,
            pack=next((amount for amount in amounts if amount.role == "pack"), None),
            amounts=amounts,
            foods=tuple(table[need[0]].name for need in reading.needs),
            alternatives=tuple(table[food].name for need in reading.needs for food in need[1:]),
            comment=", ".join(self._stretches(text, labels, "comment")),
            optional=reading.optional,
        )
        return with_total(self.language, parsed)

    def spans(self, line: str) -> tuple[Span, ...]:
        """The tagger's spans for a line."""
        return self._tagger.tag(unmarked(line), "line")

    def _trim_name(self, line: str, labels: list[str]) -> None:
        """Make a comment of words such as "a little" and "lg" at the start of the name."""
        tokens, numbers = self.language.split(line), get_numbers(self.language)
        for i, start in enumerate(offsets(line, tokens)):
            if labels[start] == "ingredient":
                end = start + len(tokens[i])
                vague = numbers.has_role(tokens, i - 1, "article") and numbers.has_role(
                    tokens, i, "vague"
                )
                if line[end : end + 1] != " " or not (
                    vague or numbers.has_role(tokens, i, "article", "filler")
                ):
                    return
                labels[start:end] = ["comment"] * (end - start)

    def _stretches(self, line: str, labels: list[str], label: str) -> list[str]:
        """The runs of tokens with this label, as written, without loose marks at their ends.

        Runs that only join amounts, such as the "x" and "of" in "2 x 1 l of milk", are left out.
        """
        tokens, numbers = self.language.split(line), get_numbers(self.language)
        starts = offsets(line, tokens)
        stretches = []
        for found, run in groupby(range(len(tokens)), lambda i: labels[starts[i]]):
            words = [i for i in run if tokens[i][-1].isalnum()]
            while words and numbers.has_role(tokens, words[-1], "times"):
                words.pop()
            if found == label and not all(numbers.has_role(tokens, i, *_JOINERS) for i in words):
                last = words[-1] + (tokens[words[-1] + 1 : words[-1] + 2] == ["%"])
                stretch = line[starts[words[0]] : starts[last] + len(tokens[last])]
                stretches.append(" ".join(stretch.split()))
        return stretches


def _character_labels(line: str, spans: tuple[Span, ...], amounts: tuple[Amount, ...]) -> list[str]:
    """The tagger's label for each character, except where the amounts know better.

    A word that ends up in neither an amount nor the name is a comment.
    """
    labels = ["comment" if c not in _BRACKETS else "" for c in line]
    names = [span for span in spans if span.label == "ingredient"]
    for span in names:
        labels[span.start : span.end] = [span.label] * len(span.text)
    tagged = {span.start for span in spans if span.label == "quantity"}
    for amount in amounts:
        places = amount.places
        leads = names and places[0][0] < names[0].start
        if amount.role == "main" or (amount.role != "size" and (leads or places[0][0] in tagged)):
            if amount.quantity_at and amount.upper_at:
                places.append((amount.quantity_at[0], amount.upper_at[1]))
            for start, end in places:
                labels[start:end] = [""] * (end - start)
    return labels
