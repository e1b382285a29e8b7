"""Scaling a recipe by rewriting the amounts in its lines, and the nouns that agree with them."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from numbers import Rational

from recipebowl.bundle.bundle import Bundle
from recipebowl.errors import InputError
from recipebowl.recipe import Recipe
from recipebowl.text.amounts import Amount, Place
from recipebowl.text.language import Language, offsets
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spelling import GLYPHS, inflect, inflect_unit, write_number
from recipebowl.text.units import get_units

Factor = Fraction | int | float | str
MAX_FACTOR = 1000

_Edit = tuple[Place, str]


def read_factor(language: Language, factor: Factor) -> Fraction:
    """A factor such as 2, 0.5, "1 1/2" or "half", exactly. The float nearest 1/3 is 1/3."""
    value = None
    if isinstance(factor, str):
        tokens = language.split(factor.strip().strip("xX×")) if len(factor) < 40 else []
        number = get_numbers(language).match(tokens, 0)
        # "1,500" may be one and a half or fifteen hundred.
        if number and number.end == len(tokens) and not re.search(r"[1-9],\d{3}", factor):
            value = number.value
    elif isinstance(factor, float) and math.isfinite(factor):
        value = Fraction(factor).limit_denominator(MAX_FACTOR)
    elif isinstance(factor, Rational) and not isinstance(factor, bool):
        value = Fraction(int(factor.numerator), int(factor.denominator))
    if value is None or not Fraction(1, MAX_FACTOR) <= value <= MAX_FACTOR:
        raise InputError(
            f"Cannot scale by {repr(factor)[:40]}. "
            f"Give a number from 1/{MAX_FACTOR} to {MAX_FACTOR}, such as 2, 1/2 or 1.5."
        )
    return value


def factor_for(language: Language, recipe: Recipe, servings: Factor) -> Fraction:
    """The factor that makes a recipe serve this many."""
    if not recipe.servings:
        raise InputError("The recipe does not say how many it serves. Give a factor, such as 2.")
    return read_factor(language, servings) / Fraction(recipe.servings).limit_denominator(100)


def scale(bundle: Bundle, recipe: Recipe, factor: Factor) -> Recipe:
    """The recipe with its lines and servings multiplied. Steps stay as written."""
    times = read_factor(bundle.table.language, factor)
    return replace(
        recipe,
        ingredients=tuple(scale_line(bundle, line, times) for line in recipe.ingredients),
        servings=recipe.servings and float(Fraction(recipe.servings) * times),
    )


def scale_line(bundle: Bundle, line: str, factor: Fraction) -> str:
    """An ingredient line times `factor`. Pack sizes, lengths and all other words are kept."""
    if factor == 1:
        return line
    edits = dict(_Scaler(bundle, line, factor).edits())
    done = len(line)
    for (start, end), text in sorted(edits.items(), reverse=True):
        if end <= done:
            line, done = line[:start] + text + line[end:], start
    return line


def implies_one(language: Language, line: str, amount: Amount) -> bool:
    """Whether a unit without a number means one of it, as in "small bunch of parsley"."""
    if amount.quantity is not None or not amount.unit_at:
        return False
    start, end = amount.unit_at
    singular = inflect_unit(language, line[start:end], False) == line[start:end]
    before, numbers, units = (
        language.split(line[:start]),
        get_numbers(language),
        get_units(language),
    )
    return singular and all(
        not token.isalpha() or numbers.has_role(before, at, "size") or units.match(before, at)
        for at, token in enumerate(before)
    )


class _Scaler:
    def __init__(self, bundle: Bundle, line: str, factor: Fraction) -> None:
        self.bundle, self.line, self.factor = bundle, line, factor
        self.language = bundle.table.language
        self.units = get_units(self.language)
        self.amounts = bundle.parser.parse(line).amounts

    def edits(self) -> Iterator[_Edit]:
        for amount in self.amounts:
            if amount.role == "main" and (pack := self.uncounted_pack(amount)):
                yield from self.count_of_one(amount, pack)
                # What stands between, as in "400g/14oz can", is the same pack's size.
                rest = [a for a in self.amounts if a.quantity_at and a.quantity_at > pack]
                for other in rest:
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
        if self.units[main.unit].kind == "count":
            return None
        after = main.unit_at[1]
        for other in self.amounts:
            if other.role == "equivalent" and other.unit_at and other.quantity_at:
                joined = not re.search(r"\w", self.line[after : other.quantity_at[0]])
                after = other.unit_at[1] if joined else after
        found = re.compile(r"[.)\s]*([^\W\d]+)(?![\w-])").match(self.line, after)
        unit = found and self.units.match([found[1]], 0)
        if not (found and unit and unit[0].pack) or self.units[main.unit].name == "cup":
            return None
        foods = self.bundle.reader.read(self.line).mentions
        named = any(m.start == found.start(1) and m.words.startswith(found[1]) for m in foods)
        named = named and self.language.key(found[1]) not in ("can", "tin")  # "pot barley"
        singular = inflect_unit(self.language, found[1], False) == found[1]
        return found.span(1) if singular and not named else None

    def count_of_one(self, main: Amount, word: Place) -> Iterator[_Edit]:
        start = len(self.line) - len(self.line.lstrip(" \t-*•"))
        if main.quantity_at and re.search(r"\w", self.line[: main.quantity_at[0]]):
            start = main.quantity_at[0]
        count = write_number(self.factor) + (" " if self.line[start].isalpha() else " x ")
        spelled = inflect_unit(self.language, self.line[slice(*word)], self.factor > 1)
        opening = self.line[start : word[0]] + spelled
        if opening[:2].istitle():
            opening = opening[0].lower() + opening[1:]
        yield (start, word[1]), count + opening

    def multiplied(self, amount: Amount) -> Iterator[_Edit]:
        most = Fraction(0)
        for value, place in (amount.quantity, amount.quantity_at), (amount.upper, amount.upper_at):
            if value is not None and place:
                most = value
                yield place, self.number(value * self.factor, amount, place)
        plural = most * self.factor > 1
        if amount.part_at:  # the "and a half" after a unit is in the new number
            yield amount.part_at, ""
        elif plural == (most > 1):
            return
        if amount.unit_at:
            written = self.line[slice(*amount.unit_at)]
            yield amount.unit_at, inflect_unit(self.language, written, plural)
        else:
            for start, end in self.nouns(amount):
                yield (start, end), inflect(self.language, self.line[start:end], plural)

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
        return f"{text} x" if old[-1].isalpha() and re.match(r" \d", after) else text

    def nouns(self, amount: Amount) -> Iterator[Place]:
        """The words that a plain count counts: "lemon" and "lime" in "1 big lemon or lime"."""
        line, language, reader = self.line, self.language, self.bundle.reader
        numbers = get_numbers(language)
        start = (amount.upper_at or amount.quantity_at or (0, 0))[1]
        later = [a.quantity_at[0] for a in self.amounts if a.quantity_at and a.scales]
        names = [s for s in self.bundle.tagger.tag(line, "line") if s.label == "ingredient"]
        reading = reader.read(line)
        ends = [s.end for s in names if s.end > start] or [
            m.end for m in reading.mentions if m.start >= start
        ]
        if not ends or re.match(r"\s*[,;)]", line[start:]):
            return
        stop = min((at for at in later if at >= start), default=len(line))
        if stop < ends[0] and (closing := re.search(r"[)\]]", line[stop : ends[0]])):
            start, stop = stop + closing.end(), len(line)  # "1 large (200 g) onion"
        text = line[start : min(ends[0], stop)]
        tokens = language.split(text)
        needed = {food for need in reading.needs for food in need}
        first = start
        for at, (token, offset) in enumerate(zip(tokens, offsets(text, tokens), strict=True)):
            place = (start + offset, start + offset + len(token))
            joins = numbers.has_role(tokens, at + 1, "and") and at + 2 < len(tokens)
            if numbers.has_role(tokens, at + 1, "of", "plus") and token.isalpha() and not joins:
                yield place  # "1 side of salmon"
                return
            if numbers.has_role(tokens, at + 1, "or"):
                alone = reader.read(line[first : place[1]]).needs
                first = place[1]
                if alone and alone[0][0] in needed:
                    yield place
            elif at == len(tokens) - 1 and place[1] == ends[0]:
                yield place
