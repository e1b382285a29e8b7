"""Rewriting the ingredient line of a replaced food."""

import re
from dataclasses import dataclass
from fractions import Fraction

from recipebowl.foods import lexicon as lex
from recipebowl.lines.results import ParsedLine
from recipebowl.rewriting.amounts import Measure, by_weight, is_count, measure_of, usual, write
from recipebowl.rewriting.draft import Draft, Use
from recipebowl.rewriting.stand_ins import StandIn
from recipebowl.text.units import get_units

_CLAUSE = re.compile(r"\s*\([^()]*\)?|\s*(?:[,;]|\s-\s)(?:[^,;(]|(?<=\d),(?=\d))*|[^,;(]+")


@dataclass(frozen=True, slots=True)
class NewLines:
    """What takes a line's place. `after` is None where the amount stands as it was."""

    texts: list[str]
    plural: bool
    before: Measure | None
    after: Measure | None


def named(draft: Draft, food: int, measure: Measure | None, name: str = "") -> str:
    """A food's name in the number that suits an amount."""
    name = name or draft.table.names[food]
    return draft.grammar.plural(name) if _is_plural(draft, food, measure) else name


def is_stale(draft: Draft, word: str, new: int) -> bool:
    """Whether a word tells of a preparation that the new food cannot have."""
    code = draft.table.lexicon.index.get(draft.table.language.key(word))
    return code == lex.PREPARATION and word not in draft.knowledge.kept(new)


def rewrite_line(draft: Draft, use: Use, new: StandIn) -> NewLines:
    """The line with the new food, and a line for each food that is used together with it."""
    line, mention = draft.recipe.ingredients[use.line], use.mention
    parsed = draft.bundle.parser.parse(line)
    before = measure_of(parsed)
    if len(parsed.foods) > 1:
        name = named(draft, new.food, before, new.name)
        texts = [draft.grammar.splice(line, mention.start, mention.end, name)]
        return NewLines(texts, name != new.name, before, None)

    after = _new_measure(draft, mention.food, new, parsed)
    if draft.grammar.line("1", new.name).startswith(new.name):
        return NewLines([_name_first(draft, use, parsed, new, after)], False, before, after)
    head = _amount_end(draft, parsed, mention.start)
    kept = draft.knowledge.kept(new.food)
    tokens = draft.tokens(line)
    # The name in the table may cover words that still hold: "canned diced tomatoes".
    words = [t for t in tokens if head <= t.start < mention.end and t.word in kept]
    lists = draft.knowledge.words
    leading = [t.word for t in words if t.word not in {*lists("tails"), *new.name.split()}]
    while leading and leading[-1] in lists("manners"):
        leading.pop()
    was, will_be = draft.knowledge.kind(mention.food), draft.knowledge.kind(new.food)
    if (after and after.unit) or (
        was is not will_be and not draft.knowledge.takes_plural(new.food)
    ):
        leading = [word for word in leading if word not in lists("sizes")]
    # "Slices" stays in "lemon slices", unless the amount no longer counts them.
    following = [t for t in tokens if t.start >= mention.end][:1]
    tail = [t.word for t in tokens if t.end == mention.end > t.start > mention.start]
    tail = [
        w for w in tail + [t.word for t in following] if w in kept & lists("tails") and not after
    ]
    tail = [] if draft.knowledge.kind(new.food).name in lists("tailless") else tail[:1]
    shown = after or (before if parsed.upper is None else Measure(parsed.upper, parsed.unit))
    name = new.name if tail else named(draft, new.food, shown, new.name)
    rest = _remarks(draft, line, max(mention.end, head), new.food, after is not None)
    grams = draft.knowledge.grams
    uncut = was is not will_be or (grams(new.food) and not grams(mention.food))
    if uncut and will_be.preparation and not (leading or rest or tail):
        rest = f", {will_be.preparation}"
    phrase = " ".join([*leading, name, *tail])
    if after:
        text = draft.grammar.line(write(draft, after), phrase) + rest
    else:
        start = len(line) - len(line[head:].lstrip(" -*•"))
        text = draft.grammar.splice(line[: start + 2], start, start + 2, phrase) + rest
    plural = _is_plural(draft, new.food, shown)
    return NewLines([text, *_companions(draft, new, before)], plural, before, after)


def _name_first(
    draft: Draft, use: Use, line: ParsedLine, new: StandIn, after: Measure | None
) -> str:
    """The new line in a language that puts the amount last. The old food's cut and count go."""
    main = next((amount for amount in line.amounts if amount.role == "main"), None)
    if line.optional or not (main and main.quantity_at):
        return draft.grammar.splice(line.text, use.mention.start, use.mention.end, new.name)
    end = max(main.places)[1]
    amount = write(draft, after) if after else line.text[main.quantity_at[0] : end]
    return draft.grammar.line(amount, new.name)


def _is_plural(draft: Draft, food: int, measure: Measure | None) -> bool:
    single = measure is not None and measure.unit is None and measure.quantity <= 1
    return draft.knowledge.takes_plural(food) and not single


def _companions(draft: Draft, new: StandIn, before: Measure | None) -> list[str]:
    if not new.swap:
        return []
    lines = []
    for food, ratio in list(zip(new.swap.foods, new.swap.ratios, strict=True))[1:]:
        amount = before and Measure(before.quantity * ratio, new.swap.unit or before.unit)
        name = draft.table.names[food]
        lines.append(draft.grammar.line(write(draft, amount) if amount else "", name))
    return lines


def _new_measure(draft: Draft, old: int, new: StandIn, line: ParsedLine) -> Measure | None:
    """How much of the new food, or None if the line's own amount holds."""
    knowledge, measure = draft.knowledge, measure_of(line)
    was, will_be = knowledge.kind(old), knowledge.kind(new.food)
    if measure is None:
        return None
    swap, counted = new.swap, is_count(draft, measure)
    if swap and swap.unit:
        return Measure(measure.quantity * swap.ratio, swap.unit)
    if swap and swap.ratio != 1:
        if counted and was is not will_be and "strong" in will_be.traits:
            return usual(draft, new.food)
        if measure.unit == "stick" and was.name == "butter":
            measure = Measure(measure.quantity / 2, "cup")
        return measure.times(swap.ratio)
    if not swap and was is not will_be and "strong" in was.traits | will_be.traits:
        amount = usual(draft, new.food)
        modest = "strong" not in will_be.traits
        if amount:
            return amount.times(Fraction(1, 2)) if modest else amount
    if not counted:
        return measure if line.pack and was is not will_be and "solid" in will_be.traits else None
    unit = measure.unit
    if unit and (get_units(draft.table.language)[unit].pack or unit in knowledge.words("units")):
        if was is will_be or (
            swap and "solid" not in will_be.traits - was.traits and unit != "stick"
        ):
            return None
        if unit != "stick":
            return usual(draft, new.food)
    grams, each = knowledge.grams(old), knowledge.grams(new.food)
    alike = not grams or not each or Fraction(2, 3) <= Fraction(grams, each) <= Fraction(3, 2)
    countable = (knowledge.takes_plural(new.food) and each) or will_be.name in ("fish", "egg")
    if unit is None and was is will_be and alike and (countable or not grams):
        return None
    for other in line.amounts:  # "2 tenderloins (800 g in all)"
        if other.role == "equivalent" and other.quantity:
            return Measure(other.quantity, other.unit)
    if grams:
        return by_weight(draft, new.food, measure.quantity * grams)
    return usual(draft, new.food)


def _amount_end(draft: Draft, line: ParsedLine, name_start: int) -> int:
    """Where the amounts that open a line end, with their brackets and a word such as "can"."""
    end = 0
    for amount in line.amounts:
        places = amount.places
        if places and min(places)[0] < name_start and amount.role != "alternative":
            end = max(end, *(stop for start, stop in places if start <= name_start))
    units = get_units(draft.table.language)
    depth = line.text.count("(", 0, end) - line.text.count(")", 0, end)
    for token in (t for t in draft.tokens(line.text) if end <= t.start < name_start):
        unit = units.match([token.word], 0)
        if not (end and (depth > 0 or token.word == "." or (unit and unit[0].pack))):
            break
        depth -= token.word == ")"
        end = token.end
    return end


def _remarks(draft: Draft, line: str, start: int, new: int, measured: bool) -> str:
    """What follows the name, less the clauses that were true only of the old food."""
    knowledge = draft.knowledge
    named_at = [m.start for m in draft.reader.read(line).mentions]
    amounts = [
        a.quantity_at[0]
        for a in draft.bundle.parser.parse(line).amounts
        if a.quantity_at and a.role != "size"
    ]
    remarks = ""
    for found in _CLAUSE.finditer(line, start):
        clause, tokens = found[0], draft.tokens(found[0])
        words = [token.word for token in tokens]
        if not words:
            continue
        if words[0] not in ",;(-":  # still part of the name
            asides = [t.start for t in tokens if t.word in knowledge.words("purposes")]
            clause = f" {clause[asides[0] :]}".rstrip() if asides else ""
            words = [token.word for token in draft.tokens(clause)]
        first = found.end() - len(clause)
        stale = [word for word in words if is_stale(draft, word, new)]
        if any(first <= at < found.end() for at in named_at + (amounts if measured else [])):
            continue
        if stale or not knowledge.words("particular").isdisjoint(words):
            parts = re.split(r"\band\b", clause.strip(" ,;()-"))
            sound = [p.strip() for p in parts if _holds(draft, p.split(), new)]
            clause = f", {' and '.join(sound)}" if sound else ""
        remarks += f" {clause.strip()}" if clause.lstrip().startswith("(") else clause.rstrip()
    return remarks.rstrip()


def _holds(draft: Draft, words: list[str], new: int) -> bool:
    """Whether part of a remark, such as "cut into chunks", is right for the new food."""
    particular = draft.knowledge.words("particular")
    wrong = any(word in particular or is_stale(draft, word, new) for word in words)
    return bool(words) and words[0] in draft.knowledge.kept(new) and not wrong
