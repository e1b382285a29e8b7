"""Scaling and converting an ingredient line: its amounts, and the nouns that agree with them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from recipebowl.lines.kitchen import AS_WRITTEN, Kitchen, Stuff, cue
from recipebowl.lines.nouns import counted_nouns
from recipebowl.lines.parser import LineParser
from recipebowl.lines.quantity import Quantity, joined
from recipebowl.lines.restating import RESTATING_GAP, Edit, Restater, edited
from recipebowl.lines.results import Amount
from recipebowl.lines.totals import implies_one, quantity_of
from recipebowl.text.spans import Place
from recipebowl.text.spelling import inflect, inflect_unit, write_number
from recipebowl.text.units import get_units

_NEXT_WORD = re.compile(r"[.)\s]*([^\W\d]+)(?![\w-])")

_Sum = tuple[list[Amount], Quantity]
"""Amounts that stand together as one, such as "1 lb 2 oz", and what they come to."""


def scale_line(parser: LineParser, line: str, factor: Fraction, kitchen: Kitchen) -> str:
    """An ingredient line times `factor`. Pack sizes, lengths and all other words are kept.

    So is a line that asks for one piece of equipment, such as "a 9-inch cake pan".
    """
    reading = parser.reader.read(line)
    if not (reading.needs or reading.name):
        total = parser.parse(line).total
        if total and total.value == 1 and total.unit is None:
            return line
    return scale_amounts(parser, line, factor, kitchen)


def scale_amounts(parser: LineParser, text: str, factor: Fraction, kitchen: Kitchen) -> str:
    """Any text that reads like a line, such as the yield "24 cookies", times `factor`."""
    if factor == 1 and kitchen.system == AS_WRITTEN:
        return text
    return edited(text, _Scaler(parser, text, factor, kitchen).edits())


class _Scaler:
    def __init__(self, parser: LineParser, line: str, factor: Fraction, kitchen: Kitchen) -> None:
        self.parser, self.line, self.factor, self.kitchen = parser, line, factor, kitchen
        self.language = parser.language
        self.units = get_units(self.language)
        self.parsed = parser.parse(line)
        self.restater = Restater(self.language, line)
        self.sums = self.summed()

    def edits(self) -> Iterator[Edit]:
        main, sums = self.parsed.main, self.sums
        pack = self.uncounted_pack(main) if main else None
        if main and pack:
            yield from self.count_of_one(main, pack)
        elif twice := self.said_twice():
            yield twice
            sums = sums[2:]
        for amounts, total in sums:
            first = amounts[0]
            # What stands before the word, as in "400g/14oz can", is the same pack's size.
            is_pack = pack and (
                min(first.places) < pack or first.role not in ("alternative", "other")
            )
            if (
                (first.scales or self.restates_length(first))
                and not is_pack
                and not self.describes(first)
            ):
                yield from self.multiplied(amounts, total)
            elif size := self.pack_size(total):
                yield from self.restater.restated(amounts, [size])

    def restates_length(self, amount: Amount) -> bool:
        """Whether it is the inch of "2.5cm/1in ginger", and so no size."""
        lengths = [each[0] for each, total in self.sums[:2] if total.kind == "length"]
        after_slash = self.line[: min(amount.places)[0]].endswith("/")
        return after_slash and lengths == [self.parsed.main, amount]

    def describes(self, amount: Amount) -> bool:
        """Whether a later amount is the size of something: "a 15-ounce package", "cut into 8"."""
        if amount.role != "main" and cue(self.language, "cut").search(
            self.line[: min(amount.places)[0]]
        ):
            return True
        numbers = amount.upper_at or amount.quantity_at
        is_later = amount.role in ("other", "equivalent") and amount.unit is not None
        return is_later and numbers is not None and self.line[numbers[1] :].startswith("-")

    def summed(self) -> list[_Sum]:
        sums: list[_Sum] = []
        for amount in (each for each in self.parsed.amounts if each.quantity is not None):
            more = quantity_of(self.language, amount)
            if sums and amount.role in ("plus", "minus") and not self.kitchen.exact:
                before, total = sums[-1]
                gap = self.line[max(before[-1].places)[1] : min(amount.places)[0]]
                both = total.plus(more) if amount.role == "plus" else total.minus(more)
                if both and before[0].scales and re.fullmatch(r"[.,]?\s*[\w+]*\s*", gap):
                    sums[-1] = [*before, amount], both
                    continue
            sums.append(([amount], more))
        return sums

    @property
    def gives_own_system(self) -> bool:
        """Whether the line already says how much in the system that is wanted."""
        totals = [
            total
            for (first, *_), total in self.sums
            if first.role not in ("alternative", "other", "plus")
        ]
        return any(self.is_at_home(total) for total in totals)

    def is_at_home(self, total: Quantity) -> bool:
        wants_metric = self.kitchen.system == "metric"
        return total.kind in ("mass", "volume") and total.is_metric == wants_metric

    def said_twice(self) -> Edit | None:
        """For "1 cup (120 g)" and "100g/3½oz", the author's own figure in the wanted system."""
        if len(self.sums) < 2 or any(a[0].role in ("plus", "minus") for a, _ in self.sums):
            return None
        (first, foreign), (second, own) = self.sums[:2]
        if (first[0].role, second[0].role) != ("main", "equivalent") or not self.is_at_home(own):
            return None
        (start, end), (again, last) = map(self.restater.place_of, (first, second))
        gap = RESTATING_GAP.fullmatch(self.line, end, again)
        if not (gap and self.kitchen.is_foreign(foreign)) or (
            gap[1] and self.line[last:][:1] != ")"
        ):
            return None
        parts = self.measured(own.times(self.factor), second[0])
        return (start, last + bool(gap[1])), joined([str(part) for part in parts], own.kind)

    def multiplied(self, amounts: list[Amount], total: Quantity) -> Iterator[Edit]:
        first, new = amounts[0], total.times(self.factor)
        may_convert = first.role in ("alternative", "other", "plus") or not self.gives_own_system
        if first.role == "equivalent" and not self.sums[0][1].is_count:
            may_convert = False
        stuff = self.stuff(first)
        if may_convert and (converted := self.kitchen.converted(new, stuff)):
            stated = [each for each in self.parsed.equivalents if each.kind == "mass"]
            if first.role == "main" and converted.unit == "g" and stated:  # the author weighed it
                converted = stated[0].times(self.factor).to("g") or converted
            yield from self.restater.restated(amounts, self.kitchen.measured(converted, stuff))
        elif self.factor != 1:
            parts = self.measured(new, first)
            yield from self.restater.restated(amounts, parts)
            if not first.unit_at and self.restater.changes_number(first, parts[0]):
                for place in counted_nouns(self.parser, self.parsed, first):
                    yield self.restater.inflected(place, inflect, parts[0].most > 1)

    def measured(self, new: Quantity, old: Amount) -> tuple[Quantity, ...]:
        if self.kitchen.exact or self.factor == 1:
            return (new,)
        main = self.sums[0][1]
        if old.role == "equivalent" and new.unit == "pint" and main.is_metric and new.value % 1:
            # Beside millilitres a pint is a British one, which cups would leave a sixth short.
            new = main.times(self.factor).to("fl oz") or new
        return self.kitchen.measured(new, self.stuff(old))

    def stuff(self, amount: Amount) -> Stuff:
        """The food that an amount is of."""
        reader = self.parser.reader
        reading = reader.read(self.line)
        food = reading.needs[0][0] if reading.needs else None
        if amount.role not in ("alternative", "other"):
            return Stuff(reader.table, food, self.line)
        end = max(amount.places)[1]
        later = (mention.food for mention in reading.mentions if mention.start >= end)
        return Stuff(reader.table, next(later, food), self.line[end:])

    def pack_size(self, size: Quantity) -> Quantity | None:
        """The size of a pack in the wanted system, if the line lacks that. A weight stays one."""
        stuff = Stuff(self.parser.reader.table)
        if self.gives_own_system or not (converted := self.kitchen.converted(size, stuff)):
            return None
        ounces = converted.to("fl oz") if converted.unit == "cup" else None
        return self.kitchen.measured(ounces or converted, stuff)[0]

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

    def count_of_one(self, main: Amount, word: Place) -> Iterator[Edit]:
        """Put the factor before a pack that had no count."""
        count = Quantity(
            self.factor, None if main.quantity else main.unit, language=self.language.code
        )
        if not self.kitchen.exact:
            unit = count.unit if count.is_count else None
            (count,) = self.kitchen.measured(
                replace(count, unit=unit), Stuff(self.parser.reader.table)
            )
        if count.value == 1:
            return
        start = len(self.line) - len(self.line.lstrip(" \t-*•"))
        if main.quantity_at and re.search(r"\w", self.line[: main.quantity_at[0]]):
            start = main.quantity_at[0]
        number = write_number(count.value)
        place, spelled = self.restater.inflected(word, inflect_unit, count.value > 1)
        if not self.line[start].isalpha():
            yield from (((start, start), f"{number} x "), (place, spelled))
            return
        opening = self.line[start : word[0]] + spelled
        if opening[:2].istitle():
            opening = opening[0].lower() + opening[1:]
        yield (start, place[1]), f"{number} {opening}"
