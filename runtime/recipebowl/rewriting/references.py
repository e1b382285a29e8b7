"""Where the title and the steps speak of a food, in full or in short."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from recipebowl.foods.facts import ANIMAL
from recipebowl.foods.lexicon import OR, phrase_key
from recipebowl.foods.reader import Mention
from recipebowl.rewriting.draft import TITLE, RewriteDraft, Sentence, Token

Form = Literal["name", "broad", "source", "cut", "verb"]


@dataclass(frozen=True, slots=True)
class Reference:
    """Words of the title or a step that mean a food.

    For a pork chop, "pork chops" is its name, "meat" is broad, "pork" its source and "chops" its
    cut. `said` is the food that the words name by themselves.
    """

    place: int
    start: int
    end: int
    form: Form
    said: int


@lru_cache(maxsize=64)
def references(draft: RewriteDraft, food: int) -> tuple[Reference, ...]:
    """Every reference to one of the draft's foods, in order and without overlaps."""
    finder = _Finder(draft, food)
    found: list[Reference] = []
    for place in draft.mentions:
        tokens = draft.tokens(draft.text(place))
        both = (*finder.named(place, tokens), *finder.cuts(place, tokens))
        for new in sorted(both, key=lambda r: (r.start, -r.end)):
            last = found[-1] if found and found[-1].place == place else None
            if last and "verb" not in (last.form, new.form) and finder.joins(last, new):
                if new.end > last.end:
                    found[-1] = Reference(place, last.start, new.end, "name", food)
            elif not last or new.start >= last.end:
                found.append(new)
    return tuple(found)


def is_in_title(draft: RewriteDraft, food: int) -> bool:
    """Whether the title speaks of a food."""
    return any(found.place == TITLE for found in references(draft, food))


def sentences_about(draft: RewriteDraft, food: int) -> list[Sentence]:
    """The sentences that speak of a food."""
    found = [r for r in references(draft, food) if r.form != "verb"]
    return [
        sentence
        for sentence in draft.sentences
        if any(r.place == sentence.step and sentence.start <= r.start < sentence.end for r in found)
    ]


class _Finder:
    def __init__(self, draft: RewriteDraft, food: int) -> None:
        self.draft, self.food = draft, food
        self.table, self.knowledge = draft.table, draft.knowledge
        self.key = draft.table.language.key
        self.own = draft.uses_of(food)
        self.others = [use.mention for use in draft.uses if use.mention.food != food]
        self.source = self.knowledge.source(food)
        self.alternatives = draft.alternatives(food)
        self.words = {word for use in self.own for word in use.mention.words.split()}

    def named(self, place: int, tokens: list[Token]) -> Iterator[Reference]:
        for mention in self.draft.mentions[place]:
            inside = [token for token in tokens if mention.start <= token.start < mention.end]
            form = self._form(mention, place)
            if place != TITLE and self._orders(tokens, tokens.index(inside[0])) and not inside[1:]:
                continue
            if form and not self._is_compound(mention, inside):
                yield self._whole(place, mention, inside, form)
            elif len(inside) > 1 and not self._is_another(mention):
                yield from self._within(place, inside, mention.food)

    def _is_compound(self, mention: Mention, inside: list[Token]) -> bool:
        """Whether only part of a name means the food: "lemon juice", "pork schnitzel"."""
        words, last = self.knowledge.words, inside[-1].word
        named = mention.food != self.food and last in words("nouns")
        return len(inside) > 1 and (named or last in words("dishes of a cut"))

    def _whole(self, place: int, mention: Mention, inside: list[Token], form: Form) -> Reference:
        first = inside[0]
        if place != TITLE and is_verb(self.draft, self.draft.text(place), first.start):
            return Reference(place, first.start, first.end, "verb", mention.food)
        cooked = place == TITLE and first.word in self.knowledge.words("methods") and inside[1:]
        return Reference(place, inside[bool(cooked)].start, mention.end, form, mention.food)

    def cuts(self, place: int, tokens: list[Token]) -> Iterator[Reference]:
        """Words such as "chops", when the food's line has them and no other line does."""
        if not self.table.rows[self.food].sure & ANIMAL:
            return
        lines = self.draft.recipe.ingredients
        mine = {use.line for use in self.own}
        keys = [{self.key(t.word) for t in self.draft.tokens(line)} for line in lines]
        only = {key for at in mine for key in keys[at]}.difference(
            *(line for at, line in enumerate(keys) if at not in mine)
        )
        for at, token in enumerate(tokens):
            cut = token.word in self.knowledge.words("cuts") and self.key(token.word) in only
            if cut and not self._orders(tokens, at):
                yield Reference(place, token.start, token.end, "cut", self.food)

    def _orders(self, tokens: list[Token], at: int) -> bool:
        """Whether "roast" or "chop" tells the cook what to do, and is not the name of a cut."""
        words = self.knowledge.words
        before = tokens[at - 1].word if at else "."
        noun = before in words("articles") | words("before cuts") | self.words
        return tokens[at].word in words("cuts and verbs") and not noun

    def joins(self, first: Reference, second: Reference) -> bool:
        """Whether two references are one: "pork" and "chops", or "butter or margarine"."""
        gap = self.draft.text(first.place)[first.end : second.start].strip()
        gap = gap.removeprefix(", ")
        return gap in ("", "-") or self.table.lexicon.index.get(self.key(gap)) == OR

    def _form(self, mention: Mention, place: int) -> Form | None:
        said = mention.food
        if said == self.food:
            return "name"
        if self._is_another(mention) or mention.words in self.knowledge.words("vague"):
            return None
        if said in self.alternatives:
            return "name"
        if said == self.source:
            return "source"
        if said in self.table.ancestors(self.food):
            return "broad"
        alike = self.knowledge.kind(said) is self.knowledge.kind(self.food)
        kin = self.food in self.table.ancestors(said) or self.knowledge.source(said) == self.source
        loose = self.knowledge.kind(said).name in self.knowledge.words("loose kinds")
        if alike and (kin or (loose and place != TITLE)):
            return "name"
        short = set(mention.words.split()) <= self.words and not self.table.staples[said]
        return "name" if place != TITLE and short else None

    def _is_another(self, mention: Mention) -> bool:
        """Whether the words could as well mean a food of another line."""
        words = set(mention.words.split())
        near = mention.food in (self.source, *self.table.ancestors(self.food))
        return any(
            mention.food == other.food
            or mention.food in self.table.ancestors(other.food)
            or mention.food == self.knowledge.source(other.food)
            or (
                not near
                and words <= set(other.words.split())
                and mention.words.split()[-1] == other.words.split()[-1]
            )
            for other in self.others
            if not (self.table.groups[mention.food] and self._is_lesser(other.food))
        )

    def _is_lesser(self, other: int) -> bool:
        """Whether `other` only flavours this food, so that "the meat" does not mean it."""
        ours, theirs = (self.knowledge.kind(food).name for food in (self.food, other))
        return ours in ("meat", "joint", "mince") and theirs in ("bacon", "cold meat")

    def _is_made_of(self, said: int, food: int) -> bool:
        """True of caramelized onions and of onion dip, but not of green onions."""
        made = food in self.table.rows[said].made_with
        own = self.knowledge.is_in(said, "named after another")
        return food in self.table.ancestors(said) or (made and not own)

    def _within(self, place: int, tokens: list[Token], said: int) -> Iterator[Reference]:
        """The food as part of a dish's name: "apple pie", "garlic butter"."""
        language = self.table.language
        keys = [self.key(token.word) for token in tokens]
        kind = self.knowledge.kind(self.food)
        broader = [f for f in self.table.ancestors(self.food) if self.knowledge.kind(f) is kind]
        broader = [f for f in broader if self.table.names[f] not in self.knowledge.words("vague")]
        for food in (self.food, self.source, *broader[:1]):
            name = phrase_key(language, self.table.names[food]).split()
            if food != self.food and any(self.knowledge.among(o.food, [food]) for o in self.others):
                continue
            if keys[: len(name)] == name:
                yield Reference(place, tokens[0].start, tokens[len(name) - 1].end, "source", food)
            elif keys[-len(name) :] == name and (
                self.table.lexicon.food(keys[0]) in self.draft.foods
                or self._is_made_of(said, food)
                or tokens[0].word in self.knowledge.words("methods")
            ):
                form: Form = "name" if food == self.food else "source"
                yield Reference(place, tokens[-len(name)].start, tokens[-1].end, form, food)


def is_verb(draft: RewriteDraft, text: str, start: int) -> bool:
    """As in "butter a dish", "grease and flour the tin" and "a buttered dish"."""
    tokens, words = draft.tokens(text), draft.knowledge.words
    at = next(at for at, token in enumerate(tokens) if token.end > start)
    if tokens[at].word not in draft.knowledge.verbs:
        return False
    if draft.table.lexicon.food(draft.table.language.key(tokens[at].word)) is None:
        return True
    after = tokens[at + 1].word if tokens[at + 1 :] else "."
    before = [token.word for token in tokens[max(at - 2, 0) : at]]
    opens = (
        not before
        or before[-1] in words("manners")
        or (tokens[at].capital and before[-1] in ".:;!")
    )
    paired = before[1:] == ["and"] and before[0] in words("greasing")
    return paired or after in words("articles") - {"each"} or (opens and after not in ",.;:")
