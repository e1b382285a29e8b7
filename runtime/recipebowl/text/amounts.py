"""Finding the amounts in an ingredient line, and what each one means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from recipebowl.text.language import Language, offsets
from recipebowl.text.numbers import DASHES, Number, get_numbers
from recipebowl.text.tagger import Span
from recipebowl.text.units import Unit, get_units

Place = tuple[int, int]
"""The start and end of some characters in a line."""

_OPEN = frozenset("([{（")
_NUMBERED = re.compile(r"\s*\d{1,2}[.)]\s")
_MEASURES = ("mass", "volume")


@dataclass(frozen=True, slots=True)
class Amount:
    """A number or range with its unit, and the place of each in the line.

    Its `role` is one of:

    - "main": how much the line calls for;
    - "plus" or "minus": added to or taken from the amount before ("1 cup plus 2 tbsp", "1lb 2oz");
    - "equivalent": the same in other units ("100g/3½oz");
    - "pack": the weight or volume of each thing counted ("2 (400 g) cans");
    - "size": a length, or a further part of a pack's size;
    - "alternative": how much of something else would do ("or 1 tsp dried");
    - "other": any other amount of food ("beaten with 2 tbsp milk").

    `part_at` is the place of a fraction that follows the unit, as in "1컵 반" and "a cup and a
    half". `quantity` includes it, so whoever writes a new quantity takes it out of the line.
    """

    role: str
    quantity: Fraction | None
    upper: Fraction | None
    unit: str | None
    quantity_at: Place | None
    upper_at: Place | None
    unit_at: Place | None
    part_at: Place | None = None

    @property
    def places(self) -> list[Place]:
        """Where its numbers and its unit are."""
        return [p for p in (self.quantity_at, self.upper_at, self.unit_at, self.part_at) if p]

    @property
    def scales(self) -> bool:
        """Whether this number grows with the recipe."""
        return self.quantity is not None and self.role not in ("pack", "size")


@dataclass(slots=True)
class _Found:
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
        return self.unit.kind if self.unit else "count"


def find_amounts(
    language: Language, text: str, spans: Sequence[Span], foods: Sequence[Place]
) -> tuple[Amount, ...]:
    """The amounts of a line, in order.

    `spans` are the tagger's, and settle doubtful words. `foods` are the places of known foods,
    whose numbers ("7-Up", "five-spice powder") are not amounts.
    """
    return _Line(language, text, spans).amounts(foods)


class _Line:
    def __init__(self, language: Language, text: str, spans: Sequence[Span]) -> None:
        self.numbers, self.units = get_numbers(language), get_units(language)
        self.tokens = language.split(text)
        self.starts = offsets(text, self.tokens)
        labels = {at: span.label for span in spans for at in range(span.start, span.end)}
        self.labels = [labels.get(start, "") for start in self.starts]
        skip = 2 if _NUMBERED.match(text) else 0
        worded = (i for i, token in enumerate(self.tokens) if i >= skip and token[-1].isalnum())
        self.first = next(worded, skip)

    def amounts(self, foods: Sequence[Place]) -> tuple[Amount, ...]:
        found, at = [], self.first
        while at < len(self.tokens):
            amount = self.amount_at(at)
            if amount and not amount.unit and any(a <= self.starts[at] < b for a, b in foods):
                amount = None
            found += [amount] if amount else []
            at = amount.end if amount else at + 1
        found = self.with_roles(found)
        return tuple(
            Amount(
                f.role,
                f.low.value + (f.part.value if f.part else 0) if f.low else None,
                f.high.value if f.high else None,
                f.unit.name if f.unit else None,
                self.place(f.low.start, f.low.end) if f.low else None,
                self.place(f.high.start, f.high.end) if f.high else None,
                f.unit_tokens and self.place(*f.unit_tokens),
                self.part_place(f),
            )
            for f in found
        )

    def place(self, start: int, end: int) -> Place:
        return self.starts[start], self.starts[end - 1] + len(self.tokens[end - 1])

    def part_place(self, found: _Found) -> Place | None:
        """From the end of the unit, so that taking the fraction out leaves no gap."""
        if found.part is None:
            return None
        return self.place(found.start, found.part.start)[1], self.place(found.start, found.end)[1]

    def token(self, at: int) -> str:
        return self.tokens[at] if 0 <= at < len(self.tokens) else ""

    def has(self, at: int, *roles: str) -> bool:
        return self.numbers.has_role(self.tokens, at, *roles)

    def amount_at(self, at: int) -> _Found | None:
        low = self.numbers.match(self.tokens, at)
        if low is None:
            unit = self.units.match(self.tokens, at)
            if unit and (self.labels[at] == "unit" or (unit[0].pack and self.is_unit(at, *unit))):
                return _Found(at, unit[1], unit=unit[0], unit_tokens=(at, unit[1]))
            return None
        found = _Found(at, low.end, low)
        end = low.end + (self.token(low.end) in DASHES and self.has(low.end + 1, "range"))
        if self.token(end) in DASHES or self.has(end, "range"):
            high = self.numbers.match(self.tokens, end + 1 + (self.token(end + 1) in DASHES))
            if high and high.value > low.value and not self.is_pack_size(found, high):
                found.high, found.end = high, high.end
        self.add_unit(found)
        if not self.is_amount(found):
            return None
        if found.unit and not found.high and low.value.denominator == 1:
            found.part = self.numbers.match_part(self.tokens, found.end)
            found.end = found.part.end if found.part else found.end
        return found

    def is_pack_size(self, found: _Found, high: Number) -> bool:
        """Whether "1-14 oz can" is one can rather than a range."""
        unit = self.units.match(self.tokens, high.end + (self.token(high.end) in DASHES))
        after = unit and self.units.match(self.tokens, unit[1] + (self.token(unit[1]) == "."))
        return bool(after and after[0].pack and found.low and high.value > 3 * found.low.value)

    def is_unit(self, at: int, unit: Unit, end: int) -> bool:
        """Whether a unit's word is meant as one: not so in "4 cloves" or "2 T-bone steaks"."""
        if self.labels[at] == "unit":
            return True
        if unit.factor:
            return self.labels[at] != "ingredient" or self.token(end) not in DASHES
        leads = "ingredient" not in self.labels[: at + 1]
        return leads and "ingredient" in self.labels[end:]

    def add_unit(self, found: _Found) -> None:
        at = found.end
        while not (unit := self.units.match(self.tokens, at)):
            if at > found.end + 3 or not (self.token(at) in DASHES or self.has(at, "size", "of")):
                return
            at += 1
        if self.is_unit(at, *unit) or (found.start > self.first and self.labels[at] == "comment"):
            found.unit, found.unit_tokens, found.end = unit[0], (at, unit[1]), unit[1]

    def is_amount(self, found: _Found) -> bool:
        """Rule out "2% milk", "a little" and "cut in half"."""
        at, end = found.start, found.end
        after = end + (self.token(end) in DASHES)
        if not found.unit and self.has(after, "other"):
            return False
        if self.has(at, "article") and found.low and found.low.end == at + 1:
            opens = at == self.first or self.has(at - 1, "about", "plus")
            vague = self.has(at + 1, "vague") or self.has(at + 2, "vague")
            return opens and not vague and (at == self.first or found.unit is not None)
        if found.kind in _MEASURES:
            return True
        if self.token(at) == "00":  # a grade of flour
            return False
        glued = self.place(at, end)[1] in self.starts[end : end + 1]
        leads = self.has(at - 1, "of") and "ingredient" not in self.labels[: at + 1]
        if self.labels[at] == "quantity" or leads:
            return True
        written = not self.tokens[at].isalpha()
        if found.unit or not written:
            return written or (at == self.first and self.labels[at] != "ingredient")
        if at == self.first:
            return not (glued and self.labels[at] == "ingredient")
        listed = self.token(at - 1) == "," and self.labels[end : end + 1] == ["comment"]
        if self.follows_name(found):
            return True
        return not glued and (listed or self.has(at - 1, "or", "plus", "about", "times"))

    def with_roles(self, found: list[_Found]) -> list[_Found]:
        for amount in found:
            amount.role = "size" if amount.kind == "length" else "other"
        main = next((f for f in found if self.may_be_main(f)), None)
        if main is None:
            return found
        main.role = "main"
        rest = found[found.index(main) + 1 :]
        if rest and main.unit and (high := rest[0].low) and self.is_range(main, rest[0]):
            upper = rest.pop(0)
            found.remove(upper)
            main.high, main.end = high, upper.end
        if main.unit is None and (unit := self.later_unit(main, rest)):
            main.unit, main.unit_tokens = unit.unit, unit.unit_tokens
        counted = main.kind == "count"
        before = main
        for amount in rest:
            if amount.low and amount.role != "size":
                amount.role = self.role_of(amount, before, main if counted else None)
            if amount.low or amount.unit_tokens == main.unit_tokens:
                before = amount
        return [f for f in found if f.low or f.role == "main"]

    def may_be_main(self, found: _Found) -> bool:
        if found.kind == "length":
            leads = "ingredient" not in self.labels[: found.start]
            return leads and found.start == self.first and self.names_next(found)
        if found.start == self.first or self.labels[found.start] in ("quantity", "unit"):
            return True
        if "ingredient" not in self.labels[: found.start]:
            return found.low is not None
        return found.low is not None and self.follows_name(found)

    def follows_name(self, found: _Found) -> bool:
        """Whether an amount is set off after the name: "Onion - 1, chopped", "eggs x 2"."""
        before = self.token(found.start - 1)
        opens = before in (":", "(", ",", *DASHES) or self.has(found.start - 1, "times")
        if found.unit is None and not opens:
            return False
        return not before[1:].isalpha() and self.token(found.end) in ("", ",", ".", "(", ")")

    def names_next(self, found: _Found) -> bool:
        """Whether a length is the amount, as in "2 cm ginger", and not a size."""
        return self.labels[found.start] == "quantity" and self.token(found.end - 2) not in DASHES

    def is_range(self, low: _Found, high: _Found) -> bool:
        """Whether two amounts with a unit each are one range: "100 g - 150 g"."""
        joined = self.token(low.end) in DASHES or self.has(low.end, "range")
        rises = bool(low.low and high.low and high.low.value > low.low.value and not low.high)
        return joined and rises and high.start == low.end + 1 and high.unit is low.unit

    def later_unit(self, main: _Found, rest: list[_Found]) -> _Found | None:
        """The unit of a count that comes after a size or the name: "2 garlic cloves"."""
        for amount in rest:
            between = range(main.end, amount.start)
            if any(self.has(i, "or", "plus") and self.labels[i] == "comment" for i in between):
                return None
            if amount.low is None and amount.kind != "length":
                return amount
        return None

    def role_of(self, amount: _Found, before: _Found, count: _Found | None) -> str:
        """The role of an amount after the main one, which is `count` if that counts things."""
        gap = range(before.end, amount.start)
        words = [i for i in gap if self.tokens[i][0].isalpha() or self.has(i, "plus", "times")]
        joiners = [i for i in words if not self.has(i, "about", "size")]
        named = "ingredient" in self.labels[: amount.start]
        sized = before.role in ("pack", "size") and before.kind in _MEASURES and not joiners
        after = amount.end + (self.token(amount.end) == ".")
        each = self.has(after, "each") or any(self.has(i, "each") for i in joiners[-1:])
        if amount.kind in _MEASURES and each and (count or named):
            return "size" if sized else "pack"
        if joiners and self.has(joiners[-1], "or") and (named or before.role != "pack"):
            return "alternative" if named or amount.unit is before.unit else "equivalent"
        if count and amount.kind in _MEASURES:
            if sized and not self.has(after, "total"):
                return "size"
            packed = count.unit and count.unit.pack and not self.has(after, "total")
            inside = count.unit_tokens is None or amount.start < count.unit_tokens[0]
            timed = all(self.has(i, "times", "of", "range") for i in joiners)
            if not named and timed and (inside or packed) and self.token(amount.start - 1) != "/":
                return "pack"
            if packed and before.role == "main" and not any(self.has(i, "plus") for i in joiners):
                return "pack"
        if len(joiners) == 1 and not named and self.has(joiners[0], "plus", "minus"):
            return "minus" if self.has(joiners[0], "minus") else "plus"
        if joiners and self.has(joiners[-1], "plus") and self.labels[joiners[-1]] == "comment":
            return "other"
        falls = (
            before.unit and amount.unit and (before.unit.factor or 0) > (amount.unit.factor or 0)
        )
        if not gap and falls and before.kind == amount.kind:
            return "plus"
        if not amount.unit:
            # "4 9 x 5-inch sheets", "20 16/20 shrimp"
            if self.has(amount.end, "times") or (not named and count and before is count):
                return "size"
            if named and self.labels[amount.start] != "quantity":
                return "other"
        marks = {
            self.tokens[i] for i in range(joiners[-1] if joiners else before.end, amount.start)
        }
        restates = self.labels[amount.start] == "quantity" or not marks.isdisjoint(
            {*_OPEN, "/", ","}
        )
        return "equivalent" if restates and before.role != "alternative" else "other"
