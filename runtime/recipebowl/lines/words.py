"""An ingredient line as labelled tokens, which the rules for amounts ask about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from recipebowl.foods.markup import without_markup
from recipebowl.text.language import Language, offsets
from recipebowl.text.numbers import DASHES, Number, get_numbers
from recipebowl.text.spans import Place, Span
from recipebowl.text.units import Unit, get_units

PLURAL_MARK = re.compile(r"(?<=[^\W\d])\((?:i?e)?s\)", re.IGNORECASE)
"""The "(s)" of "pound(s)", which a site prints so that a word suits any number."""

_ENTITY = re.compile(r"&#?\w+;")
_NUMBERED = re.compile(r"\s*\d{1,2}[.)]\s")
_DIGITS = r"\d+(?:[.,:]\d+)*"
_RANGE = rf"{_DIGITS}(?:\s?[-–]\s?{_DIGITS})?"
_PRICE = rf"[$£€¥₩₹]\s?{_DIGITS}(?:[-–]{_DIGITS})?|{_RANGE}\s?[€¢](?!\s?\d)|\d+p\b"
_TIME_OF_DAY = rf"{_RANGE}\s?(?:[ap]\.?m\b|o['’]clock)"
_RATIO = r"\d+(?::\d+)+"
_NO_AMOUNT = re.compile(rf"(?<![\d.,:])(?:{_PRICE}|{_TIME_OF_DAY}|{_RATIO})", re.IGNORECASE)


def unmarked(line: str) -> str:
    """The line with blanks for plural marks, links and HTML, so that words keep their places."""
    return PLURAL_MARK.sub(lambda mark: " " * len(mark[0]), without_markup(line))


@dataclass(slots=True)
class AmountTokens:
    """An amount in tokens, from `start` up to `end`, while its role is being settled."""

    start: int
    end: int
    low: Number | None = None
    high: Number | None = None
    unit: Unit | None = None
    unit_tokens: Place | None = None
    role: str = "other"
    part: Number | None = None

    @property
    def kind(self) -> str:
        """What it measures: "mass", "volume", "length" or "count"."""
        return self.unit.kind if self.unit else "count"

    @property
    def is_measure(self) -> bool:
        """Whether it is a weight or a volume."""
        return self.kind in ("mass", "volume")


class Words:
    """A line's tokens, with the tagger's label for each. `first` is the first word or number."""

    def __init__(self, language: Language, line: str, spans: Sequence[Span]) -> None:
        self._line, text = line, unmarked(line)
        self.numbers, self.units = get_numbers(language), get_units(language)
        self.tokens = language.split(text)
        self.starts = offsets(text, self.tokens)
        labels = {at: span.label for span in spans for at in range(span.start, span.end)}
        self.labels = [labels.get(start, "") for start in self.starts]
        skip = 2 if _NUMBERED.match(text) else 0
        worded = (i for i, token in enumerate(self.tokens) if i >= skip and token[-1].isalnum())
        self.first = next(worded, skip)
        self._no_amounts = [found.span() for found in _NO_AMOUNT.finditer(text)]

    def token(self, at: int) -> str:
        """The token at an index, or nothing beyond either end."""
        return self.tokens[at] if 0 <= at < len(self.tokens) else ""

    def has(self, at: int, *roles: str) -> bool:
        """Whether `amounts.txt` gives the token one of these roles."""
        return self.numbers.has_role(self.tokens, at, *roles)

    def joins_range(self, at: int) -> bool:
        """Whether the token is the dash of "3-4" or the word of "3 to 4"."""
        return self.token(at) in DASHES or self.has(at, "range")

    def unit_at(self, at: int) -> tuple[Unit, int] | None:
        """The unit that is spelt from this token on, and the index after it."""
        return self.units.match(self.tokens, at)

    def place(self, start: int, end: int) -> Place:
        """The characters of the tokens from `start` up to `end`: for "½", all of "&#189;"."""
        stop = self.starts[end - 1] + len(self.tokens[end - 1])
        entity = _ENTITY.match(self._line, stop - 1)
        return self.starts[start], entity.end() if entity else stop

    def named_before(self, at: int) -> bool:
        """Whether the food's name begins before this token."""
        return "ingredient" in self.labels[:at]

    def is_within(self, at: int, places: Sequence[Place]) -> bool:
        """Whether a token starts in one of these places."""
        return any(start <= self.starts[at] < end for start, end in places)

    def is_no_amount(self, at: int) -> bool:
        """Whether a token is part of a price, a time of day or a ratio."""
        return self.is_within(at, self._no_amounts)

    def follows_name(self, found: AmountTokens) -> bool:
        """Whether an amount is set off after the name: "Onion - 1, chopped", "eggs x 2"."""
        before = self.token(found.start - 1)
        opens = before in (":", "(", ",", *DASHES) or self.has(found.start - 1, "times")
        if found.unit is None and not opens:
            return False
        return not before[1:].isalpha() and self.token(found.end) in ("", ",", ".", "(", ")")
