"""Putting one food in place of another, in the title, the lines and the steps."""

import re

from recipebowl.foods.facts import ANIMAL
from recipebowl.rewriting.amounts import Measure, in_unit, read_measure, write
from recipebowl.rewriting.draft import TITLE, Draft, Token
from recipebowl.rewriting.lines import NewLines, is_stale, rewrite_line
from recipebowl.rewriting.references import Reference, references, sentences_about
from recipebowl.rewriting.stand_ins import StandIn
from recipebowl.text.data_files import split_list

_LONGEST_AMOUNT = 5
_CLAUSE_END = re.compile(r"[.,;](?: |$)| and (?=[a-z]+ (?:the|out|it|in)\b)")


def replace_food(draft: Draft, old: int, new: StandIn) -> Draft:
    """The draft with `new` wherever it had `old`."""
    changed = {u.line: rewrite_line(draft, u, new) for u in draft.uses if u.mention.food == old}
    lines: list[str] = []
    more: list[str] = []
    for at, line in enumerate(draft.recipe.ingredients):
        first, *others = changed[at].texts if at in changed else [line]
        lines.append(first)
        (more if draft.counts_lines else lines).extend(others)
    lines += more
    draft = _reworded(draft, old, new.food)
    writer = _Writer(draft, old, new, list(changed.values()))
    texts = {place: draft.text(place) for place in draft.mentions}
    for reference in reversed(references(draft, old)):
        texts[reference.place] = writer.rewrite(texts[reference.place], reference)
    if new.food in draft.foods:
        texts = {place: writer.without_repeat(text) for place, text in texts.items()}
    title, *steps = texts.values()
    note = new.swap.note if new.swap else new.caution
    if new.swap and len(new.swap.foods) > 1 and steps:
        steps, note = [note, *steps], ""
    elif new.swap and (new.swap.ratio != 1 or new.swap.unit):
        note = note.partition(". ")[2]  # its first sentence gives the ratio, which is now applied
    names = draft.table.names
    return draft.rewritten(title, lines, steps, note and f"{new.name} for {names[old]}: {note}")


def qualify(draft: Draft, food: int, word: str, everywhere: bool) -> Draft:
    """The draft with a word such as "gluten-free" before a food's name."""

    def put(text: str, start: int, end: int) -> str:
        name = text[start:end]
        if word in text[max(start - len(word) - 1, 0) : end].lower():
            return text
        plain = name.lower() if name.istitle() and not text[:start].strip() else name
        text = draft.grammar.splice(text, start, end, f"{word} {plain}")
        for untrue in split_list(draft.knowledge.dropped.get(word, "")):
            text = re.sub(
                rf"\b(?:{untrue} ({word})|({word}) {untrue})(?= )", r"\1\2", text, flags=re.I
            )
        return text

    lines = list(draft.recipe.ingredients)
    for at, line in enumerate(lines):
        mentions = [m for m in draft.reader.read(line).mentions if m.food == food]
        if mentions and draft.bundle.parser.parse(line).unit == "recipe":
            continue  # another recipe's result, which cannot be bought in another version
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
            foodless = all(m.food not in draft.foods for m in draft.reader.scan(sentence.text))
            if lost and (sentence in about or (alone and foodless)):
                text = pattern.sub(wording, text)
        step = steps[sentence.step]
        steps[sentence.step] = (step[: sentence.start] + text + step[sentence.end :]).strip()
    lines = list(draft.recipe.ingredients)
    return draft.rewritten(draft.recipe.title, lines, [step for step in steps if step])


class _Writer:
    def __init__(self, draft: Draft, old: int, new: StandIn, lines: list[NewLines]) -> None:
        self.draft, self.old, self.new, self.lines = draft, old, new, lines
        self.table, self.knowledge, self.grammar = draft.table, draft.knowledge, draft.grammar
        self.kept = self.knowledge.kept(new.food)

    def rewrite(self, text: str, found: Reference) -> str:
        """The text with one reference changed. Nothing before the reference's phrase moves."""
        written = text[found.start : found.end]
        if found.form == "verb":
            return self._verb(text, found)
        if self._still_true(found, written):
            return text
        tokens = self.draft.tokens(text)
        before = [token for token in tokens if token.end <= found.start]
        after = [token for token in tokens if token.start >= found.end]
        start, end = found.start, found.end
        *name_words, last = (token for token in tokens if start <= token.start < end)
        if name_words and last.word in self.kept & self.knowledge.words("nouns"):  # "lemon slices"
            end, after = name_words[-1].end, [last, *after]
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
        words = self.knowledge.words
        joints, ends = "|".join(words("joints")), "|".join(words("after lists") | words("nouns"))
        twice = rf"\b({name})(?:,?(?: (?:{joints}))* |-){name}\b(?= ?[^\w ]| (?:{ends})\b|$)"
        return re.sub(twice, r"\1", text, flags=re.IGNORECASE)

    def _verb(self, text: str, found: Reference) -> str:
        """The text with "grease a tin" for "butter a tin", and "dust it with" for "flour it"."""
        if self.knowledge.kind(self.old).name == self.knowledge.kind(self.new.food).name == "oil":
            return text
        clause = _CLAUSE_END.search(text, found.end)
        end = clause.start() if clause else len(text)
        verbs, word = self.knowledge.verbs, text[found.start : found.end].lower()
        objects = (
            self.knowledge.kind(m.food) for m in self.draft.reader.scan(text[found.end : end])
        )
        wording = next(filter(None, (verbs.get(f"{word} {kind.name}") for kind in objects)), "")
        verb, _, rest = (wording or verbs[word]).partition("...")
        text = text[:end] + rest.format(self.new.name) + text[end:]
        return self.grammar.splice(text, found.start, found.end, verb)

    def _still_true(self, found: Reference, written: str) -> bool:
        new = self.new.food
        if found.form == "cut":
            key = self.table.language.key
            tails = self.kept & self.knowledge.words("tails")
            return written.lower() in tails or key(written) == key(self.new.name.split()[-1])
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
        source = self.knowledge.source(food)
        if found.form == "source" and (
            self.table.names[source] in name or self.table.rows[source].sure & ANIMAL
        ):
            food, name = source, self.table.names[source]
        if not self.knowledge.takes_plural(food):
            return name
        was_plural = self.grammar.plural(written.lower()) == written.lower()
        following = after[0].word if after else "."
        if found.place == TITLE:
            ends = not following.isalpha() or following in words("after lists") - {"and"}
            plural = was_plural or (
                ends and following not in ",-&" and not self.knowledge.takes_plural(self.old)
            )
        elif (
            following in words("nouns")
            or (before and before[-1].word in words("one"))
            or (
                not was_plural
                and following == "and"
                and after[2:]
                and after[2].word in words("nouns")
            )
        ):
            plural = False
        elif self.knowledge.takes_plural(self.old) and not any(line.after for line in self.lines):
            plural = was_plural
        else:
            plural = was_plural or not self.lines or self.lines[0].plural
        return self.grammar.plural(name) if plural else name

    def _remeasured(self, text: str, before: list[Token]) -> str:
        """The text with the amount before the name changed as the line's was."""
        fillers = (self.knowledge.words("joints") - {"and"}) | self.kept
        while before and before[-1].word in fillers:
            before = before[:-1]
        words = [text[token.start : token.end] for token in before]
        abbreviated = words[-1:] == ["."]
        for at in range(max(len(words) - _LONGEST_AMOUNT, 0), len(words)):
            measure, end = read_measure(self.draft, words, at) or (None, 0)
            reaches = end == len(words) - (abbreviated and bool(measure and measure.unit))
            if measure and reaches and words[at][0].isnumeric():
                amount = self._share(measure)
                written = write(self.draft, amount) if amount else ""
                return (
                    text[: before[at].start] + written + text[before[-1].end :] if amount else text
                )
        return text

    def _share(self, part: Measure) -> Measure | None:
        """How much of the new food takes the place of a part of the old, if that differs."""
        changes = [(line.before, line.after) for line in self.lines if line.before and line.after]
        for whole, new in sorted(changes, key=lambda change: change[0] != part):
            quantity = in_unit(self.draft, part, whole.unit) if part.unit else part.quantity
            if quantity and whole.quantity:
                return new.times(quantity / whole.quantity)
        swap = self.new.swap
        if swap and swap.ratio != 1 and not swap.unit:
            return part.times(swap.ratio)
        return changes[0][1] if changes else None
