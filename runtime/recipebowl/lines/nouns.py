"""Finding the nouns that must agree with a line's count."""

import re
from collections.abc import Iterator

from recipebowl.lines.parser import LineParser
from recipebowl.lines.results import Amount, ParsedLine
from recipebowl.lines.words import unmarked
from recipebowl.text.language import offsets
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spans import Place


def counted_nouns(parser: LineParser, line: ParsedLine, count: Amount) -> Iterator[Place]:
    """The words that a plain count counts: "lemon" and "lime" in "1 big lemon or lime"."""
    text, start = unmarked(line.text), (count.upper_at or count.quantity_at or (0, 0))[1]
    name_end = _name_end(parser, line.text, start)
    if name_end is None or re.match(r"\s*[,;)]", text[start:]):
        return
    start, end = _stretch_counted(line, start, name_end)
    tokens, numbers = parser.language.split(text[start:end]), get_numbers(parser.language)
    choice = start
    for at, offset in enumerate(offsets(text[start:end], tokens)):
        place = (start + offset, start + offset + len(tokens[at]))
        joins = numbers.has_role(tokens, at + 1, "and") and at + 2 < len(tokens)
        if numbers.has_role(tokens, at + 1, "of", "plus") and tokens[at].isalpha() and not joins:
            yield place  # "1 side of salmon"
            return
        if numbers.has_role(tokens, at + 1, "or"):
            if _is_whole_choice(parser, line.text, text[choice : place[1]]):
                yield place
            choice = place[1]
        elif place[1] == name_end:
            yield place


def _name_end(parser: LineParser, line: str, start: int) -> int | None:
    """Where the first name after `start` ends, by the tagger or else by the food table."""
    names = [s.end for s in parser.spans(line) if s.label == "ingredient" and s.end > start]
    foods = [m.end for m in parser.reader.read(line).mentions if m.start >= start]
    return next(iter(names + foods), None)


def _stretch_counted(line: ParsedLine, start: int, name_end: int) -> Place:
    """From the count to the end of the name, or to the next amount unless that is in brackets."""
    later = [a.quantity_at[0] for a in line.amounts if a.quantity_at and a.scales]
    stop = min((at for at in later if at >= start), default=name_end)
    if closing := re.search(r"[)\]]", line.text[stop:name_end]):
        return stop + closing.end(), name_end  # "1 large (200 g) onion"
    return start, min(name_end, stop)


def _is_whole_choice(parser: LineParser, line: str, words: str) -> bool:
    """Whether the words before an "or" are a food of the line, unlike "red" or green pepper."""
    alone = parser.reader.read(words).needs
    return bool(alone) and any(alone[0][0] in need for need in parser.reader.read(line).needs)
