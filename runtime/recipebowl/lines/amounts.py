"""Finding the amounts in an ingredient line or a step."""

from collections.abc import Iterator, Sequence

from recipebowl.lines.results import Amount
from recipebowl.lines.roles import with_roles
from recipebowl.lines.words import AmountTokens, Words
from recipebowl.text.language import Language
from recipebowl.text.numbers import DASHES, Number
from recipebowl.text.spans import Place, Span
from recipebowl.text.units import Unit

_MOST_PACKS = 12


def find_amounts(
    language: Language, line: str, spans: Sequence[Span], foods: Sequence[Place]
) -> tuple[Amount, ...]:
    """The amounts of a line, in order.

    `spans` are the tagger's, and settle doubtful words. `foods` are the places of known foods,
    whose numbers ("7-Up", "five-spice powder") are not amounts.
    """
    words = Words(language, line, spans)
    found, at = [], words.first
    while at < len(words.tokens):
        amount = None if words.is_no_amount(at) else _amount_at(words, at)
        if amount and (amount.unit or not words.is_within(at, foods)):
            found.append(amount)
            at = amount.end
        else:
            at += 1
    return tuple(_placed(words, amount) for amount in with_roles(words, found))


def step_amounts(language: Language, step: str) -> Iterator[Amount]:
    """Each number or range in a step, with its unit if it has one. Each counts as "main"."""
    words, at = Words(language, step, ()), 0
    while at < len(words.tokens):
        low = None if words.is_no_amount(at) else words.numbers.match(words.tokens, at)
        if low is None:
            at += 1
            continue
        found = AmountTokens(at, low.end, low, role="main")
        high = (
            words.numbers.match(words.tokens, low.end + 1) if words.joins_range(low.end) else None
        )
        if high and high.value > low.value:
            found.high, found.end = high, high.end
        start = found.end + words.has(found.end, "size")
        if unit := words.unit_at(start):
            found.unit, found.unit_tokens, found.end = unit[0], (start, unit[1]), unit[1]
        if unit or not words.tokens[at].isalpha():
            yield _placed(words, found)
        at = found.end


def _placed(words: Words, found: AmountTokens) -> Amount:
    """An amount with its places in characters."""
    low, high, part = found.low, found.high, found.part
    return Amount(
        found.role,
        low.value + (part.value if part else 0) if low else None,
        high.value if high else None,
        found.unit.name if found.unit else None,
        words.place(low.start, low.end) if low else None,
        words.place(high.start, high.end) if high else None,
        found.unit_tokens and words.place(*found.unit_tokens),
        # From the end of the unit, so that taking the fraction out leaves no gap.
        (words.place(0, part.start)[1], words.place(0, found.end)[1]) if part else None,
    )


def _amount_at(words: Words, at: int) -> AmountTokens | None:
    low = words.numbers.match(words.tokens, at)
    if low is None:
        return _bare_unit_at(words, at)
    low = _with_echo(words, low)
    found = AmountTokens(at, low.end, low)
    if high := _range_end(words, low):
        found.high, found.end = high, high.end
    _add_unit(words, found)
    if not _is_amount(words, found):
        return None
    if found.unit and not found.high and low.value.denominator == 1:
        found.part = words.numbers.match_part(words.tokens, found.end)
        found.end = found.part.end if found.part else found.end
    return found


def _bare_unit_at(words: Words, at: int) -> AmountTokens | None:
    """A unit without a number: "pinch of salt"."""
    unit = words.unit_at(at)
    if unit and (words.labels[at] == "unit" or (unit[0].pack and _is_unit(words, at, *unit))):
        return AmountTokens(at, unit[1], unit=unit[0], unit_tokens=(at, unit[1]))
    return None


def _with_echo(words: Words, number: Number) -> Number:
    """An opening number that an export wrote twice, as in "1 1 tbsp", is one number."""
    opens = number.start == words.first and not words.tokens[number.start].isalpha()
    again = words.numbers.match(words.tokens, number.end) if opens else None
    if not again or again.value != number.value or _is_size_of_each(words, again):
        return number
    return Number(number.value, number.start, again.end)


def _is_size_of_each(words: Words, size: Number) -> bool:
    """Whether a number after a count is a size: "6 6-oz steaks", "1 1 lb bag", "2 2 lb hens"."""
    if words.token(size.end) in DASHES or words.has(size.end, "times", "range", "other"):
        return True
    unit, end = words.unit_at(size.end) or (None, 0)
    if unit is None or unit.kind == "count":
        return False
    counted = words.unit_at(end + (words.token(end) == "."))
    if unit.kind == "length" or (counted and counted[0].kind == "count"):
        return True
    return 1 < size.value <= _MOST_PACKS and unit.name not in ("tsp", "dsp", "tbsp", "cup", "g")


def _range_end(words: Words, low: Number) -> Number | None:
    """The second number of "3-4" or "3 to 4"."""
    joint = low.end + (words.token(low.end) in DASHES and words.has(low.end + 1, "range"))
    if not words.joins_range(joint):
        return None
    high = words.numbers.match(words.tokens, joint + 1 + (words.token(joint + 1) in DASHES))
    return high if high and high.value > low.value and not _is_pack_size(words, low, high) else None


def _is_pack_size(words: Words, low: Number, high: Number) -> bool:
    """Whether "1-14 oz can" is one can rather than a range."""
    unit = words.unit_at(high.end + (words.token(high.end) in DASHES))
    after = unit and words.unit_at(unit[1] + (words.token(unit[1]) == "."))
    return bool(after and after[0].pack and high.value > 3 * low.value)


def _is_unit(words: Words, at: int, unit: Unit, end: int) -> bool:
    """Whether a unit's word is meant as one: not so in "4 cloves" or "2 T-bone steaks"."""
    if words.labels[at] == "unit":
        return True
    if unit.factor:
        return words.labels[at] != "ingredient" or words.token(end) not in DASHES
    return not words.named_before(at + 1) and "ingredient" in words.labels[end:]


def _add_unit(words: Words, found: AmountTokens) -> None:
    at = found.end
    while not (unit := words.unit_at(at)):
        if at > found.end + 3 or not (words.token(at) in DASHES or words.has(at, "size", "of")):
            return
        at += 1
    if _is_unit(words, at, *unit) or (found.start > words.first and words.labels[at] == "comment"):
        found.unit, found.unit_tokens, found.end = unit[0], (at, unit[1]), unit[1]


def _is_amount(words: Words, found: AmountTokens) -> bool:
    """Rule out "2% milk", "a little" and "cut in half"."""
    at, end = found.start, found.end
    if not found.unit and words.has(end + (words.token(end) in DASHES), "other"):
        return False
    if words.has(at, "article") and found.low and found.low.end == at + 1:
        return _article_means_one(words, found)
    if found.is_measure:
        return True
    if words.token(at) == "00":  # a grade of flour
        return False
    leads = words.has(at - 1, "of") and not words.named_before(at + 1)
    return words.labels[at] == "quantity" or leads or _counts_untagged(words, found)


def _article_means_one(words: Words, found: AmountTokens) -> bool:
    """So it does in "a lemon" and "about a cup", but not in "a little oil"."""
    at = found.start
    if words.has(at + 1, "vague") or words.has(at + 2, "vague"):
        return False
    return at == words.first or (words.has(at - 1, "about", "plus") and found.unit is not None)


def _counts_untagged(words: Words, found: AmountTokens) -> bool:
    """Whether a number that the tagger did not call a quantity is one all the same."""
    at, end = found.start, found.end
    opens, in_name = at == words.first, words.labels[at] == "ingredient"
    if words.tokens[at].isalpha():
        return opens and not in_name
    if found.unit:
        return True
    glued = words.place(at, end)[1] in words.starts[end : end + 1]
    if opens:
        return not (glued and in_name)
    listed = words.token(at - 1) == "," and words.labels[end : end + 1] == ["comment"]
    joined = words.has(at - 1, "or", "plus", "about", "times")
    return words.follows_name(found) or (not glued and (listed or joined))
