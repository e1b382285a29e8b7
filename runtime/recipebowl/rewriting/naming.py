"""What the title and the steps call a new food, and how much of it a step takes."""

import re
from dataclasses import replace
from itertools import takewhile

from recipebowl.foods.facts import ANIMAL
from recipebowl.lines.amounts import step_amounts
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.totals import quantity_of
from recipebowl.rewriting.amounts import written
from recipebowl.rewriting.draft import TITLE, RewriteDraft, Token
from recipebowl.rewriting.lines import NewLines, is_stale
from recipebowl.rewriting.references import Reference
from recipebowl.rewriting.stand_ins import StandIn

_CLAUSE_END = re.compile(r"[.,;](?: |$)| and (?=[a-z]+ (?:the|out|it|in)\b)")


def verb_changed(draft: RewriteDraft, text: str, start: int, end: int, name: str) -> str:
    """The text with "grease a tin" for "butter a tin", and "dust it with" for "flour it"."""
    clause = _CLAUSE_END.search(text, end)
    stop = clause.start() if clause else len(text)
    verbs, word = draft.knowledge.verbs, text[start:end].lower()
    objects = (draft.knowledge.kind(m.food) for m in draft.reader.scan(text[end:stop]))
    wording = next(filter(None, (verbs.get(f"{word} {kind.name}") for kind in objects)), "")
    verb, _, rest = (wording or verbs[word]).partition("...")
    text = text[:stop] + rest.format(name) + text[stop:]
    return draft.grammar.splice(text, start, end, verb)


class Namer:
    """Writes `new` where a text refers to `old`. `lines` are the lines as rewritten."""

    def __init__(self, draft: RewriteDraft, old: int, new: StandIn, lines: list[NewLines]) -> None:
        self.draft, self.old, self.new, self.lines = draft, old, new, lines
        self.table, self.knowledge, self.grammar = draft.table, draft.knowledge, draft.grammar
        self.kept, self.words = self.knowledge.kept(new.food), self.knowledge.words
        self.meatless = self.knowledge.is_flesh(old) and not self.knowledge.is_flesh(new.food)
        self.name = self.knowledge.short(new.name)
        if any(
            self.table.names[food] != new.name and self.name in self.table.names[food]
            for food in draft.foods
            if food != old
        ):
            self.name = new.name

    def rewrite(self, text: str, found: Reference) -> str:
        """The text with one reference changed. Nothing before the reference's phrase moves."""
        if found.form == "verb":
            kinds = {self.knowledge.kind(food).name for food in (self.old, self.new.food)}
            changed = verb_changed(self.draft, text, found.start, found.end, self.name)
            return text if kinds == {"oil"} else changed
        if self._still_true(found, text[found.start : found.end]):
            return text
        tokens = self.draft.tokens(text)
        end = self._phrase_end(tokens, found)
        before = [token for token in tokens if token.end <= found.start]
        after = [token for token in tokens if token.start >= end]
        start = found.start
        while before and self._is_stale(before[-1].word, found.place):
            start = before.pop().start
        name = self._name(found, text[found.start : end], before, after)
        while before and before[-1].word in name.split()[:-1] and before[-1].end + 1 == start:
            start = before.pop().start  # the "ground" of "ground turkey" is there already
        text = self.grammar.splice(text, start, end, name)
        return text if found.place == TITLE else self._remeasured(text, before)

    def _phrase_end(self, tokens: list[Token], found: Reference) -> int:
        """Where the words to replace end: before "slices", and after "cloves"."""
        *name, last = (token for token in tokens if found.start <= token.start < found.end)
        if name and last.word in self.kept & self.words("nouns"):
            return name[-1].end
        tail = takewhile(self._goes_with_name, (t for t in tokens if t.start >= found.end))
        return max((token.end for token in tail), default=found.end)

    def without_repeat(self, text: str) -> str:
        """The text without "pecans and pecans", for a food that the recipe already had."""
        names = (self.grammar.plural(self.name), self.name)
        name = f"(?:{'|'.join(map(re.escape, names))})"
        joints = "|".join(self.words("joints"))
        ends = "|".join(self.words("after lists") | self.words("nouns"))
        twice = rf"\b({name})(?:,?(?: (?:{joints}))* |-){name}\b(?= ?[^\w ]| (?:{ends})\b| [A-Z]|$)"
        return re.sub(twice, r"\1", text, flags=re.IGNORECASE)

    def _still_true(self, found: Reference, said: str) -> bool:
        new = self.new.food
        if found.form == "cut":
            key = self.table.language.key
            tails = self.kept & self.words("tails")
            return said.lower() in tails or key(said) == key(self.new.name.split()[-1])
        if found.form == "broad" and self.table.groups[found.said]:
            animal = self.table.rows[found.said].sure & ANIMAL
            return not animal or bool(animal & self.table.rows[new].sure)
        kinds = (self.knowledge.source(new), *self.table.ancestors(new))
        return found.form != "name" and found.said in kinds

    def _goes_with_name(self, token: Token) -> bool:
        """Whether a word such as "cloves" or "cheese" belongs to the name before it."""
        if token.word not in self.words("tails") - self.kept:
            return False
        if self.table.rows[self.old].sure & ANIMAL:
            return token.word not in self.words("tails of others")
        return token.word not in self.words("heat")

    def _is_stale(self, word: str, place: int) -> bool:
        if self.meatless and word in self.words("of flesh"):
            return True
        return place != TITLE and word.endswith("ed") and is_stale(self.draft, word, self.new.food)

    def _name(self, found: Reference, said: str, before: list[Token], after: list[Token]) -> str:
        food, name = self.new.food, self.name
        following = after[0].word if after else "."
        if self.new.swap and len(self.new.swap.foods) > 1 and found.place != TITLE:
            mixture = self.draft.phrase("mixture", name) or name
            return name if following in self.words("nouns") else mixture
        source = self.knowledge.source(food)
        burger = self.knowledge.pattern("burger").fullmatch(said)
        if burger and self.draft.matches("shaped", " ".join(self.draft.recipe.steps)):
            return f"{self.table.names[source]} {burger[1].lower()}"
        if found.form == "source" and (
            self.table.names[source] in name or self.table.rows[source].sure & ANIMAL
        ):
            food, name = source, self.knowledge.short(self.table.names[source])
        was_plural = self.grammar.plural(said.lower()) == said.lower()
        if not self.knowledge.takes_plural(food):
            return self._uncounted(found, name, was_plural, before, following)
        if found.place == TITLE:
            plural = was_plural or self._ends_title(following)
        else:
            plural = self._is_plural(was_plural, before, after)
        return self.grammar.plural(name) if plural else name

    def _uncounted(
        self, found: Reference, name: str, was_plural: bool, before: list[Token], following: str
    ) -> str:
        """ "Each piece of tofu" for "each chop"."""
        counted = bool(before) and (
            before[-1].word in self.words("one") or before[-1].word.isdigit()
        )
        whole = not following.isalpha() or following in self.words("after lists") | self.words(
            "after portions"
        )
        if self.meatless and counted and whole and found.place != TITLE:
            portion = self.knowledge.kind(self.old).name in ("meat", "fish", "shellfish")
            wording = self.draft.phrase("pieces" if was_plural else "piece", name)
            return wording if portion and wording else name
        return name

    def _ends_title(self, following: str) -> bool:
        ends = not following.isalpha() or following in self.words("after lists") - {"and"}
        return ends and following not in ",-&" and not self.knowledge.takes_plural(self.old)

    def _is_plural(self, was_plural: bool, before: list[Token], after: list[Token]) -> bool:
        nouns, words = self.words("nouns"), [token.word for token in after[:3]]
        shares_a_noun = not was_plural and words[:1] == ["and"] and not nouns.isdisjoint(words[2:])
        one = bool(before) and before[-1].word in self.words("one")
        if one or shares_a_noun or not nouns.isdisjoint(words[:1]):
            return False
        if self.knowledge.takes_plural(self.old) and not any(line.after for line in self.lines):
            return was_plural
        return was_plural or not self.lines or self.lines[0].plural

    def _remeasured(self, text: str, before: list[Token]) -> str:
        """The text with the amount before the name changed as the line's was."""
        fillers = (self.words("joints") - {"and"}) | self.kept
        while before and before[-1].word in fillers:
            before = before[:-1]
        language, end = self.table.language, before[-1].end if before else 0
        for amount in step_amounts(language, text[:end]):
            start, rest = min(amount.places)[0], text[max(amount.places)[1] : end]
            if not text[start].isalpha() and (not rest or (rest == "." and amount.unit)):
                part = quantity_of(language, amount)
                share = None if self.meatless and not part.unit else self._share(part)
                return text if share is None else text[:start] + written(share) + text[end:]
        return text

    def _share(self, part: Quantity) -> Quantity | None:
        """How much of the new food takes the place of a part of the old, if that differs."""
        changes = [(line.before, line.after) for line in self.lines if line.before and line.after]
        for whole, new in sorted(changes, key=lambda change: change[0] != part):
            same = part.to(whole.unit) if part.unit else part
            if same and whole.value:
                share = new.times(same.value / whole.value)
                if same.upper and not whole.upper:
                    return replace(share, upper=new.most * same.upper / whole.value)
                return share
        swap = self.new.swap
        if swap and swap.ratio != 1 and not swap.unit:
            return part.times(swap.ratio)
        return changes[0][1] if changes else None
