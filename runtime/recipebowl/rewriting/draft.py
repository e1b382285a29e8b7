"""A recipe being rewritten: its foods, its sentences, and what sort of dish it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.reader import Mention
from recipebowl.recipe import Recipe
from recipebowl.rewriting.knowledge import get_knowledge
from recipebowl.text.language import offsets

TITLE = -1
"""The place of the title, where steps are counted from 0."""

_SENTENCE = re.compile(r"\S.*?(?:[.!?]\)?(?=\s+[^\sa-z(])|$)", re.DOTALL)
_SAVOURY_SIGNS = frozenset(
    ("meat", "joint", "mince", "sausage", "bacon", "cold meat", "fish", "shellfish", "cold fish")
) | {"onion", "stock", "sauce", "mustard", "cheese", "crumbly cheese", "tomato", "pasta", "pulse"}
_SWEET_SIGNS = frozenset(("sugar", "syrup", "chocolate", "extract", "jam", "liquor", "sweet spice"))


@dataclass(frozen=True, slots=True)
class Token:
    """A token in lower case, and its place."""

    word: str
    start: int
    end: int
    capital: bool


@dataclass(frozen=True, slots=True)
class Use:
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


class Draft:
    """One state of a recipe, read once. Rewriting makes a new draft."""

    def __init__(self, bundle: Bundle, recipe: Recipe, notes: tuple[str, ...] = ()) -> None:
        self.bundle, self.recipe, self.notes = bundle, recipe, notes
        self.table, self.reader = bundle.table, bundle.reader
        self.grammar = self.table.language.grammar
        self.knowledge = get_knowledge(self.table)

    def rewritten(self, title: str, lines: list[str], steps: list[str], note: str = "") -> "Draft":
        """The draft with these texts, and one more note for the cook."""
        recipe = replace(self.recipe, title=title, ingredients=tuple(lines), steps=tuple(steps))
        return Draft(self.bundle, recipe, (*self.notes, note) if note else self.notes)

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
    def uses(self) -> list[Use]:
        """The first choice for each thing that the lines call for."""
        return list(self._uses())

    def _uses(self) -> Iterator[Use]:
        for at, line in enumerate(self.recipe.ingredients):
            reading = self.reader.read(line)
            for food, *_ in reading.needs:
                if named := [m for m in reading.mentions if m.food == food] or reading.mentions:
                    yield Use(at, replace(named[0], food=food))

    def lines_of(self, food: int) -> list[str]:
        """The lines that call for a food."""
        return [self.recipe.ingredients[use.line] for use in self.uses if use.mention.food == food]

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
            for found in _SENTENCE.finditer(step)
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
