"""What each amount of a line means. `Amount` lists the roles."""

from recipebowl.lines.words import AmountTokens, Words
from recipebowl.text.numbers import DASHES

_RESTATING_MARKS = frozenset("([{（/,")


def with_roles(words: Words, found: list[AmountTokens]) -> list[AmountTokens]:
    """The amounts with their roles. A unit without a number stays only as the main amount."""
    for amount in found:
        amount.role = "size" if amount.kind == "length" else "other"
    main = next((amount for amount in found if _may_be_main(words, amount)), None)
    if main is None:
        return found
    main.role = "main"
    after = found.index(main) + 1
    if after < len(found) and _is_range(words, main, found[after]):
        upper = found.pop(after)
        main.high, main.end = upper.low, upper.end
    if main.unit is None and (unit := _later_unit(words, main, found[after:])):
        main.unit, main.unit_tokens = unit.unit, unit.unit_tokens
    _give_later_roles(words, main, found[after:])
    return [amount for amount in found if amount.low or amount is main]


def _may_be_main(words: Words, found: AmountTokens) -> bool:
    opens, label = found.start == words.first, words.labels[found.start]
    if found.kind == "length":  # the amount in "2 cm ginger", but a size in "2-cm cubes"
        hyphenated = words.token(found.end - 2) in DASHES
        named = words.named_before(found.start)
        return opens and not named and label == "quantity" and not hyphenated
    if opens or label in ("quantity", "unit"):
        return True
    return bool(found.low) and (not words.named_before(found.start) or words.follows_name(found))


def _is_range(words: Words, low: AmountTokens, high: AmountTokens) -> bool:
    """Whether two amounts with a unit each are one range: "100 g - 150 g"."""
    joined = words.joins_range(low.end)
    rises = bool(low.low and high.low and high.low.value > low.low.value and not low.high)
    same_unit = low.unit is not None and high.unit is low.unit
    return joined and rises and same_unit and high.start == low.end + 1


def _later_unit(words: Words, main: AmountTokens, rest: list[AmountTokens]) -> AmountTokens | None:
    """The unit of a count that comes after a size or the name: "2 garlic cloves"."""
    for amount in rest:
        between = range(main.end, amount.start)
        if any(words.has(i, "or", "plus") and words.labels[i] == "comment" for i in between):
            return None
        if amount.low is None and amount.kind != "length":
            # "12 lettuce cups" and "24 shrimp (21 to 25 per lb)" count things.
            return None if amount.is_measure and words.named_before(amount.start) else amount
    return None


def _give_later_roles(words: Words, main: AmountTokens, rest: list[AmountTokens]) -> None:
    before = main
    for amount in rest:
        if amount.low and amount.role != "size":
            amount.role = _Later(words, main, before, amount).role()
        if amount.low or amount.unit_tokens == main.unit_tokens:
            before = amount


class _Later:
    """An amount after the main one, and the rules for its role. The first that applies decides."""

    def __init__(
        self, words: Words, main: AmountTokens, before: AmountTokens, amount: AmountTokens
    ) -> None:
        self.words, self.before, self.amount = words, before, amount
        self.count = main if main.kind == "count" else None
        """The main amount, if it counts things."""
        self.joiners = [
            at
            for at in range(before.end, amount.start)
            if (words.tokens[at][0].isalpha() or words.has(at, "plus", "times"))
            and not words.has(at, "about", "size")
        ]
        """The words that matter between this amount and the one before."""
        self.named = words.named_before(amount.start)
        self.after = amount.end + (words.token(amount.end) == ".")
        self.follows_size = (
            before.role in ("pack", "size") and before.is_measure and not self.joiners
        )

    def role(self) -> str:
        return (
            self.size_of_each()
            or self.choice()
            or self.size_of_pack()
            or self.worded_sum()
            or self.unworded_sum()
            or self.bare_number()
            or self.restatement()
        )

    def joined_by(self, role: str) -> bool:
        return bool(self.joiners) and self.words.has(self.joiners[-1], role)

    def size_of_each(self) -> str | None:
        """As in "2 fillets (6 oz each)"."""
        each = self.words.has(self.after, "each") or self.joined_by("each")
        if self.amount.is_measure and each and (self.count or self.named):
            return "size" if self.follows_size else "pack"
        return None

    def choice(self) -> str | None:
        """As in "1 tbsp thyme or 1 tsp dried", and "1 cup or 240 ml milk"."""
        if self.joined_by("or") and (self.named or self.before.role != "pack"):
            differs = self.named or self.amount.unit is self.before.unit
            return "alternative" if differs else "equivalent"
        return None

    def size_of_pack(self) -> str | None:
        """As in "2 x 400g tins" and "1 can tomatoes (400 g)"."""
        words, count = self.words, self.count
        if not (count and self.amount.is_measure):
            return None
        in_all = words.has(self.after, "total")
        if self.follows_size and not in_all:
            return "size"
        packed = bool(count.unit and count.unit.pack) and not in_all
        inside = count.unit_tokens is None or self.amount.start < count.unit_tokens[0]
        if (inside or packed) and self.multiplies():
            return "pack"
        added = any(words.has(at, "plus") for at in self.joiners)
        return "pack" if packed and self.before.role == "main" and not added else None

    def multiplies(self) -> bool:
        """Whether at most an "x" or "of" parts this amount from the count, before the name."""
        timed = all(self.words.has(at, "times", "of", "range") for at in self.joiners)
        return timed and not self.named and self.words.token(self.amount.start - 1) != "/"

    def worded_sum(self) -> str | None:
        """As in "1 cup plus 2 tbsp flour", unlike "1 cup flour, plus 2 tbsp for dusting"."""
        if len(self.joiners) == 1 and not self.named:
            for role in ("minus", "plus"):
                if self.joined_by(role):
                    return role
        if self.joined_by("plus") and self.words.labels[self.joiners[-1]] == "comment":
            return "other"
        return None

    def unworded_sum(self) -> str | None:
        """As in "1lb 2oz"."""
        before, amount = self.before, self.amount
        if before.end < amount.start or before.kind != amount.kind:
            return None
        if before.unit and amount.unit and (before.unit.factor or 0) > (amount.unit.factor or 0):
            return "plus"
        return None

    def bare_number(self) -> str | None:
        """As in "4 9 x 5-inch sheets" and "20 16/20 shrimp"."""
        words, amount = self.words, self.amount
        if amount.unit:
            return None
        if words.has(amount.end, "times") or (not self.named and self.before is self.count):
            return "size"
        return "other" if self.named and words.labels[amount.start] != "quantity" else None

    def restatement(self) -> str:
        """As in "100g/3½oz" and "1 cup (240 ml)", unlike "beaten with 2 tbsp milk"."""
        words, start = self.words, self.amount.start
        marks = words.tokens[self.joiners[-1] if self.joiners else self.before.end : start]
        if self.joined_by("with") and _RESTATING_MARKS.isdisjoint(marks):
            return "other"
        restates = words.labels[start] == "quantity" or not _RESTATING_MARKS.isdisjoint(marks)
        return "equivalent" if restates and self.before.role != "alternative" else "other"
