"""Scaling and converting the amounts in a recipe's steps."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from recipebowl.foods.reader import FoodReader, Mention
from recipebowl.lines.amounts import step_amounts
from recipebowl.lines.kitchen import Kitchen, Stuff, cue
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.restating import RESTATING_GAP, Edit, Restater, edited
from recipebowl.lines.results import Amount
from recipebowl.lines.temperatures import converted_temperatures
from recipebowl.lines.totals import quantity_of
from recipebowl.text.spelling import inflect

_SENTENCE_END = re.compile(r"[.;!?](?=\s+[A-Z가-힣]|\s*$)|;")
_CLAUSE_END = re.compile(r",|\bthen\b|\buntil\b")
_BEFORE_ITS_FOOD = re.compile(
    r"\.?\s*(?:\([^()]*\)|/\S+(?: oz)?)?\s*"
    r"(?:(?!(?:in|into|to|and|with|on|over|for)\b)[\w-]+\s+){0,4}"
)
_BEFORE_A_COUNTED_FOOD = re.compile(r" (?:(?:of|the|large|small|medium|whole|more|remaining) )*")
_FEWEST_PIECES = 4  # two or three pieces are layers or loaves, whose number the tins settle
_LONGEST_STEP = 5000


def scale_step(
    reader: FoodReader,
    step: str,
    factor: Fraction,
    kitchen: Kitchen,
    counts: Mapping[int, Fraction],
) -> str:
    """A step times `factor`. `counts` has how many the lines count of each of their foods, or 0.

    Times, temperatures, the sizes of tins, and amounts for each item stay the same.
    """
    if len(step) > _LONGEST_STEP:
        return step
    edits = _Step(reader, step, factor, kitchen, counts).edits()
    return edited(step, [*edits, *converted_temperatures(kitchen, step)])


class _Step:
    def __init__(
        self,
        reader: FoodReader,
        text: str,
        factor: Fraction,
        kitchen: Kitchen,
        counts: Mapping[int, Fraction],
    ) -> None:
        self.reader, self.text, self.factor, self.kitchen = reader, text, factor, kitchen
        self.language, self.counts = kitchen.language, counts
        self.restater = Restater(self.language, text)
        self.amounts = list(step_amounts(self.language, text))
        self.mentions = reader.scan(text) if self.amounts else ()

    def edits(self) -> Iterator[Edit]:
        for amount in self.amounts:
            old = quantity_of(self.language, amount)
            before, after = self.around(amount)
            if old.kind == "length" or self.is_size(amount, after):
                continue
            if not old.is_count:
                yield from self.measure(amount, old, not self.is_for_each(before, after))
            elif self.factor != 1 and not self.is_for_each(before, after):
                yield from self.count(amount, old, before, after)

    def around(self, amount: Amount) -> tuple[str, str]:
        """The amount's sentence, before it and after it."""
        start, end = min(amount.places)[0], max(amount.places)[1]
        ends = [found.end() for found in _SENTENCE_END.finditer(self.text)]
        first = max((at for at in ends if at <= start), default=0)
        last = min((at for at in ends if at > end), default=len(self.text))
        return self.unshared[first:start], self.unshared[end:last]

    @cached_property
    def unshared(self) -> str:
        """The step with blanks for the "each" of "1 tsp each salt and pepper"."""
        ends = (max(amount.places)[1] for amount in self.amounts if amount.unit)
        found = (cue(self.language, "each food").match(self.text, end) for end in ends)
        return edited(self.text, ((each.span(), " " * len(each[0])) for each in found if each))

    def says(self, name: str, text: str) -> bool:
        return bool(cue(self.language, name).search(text))

    def opens_with(self, name: str, text: str) -> bool:
        return bool(cue(self.language, name).match(text))

    def is_size(self, amount: Amount, after: str) -> bool:
        """Whether it is the size of a tin or a pack, or no amount at all, as "180 C" is not."""
        start, end = min(amount.places)[0], max(amount.places)[1]
        unit = self.text[slice(*amount.unit_at)] if amount.unit_at else ""
        if unit in ("C", "c") and (amount.quantity or 0) > 20:
            return True
        if self.text[:start].endswith("-") or (
            self.text[start:end][:1].isalpha() and unit[-3:] == "ful"
        ):
            return True
        return bool(unit) and self.opens_with("size", after.lstrip(".)"))

    def is_for_each(self, before: str, after: str) -> bool:
        """Whether it is the amount for one item or one go, of which there will be more."""
        if self.says("each before", before):
            return True
        if self.says("each after", _CLAUSE_END.split(after)[0]):
            return True
        repeated = self.opens_with("mixture", after) and self.says("repeated", self.text)
        portioned = repeated or self.opens_with("portioned", after)
        return portioned and not self.says("put aside", before + after)

    def food_after(self, amount: Amount, gap: re.Pattern[str]) -> Mention | None:
        end = max(amount.places)[1]
        mention = next((each for each in self.mentions if each.start >= end), None)
        return mention if mention and gap.fullmatch(self.text, end, mention.start) else None

    def stuff(self, amount: Amount, mention: Mention) -> Stuff:
        words = self.text[min(amount.places)[0] : mention.end]
        return Stuff(self.reader.table, mention.food, words)

    def measure(self, amount: Amount, old: Quantity, grows: bool) -> Iterator[Edit]:
        mention, factor = self.food_after(amount, _BEFORE_ITS_FOOD), self.factor if grows else 1
        stuff = Stuff(self.reader.table)
        if mention and not self.opens_with("mixture", self.text[max(amount.places)[1] :]):
            stuff = self.stuff(amount, mention)
        in_words = self.text[min(amount.places)[0]].isalpha()
        if in_words and stuff.food not in self.counts and not stuff.is_in("on tap"):
            return  # "make yourself a cup of tea"
        new = old.times(factor)
        converted = None if self.is_restated(amount) else self.kitchen.converted(new, stuff)
        if converted or factor != 1:
            exact = self.kitchen.exact and not converted
            parts = (new,) if exact else self.kitchen.measured(converted or new, stuff)
            yield from self.restater.restated([amount], parts)

    def is_restated(self, amount: Amount) -> bool:
        """Whether the same is given in other units beside it: "1 cup (240 ml)"."""
        pairs = (
            sorted((amount, other), key=lambda a: a.places) for other in self.amounts if other.unit
        )
        return any(
            RESTATING_GAP.fullmatch(self.text[max(one.places)[1] : min(two.places)[0]])
            for one, two in pairs
        )

    def count(self, amount: Amount, old: Quantity, before: str, after: str) -> Iterator[Edit]:
        """A count grows if it is of pieces to make, or of a food that the lines count too."""
        new = old.times(self.factor)
        if self.says("divided", before):
            whole = self.text[slice(*amount.unit_at)] if amount.unit_at else ""
            if old.value >= _FEWEST_PIECES and self.opens_with(
                "pieces", f" {whole}".rstrip() + after
            ):
                yield from self.restater.restated(
                    [amount], [new if self.kitchen.exact else new.rounded()]
                )
            return
        mention = self.food_after(amount, _BEFORE_A_COUNTED_FOOD)
        listed = self.counts.get(mention.food, 0) if mention else 0
        # One of several, as in "lay 1 tortilla in the pan", is one at a time.
        is_share = 1 < old.value < listed and not self.says("repeated", self.text)
        if (
            not mention
            or not (old.value == listed or is_share)
            or self.text[min(amount.places)[0]].isalpha()
        ):
            return
        if not self.kitchen.exact:
            (new,) = self.kitchen.measured(new, self.stuff(amount, mention))
        yield from self.restater.restated([amount], [new])
        is_direct = "of" not in self.text[max(amount.places)[1] : mention.start].split()
        if not amount.unit and is_direct and self.restater.changes_number(amount, new):
            yield self.restater.inflected((mention.start, mention.end), inflect, new.most > 1)
