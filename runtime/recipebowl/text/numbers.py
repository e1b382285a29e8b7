"""Reading one number, in digits or in words, from a list of tokens."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from recipebowl.text.data_files import data_rows
from recipebowl.text.language import Language
from recipebowl.text.spelling import METRIC
from recipebowl.text.units import Unit, get_units

DASHES = frozenset("-‐‑‒–—−~")
_SLASHES = frozenset("/⁄∕")
_MAX_DIGITS = 15
_FRACTION = re.compile(r"(\d+)[/⁄](\d+)")
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


@dataclass(frozen=True, slots=True)
class Number:
    """A number that runs from token `start` up to token `end`."""

    value: Fraction
    start: int
    end: int


@lru_cache(maxsize=4096)
def _digits(token: str, grouped: bool) -> Fraction | None:
    """The value of a token of digits. `grouped` reads "1,500" and "1.500" as thousands."""
    token = unicodedata.normalize("NFKC", token)
    if len(token) > _MAX_DIGITS:
        return None
    if match := _FRACTION.fullmatch(token):
        return Fraction(int(match[1]), int(match[2])) if int(match[2]) else None
    decimal = _DECIMAL.fullmatch(token)
    if (grouped or not decimal) and (match := _GROUPED.fullmatch(token)):
        return Fraction(f"{match[1].replace(match[2], '')}.{match[3] or 0}")
    return Fraction(token.replace(",", ".")) if decimal else None


def _fraction_meant(written: str, value: Fraction, unit: Unit | None) -> Fraction:
    """The third, sixth or eighth that a decimal was cut short from: "0.333 cup", "0.67 tsp".

    Metric amounts are meant as written, and so is a weight such as "1.38 oz", read off a label.
    """
    places = len(re.split("[.,]", written)[-1]) if value % 1 and "/" not in written else 0
    least = 3 if unit and unit.kind == "mass" else 2
    if places < least or (unit and unit.name in METRIC):
        return value
    near = (Fraction(round(value * parts), parts) for parts in (3, 6, 8))
    # Past six places the digits are a computer's, and the last of them are noise.
    slack = Fraction(1, 10 ** min(places, 6))
    return next((each for each in near if each and abs(each - value) < slack), value)


class Numbers:
    """One language's numbers and the words around them, read from its `amounts.txt`."""

    def __init__(self, language: Language) -> None:
        self._key = language.key
        self._units = get_units(language)
        self._values: dict[str, Fraction] = {}
        self._factors: dict[str, Fraction] = {}
        self._roles: dict[str, set[str]] = defaultdict(set)
        for row in data_rows(language.data("amounts.txt")):
            role, words = row.split(": ")
            for word in map(language.key, words.split(", ")):
                if role[0].isdigit():
                    self._values[word] = Fraction(role)
                elif role[1].isdigit():
                    self._factors[word] = Fraction(role[1:])
                else:
                    self._roles[word].add(role)

    def has_role(self, tokens: list[str], at: int, *roles: str) -> bool:
        """Whether there is a token at this index and `amounts.txt` gives it one of the roles."""
        return not self._roles.get(self._word(tokens, at), set()).isdisjoint(roles)

    def match(self, tokens: list[str], at: int) -> Number | None:
        """The number that starts at `tokens[at]`: "2", "1 1/2", "two thirds", "half a dozen"."""
        number = self._simple(tokens, at)
        if number is None:
            return None
        value, end = number.value, number.end
        if value.denominator == 1 and not self.has_role(tokens, at, "article"):
            in_digits = not tokens[at].isalpha()
            joined = self.has_role(tokens, end, "and")
            part = self._simple(tokens, end + (joined or self._word(tokens, end) in DASHES))
            if (
                part
                and part.value < 1
                and (joined or (in_digits and self._is_fraction(tokens, part)))
            ):
                value, end = value + part.value, part.end
        if value < 1 or tokens[end - 1].isalpha():
            article = end + self.has_role(tokens, end, "of")
            if value < 1 and self.has_role(tokens, article, "article"):
                end = article + 1
        if (factor := self._factors.get(self._word(tokens, end), 0)) > 2:
            value, end = value * factor, end + 1
        return Number(value, at, end)

    def match_part(self, tokens: list[str], at: int) -> Number | None:
        """The fraction at `tokens[at]` that adds to the unit before it: "and a half", "반"."""
        joined = self.has_role(tokens, at, "and") and self.has_role(tokens, at + 1, "article")
        last = at + 2 * joined
        value = self._factors.get(self._word(tokens, last), Fraction(1))
        if value >= 1 or self._units.match(tokens, last + 1):
            return None
        if joined:  # but not "1 cup and a half a lemon"
            adds = not self.has_role(tokens, last + 1, "article")
        else:  # nor "1개 반으로 자른 것", which is cut in half
            ends = not self._word(tokens, last + 1).isalnum()
            adds = self.has_role(tokens, at, "part") and (
                ends or self.has_role(tokens, last + 1, "about", "each")
            )
        return Number(value, at, last + 1) if adds else None

    def _word(self, tokens: list[str], at: int) -> str:
        return self._key(tokens[at]) if 0 <= at < len(tokens) else ""

    def _is_fraction(self, tokens: list[str], part: Number) -> bool:
        """Whether `part` ends a mixed number, unlike the sizes in "2 0.5 l" and "4 1/2-inch"."""
        written = "".join(tokens[part.start : part.end])
        if _SLASHES.isdisjoint(unicodedata.normalize("NFKC", written)):
            return False
        unit = self._word(tokens, part.end) in DASHES and self._units.match(tokens, part.end + 1)
        return not (unit and unit[0].kind == "length" and part.start == 1)

    def _simple(self, tokens: list[str], at: int) -> Number | None:
        word = self._word(tokens, at)
        if word in self._factors:
            return Number(self._factors[word], at, at + 1)
        if word in self._values or self.has_role(tokens, at, "article"):
            return self._spelled(tokens, at)
        if not word or not (word[-1].isnumeric() and (value := _digits(word, False)) is not None):
            return None
        after = self._word(tokens, at + 1)
        if after in _SLASHES and value.denominator == 1:
            below = _digits(self._word(tokens, at + 2), False)
            if below and value < below <= 16:
                return Number(value / below, at, at + 3)
        if (
            len(word) <= 2
            and word.isdigit()
            and after in ("000", "500")
            and self._fine(tokens, at + 2)
        ):
            return Number(value * 1000 + int(after), at, at + 2)
        unit = self._units.match(tokens, at + 1)
        grouped = self._fine(tokens, at + 1) or ("," in word and not (unit and unit[0].factor))
        value = _digits(word, grouped) or value
        return Number(_fraction_meant(word, value, unit[0] if unit else None), at, at + 1)

    def _fine(self, tokens: list[str], at: int) -> bool:
        """Whether the unit here is so small that cooks use thousands of it, never thousandths."""
        unit = self._units.match(tokens, at)
        return bool(unit and unit[0].factor and unit[0].factor <= 1)

    def _spelled(self, tokens: list[str], at: int) -> Number:
        value = self._values.get(self._word(tokens, at), Fraction(1))
        dashed = self._word(tokens, at + 1) in DASHES
        following = at + 1 + dashed
        word = self._word(tokens, following)
        if word in self._factors and (
            dashed or value == 1 or self._factors[word] != Fraction(1, 2)
        ):
            return Number(value * self._factors[word], at, following + 1)
        if value >= 20 and self._values.get(word, 10) < 10:
            return Number(value + self._values[word], at, following + 1)
        return Number(value, at, at + 1)


@cache
def get_numbers(language: Language) -> Numbers:
    """The numbers of a language."""
    return Numbers(language)
