"""Rewriting the ingredient line of a replaced food."""

import re
from dataclasses import dataclass, replace

from recipebowl.foods import lexicon as lex
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.results import ParsedLine
from recipebowl.rewriting.amounts import amount_of, new_amount, written
from recipebowl.rewriting.draft import CalledFor, RewriteDraft
from recipebowl.rewriting.following import is_cut_first, on_the_heat
from recipebowl.rewriting.stand_ins import StandIn
from recipebowl.text.units import get_units

REMARK = re.compile(r"\s*\([^()]*\)?|\s*(?:[,;]|\s-\s)(?:[^,;(]|(?<=\d),(?=\d))*|[^,;(]+")
"""Cuts a line into its brackets and its parts between commas."""


@dataclass(frozen=True, slots=True)
class NewLines:
    """What takes a line's place. `after` is None where the amount stands as it was."""

    texts: list[str]
    plural: bool
    before: Quantity | None
    after: Quantity | None


def named(draft: RewriteDraft, food: int, amount: Quantity | None, name: str = "") -> str:
    """A food's name in the number that suits an amount."""
    name = name or draft.table.names[food]
    return draft.grammar.plural(name) if _is_plural(draft, food, amount) else name


def _is_plural(draft: RewriteDraft, food: int, amount: Quantity | None) -> bool:
    single = amount is not None and amount.unit is None and amount.most <= 1
    return draft.knowledge.takes_plural(food) and not single


def is_stale(draft: RewriteDraft, word: str, new: int) -> bool:
    """Whether a word tells of a preparation that the new food cannot have."""
    return draft.code(word) == lex.PREPARATION and word not in draft.knowledge.kept(new)


def rewrite_line(draft: RewriteDraft, use: CalledFor, new: StandIn) -> NewLines:
    """The line with the new food, and a line for each food that is used together with it."""
    line, mention = draft.parser.parse(draft.recipe.ingredients[use.line]), use.mention
    before = amount_of(line)
    if len(line.foods) > 1:
        name = named(draft, new.food, before, new.name)
        texts = [draft.grammar.splice(line.text, mention.start, mention.end, name)]
        return NewLines(texts, name != new.name, before, None)
    after = new_amount(draft, mention.food, new.food, new.swap, line)
    if draft.grammar.line("1", new.name).startswith(new.name):
        return NewLines([_name_first(draft, use, line, new, after)], False, before, after)
    text = _LineWriter(draft, use, line, new, after).text()
    plural = _is_plural(draft, new.food, after or before)
    return NewLines([text, *_companions(draft, new, before)], plural, before, after)


def _name_first(
    draft: RewriteDraft, use: CalledFor, line: ParsedLine, new: StandIn, after: Quantity | None
) -> str:
    """The new line in a language that puts the amount last. The old food's cut and count go."""
    if line.optional or not (line.main and line.main.quantity_at):
        return draft.grammar.splice(line.text, use.mention.start, use.mention.end, new.name)
    end = max(line.main.places)[1]
    amount = written(after) if after else line.text[line.main.quantity_at[0] : end]
    return draft.grammar.line(amount, new.name)


def _companions(draft: RewriteDraft, new: StandIn, before: Quantity | None) -> list[str]:
    if not new.swap:
        return []
    lines = []
    for food, ratio in list(zip(new.swap.foods, new.swap.ratios, strict=True))[1:]:
        amount = before and replace(before.times(ratio), unit=new.swap.unit or before.unit)
        if amount and amount.unit == "oz" and amount.value < 1:  # such ratios are by volume
            amount = replace(amount.times(2), unit="tbsp")
        lines.append(draft.grammar.line(written(amount) if amount else "", draft.table.names[food]))
    return lines


class _LineWriter:
    """A line in which the amount comes first: amount, leading words, name, tail and remarks."""

    def __init__(
        self,
        draft: RewriteDraft,
        use: CalledFor,
        line: ParsedLine,
        new: StandIn,
        after: Quantity | None,
    ) -> None:
        self.draft, self.line, self.new, self.after = draft, line, new, after
        self.mention, self.knowledge = use.mention, draft.knowledge
        self.words, self.kept = draft.knowledge.words, draft.knowledge.kept(new.food)
        self.was, self.will_be = map(draft.knowledge.kind, (use.mention.food, new.food))
        self.tokens = draft.tokens(line.text)
        self.head = self._amount_end()

    def text(self) -> str:
        grammar, line = self.draft.grammar, self.line.text
        leading, tail, rest = self._leading(), self._tail(), self._remarks()
        shown = self.after or amount_of(self.line)
        name = self.new.name if tail else named(self.draft, self.new.food, shown, self.new.name)
        if not tail and self._stays_plural():
            name = grammar.plural(name)
        prepared = tail or self.draft.matches("prepared", " ".join((*leading, rest)))
        if not prepared and (preparation := self._preparation()):
            rest = f", {preparation}{rest}"
        phrase = " ".join([*leading, name, *tail])
        if self.after:
            return grammar.line(written(self.after), phrase) + rest
        start = len(line) - len(line[self.head :].lstrip(" -*•"))
        return grammar.splice(line[: start + 2], start, start + 2, phrase) + rest

    def _stays_plural(self) -> bool:
        """Whether the line still counts several, as "4 rolls" does."""
        said = self.line.text[self.mention.start : self.mention.end].lower()
        counted = not self.after and self.line.quantity is not None and self.line.unit is None
        return counted and self.draft.grammar.plural(said) == said and self.was is self.will_be

    def _amount_end(self) -> int:
        """Where the amounts that open the line end, with brackets and a word such as "can"."""
        end, name_start, text = 0, self.mention.start, self.line.text
        # A name may cover its unit, as in "1 can tomatoes". A strip steak is no strip.
        last = name_start - (self.was.name == "meat")
        for amount in self.line.amounts:
            places = amount.places
            if places and min(places)[0] < name_start and amount.role != "alternative":
                end = max(end, *(stop for start, stop in places if start <= last))
        units = get_units(self.draft.table.language)
        depth = text.count("(", 0, end) - text.count(")", 0, end)
        if ")" not in text[end:name_start]:
            depth = 0
        for token in (t for t in self.tokens if end <= t.start < name_start):
            unit = units.match([token.word], 0)
            if not (end and (depth > 0 or token.word == "." or (unit and unit[0].pack))):
                break
            depth -= token.word == ")"
            end = token.end
        return end

    def _leading(self) -> list[str]:
        """The words before the name that still hold. A name may cover some: "diced tomatoes"."""
        own = {*self.words("tails"), *self.new.name.split()}
        words = (t.word for t in self.tokens if self.head <= t.start < self.mention.end)
        leading = [word for word in words if word in self.kept and word not in own]
        while leading and leading[-1] in self.words("manners") | self.words("cut verbs"):
            leading.pop()
        counted = self.was is self.will_be or self.knowledge.takes_plural(self.new.food)
        if (self.after and self.after.unit) or not counted:
            leading = [word for word in leading if word not in self.words("sizes")]
        # A pulse or a grain that takes the place of meat gets no water and no time of its own.
        if self.will_be.name in ("pulse", "rice") and self.knowledge.is_flesh(self.mention.food):
            return [self.draft.phrase("bought cooked", "").strip()]
        return leading

    def _tail(self) -> list[str]:
        """The "slices" of "lemon slices", unless the amount does not count them any more."""
        if self.after or self.will_be.name in self.words("tailless"):
            return []
        start, end = self.mention.start, self.mention.end
        last = [t.word for t in self.tokens if t.end == end > t.start > start]
        following = [t.word for t in self.tokens if t.start >= end][:1]
        return [word for word in last + following if word in self.kept & self.words("tails")][:1]

    def _preparation(self) -> str:
        """How to cut a new food, where the old one needed no cutting or the steps do none."""
        old, new, knowledge = self.mention.food, self.new.food, self.knowledge
        uncut = self.was is not self.will_be or (knowledge.grams(new) and not knowledge.grams(old))
        cut_up = self.draft.matches("cut up", self.line.text)
        sliced = self.line.unit in self.words("slices") and not self.after
        if self.will_be.name == "beans" and self.draft.matches("canned", self.line.text):
            return self.will_be.preparation if self.after else ""
        if self.will_be.name == "beans" and "cooked" in self._leading():
            return ""
        if not ((uncut or cut_up) and self.will_be.preparation) or sliced:
            return ""
        if self.will_be.name == "protein" and self.was.name in ("egg", "mince"):
            return self.draft.phrase("crumbled")
        if knowledge.is_flesh(old) and not cut_up:
            if is_cut_first(self.draft, old):
                return ""
            if self._is_cooked_whole():
                return self.draft.phrase("slabs" if self.will_be.name == "protein" else "thick")
        return self.will_be.preparation

    def _is_cooked_whole(self) -> bool:
        """Whether the old meat or fish was cooked in portions that are turned over."""
        draft = self.draft
        turned = any(draft.matches("turned", s.text) for s in on_the_heat(draft, self.mention.food))
        portions = draft.matches("portions", self.line.text) and not draft.is_pot
        meatless = not self.knowledge.is_flesh(self.new.food)
        return meatless and self.was.name in ("meat", "fish", "shellfish") and (turned or portions)

    def _remarks(self) -> str:
        """What follows the name, less the clauses that were true only of the old food."""
        text = self.line.text
        places = [mention.start for mention in self.draft.reader.read(text).mentions]
        if self.after:
            sized = (a for a in self.line.amounts if a.role != "size")
            places += [amount.quantity_at[0] for amount in sized if amount.quantity_at]
        remarks = ""
        for found in REMARK.finditer(text, max(self.mention.end, self.head)):
            clause = self._apart_from_name(found[0])
            if not any(found.end() - len(clause) <= at < found.end() for at in places):
                clause = self._still_true(clause.rstrip())
                remarks += f" {clause.strip()}" if clause.lstrip().startswith("(") else clause
        return remarks.rstrip()

    def _apart_from_name(self, clause: str) -> str:
        """Of words that follow the name with no comma, only a purpose: "for frying"."""
        tokens = self.draft.tokens(clause)
        if not tokens or tokens[0].word in ",;(-":
            return clause
        asides = [token.start for token in tokens if token.word in self.words("purposes")]
        return f" {clause[asides[0] :]}" if asides else ""

    def _still_true(self, clause: str) -> str:
        if not self._is_wrong([token.word for token in self.draft.tokens(clause)]):
            return clause
        parts = (part.split() for part in re.split(r"\band\b|\bthen\b", clause.strip(" ,;()-")))
        sound = [" ".join(p) for p in parts if p and p[0] in self.kept and not self._is_wrong(p)]
        return f", {' and '.join(sound)}" if sound else ""

    def _is_wrong(self, words: list[str]) -> bool:
        particular = self.words("particular") - self.kept.difference(self.words("tails"))
        if self.knowledge.is_flesh(self.mention.food) and not self.knowledge.is_flesh(
            self.new.food
        ):
            particular |= self.words("of flesh")
        return any(w in particular or is_stale(self.draft, w, self.new.food) for w in words)
