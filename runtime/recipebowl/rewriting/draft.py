"""A recipe being rewritten: its foods, its sentences, and what sort of dish it is."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.reader import Mention
from recipebowl.lines.parser import LineParser
from recipebowl.recipe import Recipe
from recipebowl.rewriting.knowledge import FLESH_KINDS, Kind, get_knowledge
from recipebowl.text.language import offsets

TITLE = -1
"""The place of the title, where steps are counted from 0."""

SENTENCE = re.compile(r"\S.*?(?:[.!?]\)?(?=\s+(?:[^\sa-z(]|\([A-Z]))|$)", re.DOTALL)
_SAVOURY_SIGNS = FLESH_KINDS | {"onion", "stock", "sauce", "mustard", "tomato", "pasta", "pulse"}
_SAVOURY_SIGNS |= {"cheese", "crumbly cheese"}
_A_JOINT = 500
_SWEET_SIGNS = frozenset(("sugar", "syrup", "chocolate", "extract", "jam", "liquor", "sweet spice"))


@dataclass(frozen=True, slots=True)
class Token:
    """A token in lower case, and its place."""

    word: str
    start: int
    end: int
    capital: bool


@dataclass(frozen=True, slots=True)
class CalledFor:
    """A food that the line with this index calls for."""

    line: int
    mention: Mention


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, and its place in the step with this index."""

    step: int
    start: int
    end: int
    text: str
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Note:
    """What the cook is `told` about a change, and the wording, if any, that is `kept` with the
    recipe. That does not name the food that went."""

    told: str
    kept: str = ""


class RewriteDraft:
    """One state of a recipe, read once. Rewriting makes a new draft.

    `swapped` has each food that went, with the one that took its place.
    """

    def __init__(
        self,
        parser: LineParser,
        recipe: Recipe,
        notes: tuple[Note, ...] = (),
        swapped: tuple[tuple[int, int], ...] = (),
    ) -> None:
        self.parser, self.reader, self.table = parser, parser.reader, parser.reader.table
        self.recipe, self.notes, self.swapped = recipe, notes, swapped
        self.grammar = self.table.language.grammar
        self.knowledge = get_knowledge(self.table)

    def rewritten(
        self,
        title: str | None = None,
        lines: Iterable[str] | None = None,
        steps: Iterable[str] | None = None,
        notes: str | None = None,
    ) -> "RewriteDraft":
        """The draft with these parts of the recipe in place of its own."""
        old = self.recipe
        new = replace(
            old,
            title=old.title if title is None else title,
            ingredients=old.ingredients if lines is None else tuple(lines),
            steps=old.steps if steps is None else tuple(steps),
            notes=old.notes if notes is None else notes,
        )
        return self if new == old else RewriteDraft(self.parser, new, self.notes, self.swapped)

    def noted(self, note: Note | None, *swapped: tuple[int, int]) -> "RewriteDraft":
        """The draft with a record of a change."""
        notes = (*self.notes, note) if note else self.notes
        return RewriteDraft(self.parser, self.recipe, notes, self.swapped + swapped)

    def with_line(self, at: int, text: str) -> "RewriteDraft":
        """The draft with another text for one line, or without the line."""
        lines = self.recipe.ingredients
        return self.rewritten(lines=(*lines[:at], *filter(None, [text]), *lines[at + 1 :]))

    def with_sentences(self, texts: Mapping[Sentence, str]) -> "RewriteDraft":
        """The draft with other texts for some sentences. A step left with no words goes."""
        steps, emptied = list(self.recipe.steps), set()
        for sentence in sorted(texts, key=lambda sentence: -sentence.start):
            step, text = steps[sentence.step], texts[sentence]
            if text != sentence.text:
                rest = step[sentence.end :] if text else step[sentence.end :].lstrip()
                steps[sentence.step] = step = (step[: sentence.start] + text + rest).strip()
                if not any(map(str.isalpha, step)):
                    emptied.add(sentence.step)
        return self.rewritten(steps=(step for at, step in enumerate(steps) if at not in emptied))

    def preceded(self, sentence: Sentence, text: str) -> "RewriteDraft":
        """The draft with `text` before a sentence."""
        return self.with_sentences({sentence: f"{text} {sentence.text}"})

    def followed(self, sentence: Sentence, text: str) -> "RewriteDraft":
        """The draft with `text` after a sentence."""
        stop = "" if sentence.text[-1] in ".!)" else "."
        return self.with_sentences({sentence: f"{sentence.text}{stop} {text}"})

    def matches(self, pattern: str, text: str) -> bool:
        """Whether a text has the pattern with this name."""
        return bool(self.knowledge.pattern(pattern).search(text))

    def phrase(self, name: str, *parts: str) -> str:
        """The wording with this name, filled in. It is empty in a language that lacks it."""
        return self.knowledge.phrases.get(name, "").format(*parts)

    def code(self, word: str) -> int | None:
        """What the lexicon takes a word for: a food, or a code such as `PREPARATION`."""
        return self.table.lexicon.index.get(self.table.language.key(word))

    def ruled_out_by(self, label: str) -> int:
        """The mask of the facts that a word such as "dairy-free" says a food lacks."""
        lifted, _ = self.table.lexicon.lifts.get(phrase_key(self.table.language, label), (0, 0))
        return lifted

    def foods_in(self, sentence: Sentence) -> list[Mention]:
        """The foods that a sentence names, with their places in its step."""
        return [m for m in self.mentions[sentence.step] if sentence.start <= m.start < sentence.end]

    def onwards(self, sentence: Sentence) -> list[Sentence]:
        """This sentence and all that follow it."""
        return self.sentences[self.sentences.index(sentence) :]

    def kind(self, food: int) -> Kind:
        """The food's kind in this recipe, where a joint that is cut up cooks as any meat does."""
        kind = self.knowledge.kind(food)
        cut_up = kind.name == "joint" and self.is_cut_up(food)
        return self.knowledge.kind(self.knowledge.source(food)) if cut_up else kind

    def is_cut_up(self, food: int) -> bool:
        """Whether each of a food's lines has it in pieces, or has too small a joint to roast."""
        lines = self.lines_of(food)
        return bool(lines) and all(
            self.matches("cut up", line) or self._is_small_joint(food, line) for line in lines
        )

    def _is_small_joint(self, food: int, line: str) -> bool:
        total = self.parser.parse(line).total
        weight = total and total.to("g")
        return self.knowledge.is_in(food, "boneless") and bool(weight and weight.most < _A_JOINT)

    def text(self, place: int) -> str:
        """The title or a step."""
        return self.recipe.title if place == TITLE else self.recipe.steps[place]

    def tokens(self, text: str) -> list[Token]:
        """The tokens of any text."""
        tokens = self.table.language.split(text)
        places = zip(tokens, offsets(text, tokens), strict=True)
        return [
            Token(token.lower(), start, start + len(token), token[0].isupper())
            for token, start in places
        ]

    @cached_property
    def uses(self) -> list[CalledFor]:
        """The first choice for each thing that the lines call for."""
        return list(self._uses())

    def _uses(self) -> Iterator[CalledFor]:
        for at, line in enumerate(self.recipe.ingredients):
            reading = self.reader.read(line)
            for food, *_ in reading.needs:
                if named := [m for m in reading.mentions if m.food == food] or reading.mentions:
                    yield CalledFor(at, replace(named[0], food=food))

    def uses_of(self, food: int) -> list[CalledFor]:
        """Each place where the lines call for a food."""
        return [use for use in self.uses if use.mention.food == food]

    def lines_of(self, food: int) -> list[str]:
        """The lines that call for a food."""
        return [self.recipe.ingredients[use.line] for use in self.uses_of(food)]

    def alternatives(self, food: int) -> list[int]:
        """The foods that the lines allow in place of this one."""
        needs = (need for line in self.recipe.ingredients for need in self.reader.read(line).needs)
        return [other for first, *others in needs if first == food for other in others]

    @cached_property
    def foods(self) -> list[int]:
        """The distinct foods of the lines or, if they have none, of the steps."""
        listed = [use.mention.food for use in self.uses]
        steps = range(len(self.recipe.steps))
        return list(dict.fromkeys(listed or (m.food for at in steps for m in self.mentions[at])))

    @cached_property
    def mentions(self) -> dict[int, tuple[Mention, ...]]:
        """The foods named in the title and in each step."""
        return {at: self.reader.scan(self.text(at)) for at in range(TITLE, len(self.recipe.steps))}

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences of all the steps."""
        return [
            Sentence(at, *found.span(), found[0], self._words(found[0]))
            for at, step in enumerate(self.recipe.steps)
            for found in SENTENCE.finditer(step)
        ]

    def _words(self, text: str) -> tuple[str, ...]:
        """The tokens in lower case. Outside ASCII they are keys, as a verb has too many forms."""
        key = self.table.language.key
        return tuple(t.word if t.word.isascii() else key(t.word) for t in self.tokens(text))

    def says(self, words: str, sentence: Sentence) -> bool:
        """Whether a sentence has a word of the list with this name."""
        return not self.knowledge.words(words).isdisjoint(sentence.words)

    @cached_property
    def counts_lines(self) -> bool:
        """Whether a step goes by the order of the lines, as "the first six ingredients" does."""
        return any(self.says("lines", s) and self.says("ordinals", s) for s in self.sentences)

    @cached_property
    def kinds(self) -> set[str]:
        """The kinds of its foods."""
        return {self.knowledge.kind(food).name for food in self.foods}

    @cached_property
    def heated(self) -> bool:
        """False only if there are steps and none of them cooks anything."""
        known = self.sentences and self.knowledge.words("heat")
        return not known or any(self.says("heat", sentence) for sentence in self.sentences)

    @cached_property
    def served_cold(self) -> bool:
        """Whether the dish is eaten cold, whatever is cooked for it."""
        return not self.heated or self.matches("cold dish", self.recipe.title)

    @cached_property
    def is_pot(self) -> bool:
        """Whether the title names a soup, a stew or the like."""
        title = {token.word for token in self.tokens(self.recipe.title)}
        return not title.isdisjoint(self.knowledge.words("pots"))

    @cached_property
    def savoury(self) -> bool:
        """Whether some food shows this to be a savoury dish."""
        return bool(self.kinds & _SAVOURY_SIGNS) or self.has("savoury signs")

    @cached_property
    def sweet(self) -> bool:
        """Whether this is a dessert, a sweet bake or a sweet drink."""
        return not self.savoury and (bool(self.kinds & _SWEET_SIGNS) or self.has("sweet signs"))

    def has(self, foods: str) -> bool:
        """Whether it has a food of the list with this name."""
        return any(self.table.names[food] in self.knowledge.words(foods) for food in self.foods)

    @cached_property
    def batter(self) -> bool:
        """Whether the dish is built on a batter or a dough."""
        return "flour" in self.kinds and (self.sweet or self.has("raising"))
