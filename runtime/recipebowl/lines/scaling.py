"""Scaling a recipe by rewriting the amounts in its lines, and the nouns that agree with them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from recipebowl.lines.factors import read_factor
from recipebowl.lines.nouns import counted_nouns
from recipebowl.lines.parser import LineParser
from recipebowl.lines.results import Amount, Factor
from recipebowl.lines.totals import implies_one
from recipebowl.lines.words import PLURAL_MARK
from recipebowl.recipe import Recipe
from recipebowl.text.language import Language
from recipebowl.text.spans import Place
from recipebowl.text.spelling import GLYPHS, inflect, inflect_unit, write_number
from recipebowl.text.units import get_units

_Edit = tuple[Place, str]
_NEXT_WORD = re.compile(r"[.)\s]*([^\W\d]+)(?![\w-])")


def scale(parser: LineParser, recipe: Recipe, factor: Factor) -> Recipe:
    """The recipe with its lines and servings multiplied. Steps stay as written."""
    times = read_factor(parser.language, factor)
    return replace(
        recipe,
        ingredients=tuple(scale_line(parser, line, times) for line in recipe.ingredients),
        servings=recipe.servings and float(Fraction(recipe.servings) * times),
    )


def scale_line(parser: LineParser, line: str, factor: Fraction) -> str:
    """An ingredient line times `factor`. Pack sizes, lengths and all other words are kept."""
    if factor == 1:
        return line
    edits = dict(_Scaler(parser, line, factor).edits())
    done = len(line)
    for (start, end), text in sorted(edits.items(), reverse=True):
        if end <= done:
            line, done = line[:start] + text + line[end:], start
    return line


class _Scaler:
    def __init__(self, parser: LineParser, line: str, factor: Fraction) -> None:
        self.parser, self.line, self.factor = parser, line, factor
        self.language = parser.language
        self.units = get_units(self.language)
        self.parsed = parser.parse(line)

    def edits(self) -> Iterator[_Edit]:
        amounts = self.parsed.amounts
        for amount in amounts:
            if amount.role == "main" and (pack := self.uncounted_pack(amount)):
                yield from self.count_of_one(amount, pack)
                # What stands between, as in "400g/14oz can", is the same pack's size.
                for other in (a for a in amounts if a.quantity_at and a.quantity_at > pack):
                    if other.role in ("alternative", "other"):
                        yield from self.multiplied(other)
                return
            if amount.scales:
                yield from self.multiplied(amount)

    def uncounted_pack(self, main: Amount) -> Place | None:
        """The word for the one thing that "400g tin tomatoes" or "pinch of salt" asks for."""
        if not main.unit or not main.unit_at:
            return None
        if main.quantity is None:
            return main.unit_at if implies_one(self.language, self.line, main) else None
        if self.units[main.unit].kind == "count" or main.unit == "cup":
            return None
        word = _NEXT_WORD.match(self.line, self.end_of_equivalents(main.unit_at[1]))
        return word.span(1) if word and self.is_one_pack(word[1], word.start(1)) else None

    def end_of_equivalents(self, end: int) -> int:
        """The end of the equivalents that follow at once: after the "oz" of "400g/14oz can"."""
        for other in self.parsed.amounts:
            if other.role == "equivalent" and other.unit_at and other.quantity_at:
                joined = not re.search(r"\w", self.line[end : other.quantity_at[0]])
                end = other.unit_at[1] if joined else end
        return end

    def is_one_pack(self, word: str, start: int) -> bool:
        """Whether a word is one pack, and not the start of a name as in "pot barley"."""
        unit = self.units.match([word], 0)
        if not (unit and unit[0].pack) or inflect_unit(self.language, word, False) != word:
            return False
        foods = self.parser.reader.read(self.line).mentions
        named = any(food.start == start and food.words.startswith(word) for food in foods)
        return not named or unit[0].name == "can"

    def count_of_one(self, main: Amount, word: Place) -> Iterator[_Edit]:
        """Put the factor before a pack that had no count."""
        start = len(self.line) - len(self.line.lstrip(" \t-*•"))
        if main.quantity_at and re.search(r"\w", self.line[: main.quantity_at[0]]):
            start = main.quantity_at[0]
        count = write_number(self.factor) + (" " if self.line[start].isalpha() else " x ")
        (_, end), spelled = self.inflected(word, inflect_unit, self.factor > 1)
        opening = self.line[start : word[0]] + spelled
        if opening[:2].istitle():
            opening = opening[0].lower() + opening[1:]
        yield (start, end), count + opening

    def multiplied(self, amount: Amount) -> Iterator[_Edit]:
        most = Fraction(0)
        for value, place in (amount.quantity, amount.quantity_at), (amount.upper, amount.upper_at):
            if value is not None and place:
                most = value
                yield place, self.number(value * self.factor, amount, place)
        plural = most * self.factor > 1
        if amount.part_at:  # the "and a half" after a unit is in the new number
            yield amount.part_at, ""
        elif plural == (most > 1) and not PLURAL_MARK.search(self.line):
            return
        if amount.unit_at:
            yield self.inflected(amount.unit_at, inflect_unit, plural)
        else:
            for place in counted_nouns(self.parser, self.parsed, amount):
                yield self.inflected(place, inflect, plural)

    def inflected(
        self, place: Place, rule: Callable[[Language, str, bool], str], plural: bool
    ) -> _Edit:
        """A word in the plural or singular, which leaves no need for an "(s)" after it."""
        start, end = place
        mark = PLURAL_MARK.match(self.line, end)
        word = rule(self.language, self.line[start:end], plural)
        return (start, mark.end() if mark else end), word

    def number(self, value: Fraction, amount: Amount, place: Place) -> str:
        """A new number in the style of the one that it replaces."""
        old = self.line[slice(*place)]
        before, after = self.line[: place[0]][-1:], self.line[place[1] :]
        mark = re.search("[.,]", old) if (amount.quantity or 0) % 1 else None
        text = write_number(value, self.units[amount.unit] if amount.unit else None, bool(mark))
        text = text.replace(".", mark[0]) if mark else text
        whole, _, part = text.rpartition(" ")
        if part in GLYPHS and (before == "/" or not set(GLYPHS.values()).isdisjoint(self.line)):
            text = whole + GLYPHS[part]
        elif before == "/" and "/" in text:
            text = f" {text}"
        # "one 14-oz can" must not become "2 14-oz cans", which is easily read as 214.
        if old[-1].isalpha() and re.match(r" \d", after):
            return f"{text} x"
        # Nor may "1 2 cup bowl" become "2 2 cup bowls", which reads as one number written twice.
        return f"{text} x" if re.match(rf" {re.escape(text)} ?[^\W\d]", after) else text
