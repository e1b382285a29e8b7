"""Putting one food in place of another, in the title, the lines and the steps."""

import re

from recipebowl.foods.facts import ANIMAL
from recipebowl.rewriting.amounts import in_unit, read_measure, write
from recipebowl.rewriting.draft import TITLE, Draft, Token
from recipebowl.rewriting.lines import NewLines, is_stale, rewrite_line
from recipebowl.rewriting.references import Reference, references
from recipebowl.rewriting.stand_ins import StandIn, sentences_about

_LONGEST_AMOUNT = 5


def replace_food(draft: Draft, old: int, new: StandIn) -> Draft:
    """The draft with `new` wherever it had `old`."""
    changed = {u.line: rewrite_line(draft, u, new) for u in draft.uses if u.mention.food == old}
    lines = [
        text
        for at, line in enumerate(draft.recipe.ingredients)
        for text in (changed[at].texts if at in changed else [line])
    ]
    draft = _reworded(draft, old, new.food)
    writer = _Writer(draft, old, new, next(iter(changed.values()), None))
    texts = {place: draft.text(place) for place in draft.mentions}
    for reference in reversed(references(draft, old)):
        texts[reference.place] = writer.rewrite(texts[reference.place], reference)
    if new.food in draft.foods:
        texts = {place: writer.without_repeat(text) for place, text in texts.items()}
    title, *steps = texts.values()
    note = new.swap.note if new.swap else ""
    if new.swap and len(new.swap.foods) > 1 and steps:
        steps, note = [note, *steps], ""
    names = draft.table.names
    return draft.rewritten(title, lines, steps, note and f"{new.name} for {names[old]}: {note}")


def qualify(draft: Draft, food: int, word: str, everywhere: bool) -> Draft:
    """The draft with a word such as "gluten-free" before a food's name."""

    def put(text: str, start: int, end: int) -> str:
        name = text[start:end]
        plain = name.lower() if name.istitle() and not text[:start].strip() else name
        return draft.grammar.splice(text, start, end, f"{word} {plain}")

    lines = list(draft.recipe.ingredients)
    for at, line in enumerate(lines):
        mentions = [m for m in draft.reader.read(line).mentions if m.food == food]
        for mention in reversed(mentions):
            start = max([mention.start, *_unit_ends(draft, line, mention.start, mention.end)])
            lines[at] = put(lines[at], start, mention.end)
    texts = {place: draft.text(place) for place in draft.mentions}
    for found in reversed(references(draft, food)) if everywhere else ():
        if found.form != "verb" and (found.said == food or found.form == "name"):
            texts[found.place] = put(texts[found.place], found.start, found.end)
    title, *steps = texts.values()
    return draft.rewritten(title, lines, steps)


def _unit_ends(draft: Draft, line: str, start: int, end: int) -> list[int]:
    """Where a name goes on after a unit that it covers, as in "1 can tomatoes"."""
    places = (amount.unit_at for amount in draft.bundle.parser.parse(line).amounts)
    return [place[1] + 1 for place in places if place and place[0] == start and place[1] < end]


def _reworded(draft: Draft, old: int, new: int) -> Draft:
    """The draft with wording such as "melt" changed to what suits the new food."""
    knowledge, steps = draft.knowledge, list(draft.recipe.steps)
    about = sentences_about(draft, old)
    for sentence in reversed(draft.sentences):
        text = sentence.text
        for pattern, wording, foods in knowledge.reworded:
            alone = not any(knowledge.among(f, foods) for f in draft.foods if f != old)
            lost = knowledge.among(old, foods) and not knowledge.among(new, foods)
            if lost and (alone or sentence in about):
                text = pattern.sub(wording, text)
        step = steps[sentence.step]
        steps[sentence.step] = (step[: sentence.start] + text + step[sentence.end :]).strip()
    lines = list(draft.recipe.ingredients)
    return draft.rewritten(draft.recipe.title, lines, [step for step in steps if step])


class _Writer:
    def __init__(self, draft: Draft, old: int, new: StandIn, line: NewLines | None) -> None:
        self.draft, self.old, self.new, self.line = draft, old, new, line
        self.table, self.knowledge, self.grammar = draft.table, draft.knowledge, draft.grammar
        self.kept = self.knowledge.kept(new.food)

    def rewrite(self, text: str, found: Reference) -> str:
        """The text with one reference changed. Nothing before the reference's phrase moves."""
        written = text[found.start : found.end]
        if found.form == "verb":
            verb = self.knowledge.verbs[written.lower()]
            same = (
                self.knowledge.kind(self.old).name
                == self.knowledge.kind(self.new.food).name
                == "oil"
            )
            return text if same else self.grammar.splice(text, found.start, found.end, verb)
        if self._still_true(found, written):
            return text
        tokens = self.draft.tokens(text)
        before = [token for token in tokens if token.end <= found.start]
        after = [token for token in tokens if token.start >= found.end]
        start, end = found.start, found.end
        tails = self.knowledge.words("tails") - self.kept
        while after and after[0].word in tails and self._is_own(after[0]):
            end = after.pop(0).end
        while before and found.place != TITLE and self._is_stale(before[-1].word):
            start = before.pop().start
        name = self._name(found, text[found.start : end], before, after)
        text = self.grammar.splice(text, start, end, name)
        return text if found.place == TITLE else self._remeasured(text, before)

    def without_repeat(self, text: str) -> str:
        """The text without "pecans and pecans", for a food that the recipe already had."""
        name = f"(?:{re.escape(self.grammar.plural(self.new.name))}|{re.escape(self.new.name)})"
        joints = "|".join(self.knowledge.words("joints"))
        return re.sub(
            rf"\b({name}),?(?: (?:{joints}))* {name}\b(?= ?[^\w ]| (?:{joints})\b|$)",
            r"\1",
            text,
            flags=re.I,
        )

    def _still_true(self, found: Reference, written: str) -> bool:
        new = self.new.food
        if found.form == "cut":
            key = self.table.language.key
            return written.lower() in self.kept or key(written) == key(self.new.name.split()[-1])
        if found.form == "broad" and self.table.groups[found.said]:
            animal = self.table.rows[found.said].sure & ANIMAL
            return not animal or bool(animal & self.table.rows[new].sure)
        kinds = (self.knowledge.source(new), *self.table.ancestors(new))
        return found.form != "name" and found.said in kinds

    def _is_own(self, token: Token) -> bool:
        """Whether a word such as "cloves" or "cheese" belongs to the name before it."""
        return token.word not in self.knowledge.words("heat") or bool(
            self.table.rows[self.old].sure & ANIMAL
        )

    def _is_stale(self, word: str) -> bool:
        return word.endswith("ed") and is_stale(self.draft, word, self.new.food)

    def _name(self, found: Reference, written: str, before: list[Token], after: list[Token]) -> str:
        food, name = self.new.food, self.new.name
        words = self.knowledge.words
        if self.new.swap and len(self.new.swap.foods) > 1 and found.place != TITLE:
            following = after[0].word if after else ""
            return (
                name
                if following in words("nouns")
                else next(iter(words("mixture")), "{}").format(name)
            )
        if found.form == "source":
            food = (
                self.knowledge.source(food)
                if self.table.rows[food].made_with
                or self.table.rows[food].made_from
                or self.table.rows[food].parent is not None
                else food
            )
            if (
                food != self.new.food
                and self.table.names[food] in name
                or self.knowledge.kind(self.new.food).name in ("meat", "joint")
            ):
                name = self.table.names[food]
            else:
                food = self.new.food
        if not self.knowledge.takes_plural(food):
            return name
        was_plural = self.grammar.plural(written.lower()) == written.lower()
        following = after[0].word if after else "."
        if found.place == TITLE:
            ends = not following.isalpha() or following in words("after lists") - {"and"}
            plural = was_plural or (
                ends and following not in ",-&" and not self.knowledge.takes_plural(self.old)
            )
        elif following in words("nouns") or (before and before[-1].word in words("one")):
            plural = False
        else:
            plural = (
                self.line.plural
                if self.line
                else was_plural or not self.knowledge.takes_plural(self.old)
            )
        return self.grammar.plural(name) if plural else name

    def _remeasured(self, text: str, before: list[Token]) -> str:
        """The text with the amount before the name changed as the line's was."""
        if not (self.line and self.line.before and self.line.after):
            return text
        while before and before[-1].word in (self.knowledge.words("joints") - {"and"}) | self.kept:
            before = before[:-1]
        words = [text[token.start : token.end] for token in before]
        for at in range(max(len(words) - _LONGEST_AMOUNT, 0), len(words)):
            found = read_measure(self.draft, words, at)
            if found and found[1] == len(words) and words[at][0].isnumeric():
                whole, swap = self.line.before, self.new.swap
                part = in_unit(self.draft, found[0], whole.unit)
                if part is None and found[0].unit is None:
                    part = found[0].quantity
                if part is not None:
                    amount = self.line.after.times(part / whole.quantity)
                else:
                    amount = (
                        found[0].times(swap.ratio) if swap and not swap.unit else self.line.after
                    )
                return text[: before[at].start] + write(self.draft, amount) + text[before[-1].end :]
        return text
