"""Writing a new amount in the place of an old one, in the style of the text around it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from recipebowl.lines.quantity import Quantity, joined
from recipebowl.lines.results import Amount
from recipebowl.lines.totals import quantity_of
from recipebowl.lines.words import PLURAL_MARK
from recipebowl.text.language import Language
from recipebowl.text.spans import Place
from recipebowl.text.spelling import GLYPHS, inflect_unit, write_number
from recipebowl.text.units import get_units

Edit = tuple[Place, str]

RESTATING_GAP = re.compile(r"\.?\s*(?:/|(\()(?:about )?)\s*")
"""What stands between an amount and the same in another unit."""

_SPELT_OUT = {"tsp": "teaspoon", "tbsp": "tablespoon", "oz": "ounce", "lb": "pound"}
_IN_FULL = re.compile("spoon|ounce|pound", re.IGNORECASE)
_UNIT_AGAIN = re.compile(r"\s?[^\W\d]+")
_ABBREVIATION_STOP = re.compile(r"\.(?= [a-z(]|\))")


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with edits made. Of two that overlap, the later one counts."""
    done = len(text)
    for (start, end), new in sorted(dict(edits).items(), reverse=True):
        if end <= done:
            text, done = text[:start] + new + text[end:], start
    return text


class Restater:
    """Makes the edits for one ingredient line or step."""

    def __init__(self, language: Language, text: str) -> None:
        self.language, self.text, self.units = language, text, get_units(language)

    def restated(self, old: Sequence[Amount], new: Sequence[Quantity]) -> Iterator[Edit]:
        """The edits that put some quantities in the place of amounts that stand together."""
        first, (one, *more) = old[0], new
        same_shape = (first.upper is None) == (one.upper is None) and not more and len(old) == 1
        if same_shape and one.unit == first.unit:
            yield from self._in_place(first, one)
            return
        start, end = self.place_of(old)
        written = self.text[slice(*first.unit_at)] if first.unit_at else ""
        parts = [self._written(part, first, written) for part in new]
        if (
            first.unit_at
            and same_shape
            and one.is_metric == quantity_of(self.language, first).is_metric
        ):
            # Words such as "heaped", and the want of a space in "500g", still hold.
            numbers_end = (first.upper_at or first.quantity_at or (0, 0))[1]
            between = self.text[numbers_end : first.unit_at[0]]
            if between or one.is_metric:
                parts = [(parts[0][0], between, parts[0][2])]
        counted = re.search(r"\d $", self.text[:start])  # "2 795 g cans" would read as one number
        yield (
            (start, end),
            "x " * bool(counted) + joined(["".join(part) for part in parts], one.kind),
        )

    def place_of(self, amounts: Sequence[Amount]) -> Place:
        """From the first number to the last unit, with any "(s)" or full stop that is its own."""
        last = amounts[-1]
        start, end = min(amounts[0].places)[0], max(last.places)[1]
        if last.unit_at and last.upper_at and last.upper_at > last.unit_at:  # "100 g - 150 g"
            again = _UNIT_AGAIN.match(self.text, end)
            end = again.end() if again else end
        tail = PLURAL_MARK.match(self.text, end) or _ABBREVIATION_STOP.match(self.text, end)
        return start, tail.end() if tail else end

    def inflected(
        self, place: Place, rule: Callable[[Language, str, bool], str], plural: bool
    ) -> Edit:
        """A word in the plural or singular, which leaves no need for an "(s)" after it."""
        start, end = place
        mark = PLURAL_MARK.match(self.text, end)
        word = rule(self.language, self.text[start:end], plural)
        return (start, mark.end() if mark else end), word

    def changes_number(self, old: Amount, new: Quantity) -> bool:
        """Whether the noun after an amount has to be made singular or plural."""
        was_plural = (old.upper or old.quantity or 0) > 1
        return was_plural != (new.most > 1) or bool(old.part_at or PLURAL_MARK.search(self.text))

    def _in_place(self, old: Amount, new: Quantity) -> Iterator[Edit]:
        for end, place in (new, old.quantity_at), (new.at_most, old.upper_at):
            if place:
                yield place, self._guarded(self._number(end, old, place), place)
        if old.part_at:  # the "and a half" after a unit is in the new number
            yield old.part_at, ""
        if old.unit_at and self.changes_number(old, new):
            yield self.inflected(old.unit_at, inflect_unit, new.most > 1)

    def _written(self, new: Quantity, old: Amount, old_unit: str) -> tuple[str, str, str]:
        """The numbers, a space and the unit, which is spelt out if the old one was."""
        ends = (new, new.at_most) if new.upper else (new,)
        numbers = "-".join(self._number(end, old, min(old.places)) for end in ends)
        if new.unit is None:
            return numbers, "", ""
        word = self.units[new.unit].spell(new.most)
        if new.unit == old.unit:
            word = inflect_unit(self.language, old_unit, new.most > 1)
        elif new.unit in _SPELT_OUT and _IN_FULL.search(old_unit):
            word = inflect_unit(self.language, _SPELT_OUT[new.unit], new.most > 1)
        return numbers, " ", word

    def _number(self, new: Quantity, old: Amount, place: Place) -> str:
        """The value of a quantity, in the style of the number that it replaces."""
        same_unit = new.unit == old.unit and (old.quantity or 0) % 1
        mark = re.search("[.,]", self.text[slice(*place)]) if same_unit else None
        unit = self.units[new.unit] if new.unit else None
        eighths = new.value.denominator == 8 and not new.is_metric  # no spoon says 0.125
        text = write_number(new.value, unit, (bool(mark) and not eighths) or new.is_in_tenths)
        text = text.replace(".", mark[0]) if mark else text
        whole, _, part = text.rpartition(" ")
        after_slash = self.text[: place[0]].endswith("/")
        if part in GLYPHS and (after_slash or not set(GLYPHS.values()).isdisjoint(self.text)):
            return whole + GLYPHS[part]
        return f" {text}" if after_slash and "/" in text else text

    def _guarded(self, number: str, place: Place) -> str:
        """A count with an "x" after it, where it would run into the number that follows."""
        after = self.text[place[1] :]
        # "one 14-oz can" must not become "2 14-oz cans", which is easily read as 214.
        if (self.text[place[1] - 1].isalpha() or "/" in number) and re.match(r" \d", after):
            return f"{number} x"
        # Nor may "1 2 cup bowl" become "2 2 cup bowls", which reads as one number written twice.
        return f"{number} x" if re.match(rf" {re.escape(number)} ?[^\W\d]", after) else number
