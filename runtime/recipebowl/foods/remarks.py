"""Ordinary words in an ingredient line, which are no doubt where they cannot stand for a food."""

from dataclasses import dataclass
from functools import cache

from recipebowl.foods import lexicon as lex
from recipebowl.foods.phrases import Part, Phrase
from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import data_sections
from recipebowl.text.language import Language

_AMOUNT = (lex.NUMBER, lex.MEASURE)
_OFFERING = (lex.OR, lex.EXAMPLE, lex.EXTRA, lex.COLON)
_STOPS = frozenset(".!?*")


@dataclass(frozen=True, slots=True)
class _General:
    """Words that name no food, by where they are harmless."""

    anywhere: frozenset[str]
    describing: frozenset[str]
    nouns: frozenset[str]


@cache
def _general(language: Language) -> _General:
    """Read on first use, as most lines have no word that the index lacks."""
    path = language.data("general_words.txt")
    sections = data_sections(path) if path.exists() else {}
    names = ("anywhere", "describing", "nouns")
    return _General(*(frozenset(" ".join(sections.get(name, ())).split()) for name in names))


def clear_remarks(table: FoodTable, tokens: list[str], parts: list[Part], heading: bool) -> None:
    """Make descriptors of the unknown words that are ordinary, and in no food's place."""
    general = _general(table.language)
    named = offered = False
    before: Phrase | None = None
    for part in parts:
        for phrase in part.phrases:
            offered = _is_offered(table, phrase, before, offered)
            places = _Places(table, tokens, part, phrase, named, offered)
            for at, (code, start, end, _) in enumerate(phrase.matches):
                if code == lex.UNKNOWN and end == start + 1:
                    word = tokens[part.places[start]].casefold().replace("’", "'")
                    if _is_harmless(general, word, None if heading else places, at):
                        phrase.mark(at, lex.DESCRIPTOR)
            if phrase.misread and places.cleared_after_food():
                phrase.misread = False
            named = named or phrase.head is not None
            before = phrase if phrase.matches else before


def _is_offered(table: FoodTable, phrase: Phrase, before: Phrase | None, was: bool) -> bool:
    """Whether the word before a phrase promises a food. `was` is the same for the one before."""
    after_food = before is not None and before.head is not None
    if phrase.joiner == lex.AND:  # "for colour and crunch" goes on with a remark
        return after_food or was or (before is not None and before.joiner != lex.ASIDE)
    if phrase.joiner == lex.OF:  # "a cup of", "cream of"
        return after_food or (before is not None and before.matches[-1][0] in _AMOUNT)
    if phrase.opener in table.lexicon.lists["in"]:
        return after_food
    return phrase.joiner in _OFFERING or phrase.opener in table.lexicon.lists["with"]


def _is_harmless(general: _General, word: str, places: "_Places | None", at: int) -> bool:
    anywhere, noun = word in general.anywhere, word in general.nouns
    if not (anywhere or noun or word in general.describing):
        return False
    if places is None:
        return True
    if places.is_like_a_brand(at):
        return False
    return anywhere or not places.is_a_foods(at, noun)


@dataclass(frozen=True, slots=True)
class _Places:
    """Which places in a phrase are a food's. `named` is whether an earlier phrase has a food."""

    table: FoodTable
    tokens: list[str]
    part: Part
    phrase: Phrase
    named: bool
    offered: bool

    def is_like_a_brand(self, at: int) -> bool:
        """Whether a word has a capital that neither a sentence's start nor emphasis explains."""
        place = self._place(at)
        word = self.tokens[place]
        if not word[0].isupper() or word.isupper() or word[:2] in ("I'", "I’"):
            return False
        opens = not place or self.tokens[place - 1] in (*_STOPS, "(", "-", ":")
        after = self.tokens[place + 1 : place + 2]
        return not (opens and after and after[0].islower())

    def is_a_foods(self, at: int, noun: bool) -> bool:
        """Whether a noun or an adjective here may name a food, or say which one is meant."""
        matches = self.phrase.matches
        start = self._run_start(at)
        if start and matches[start - 1][3] in self.table.lexicon.lists["subjects"]:
            return False  # "I love": a verb
        if not self.named and not self._follows_food(start):
            return True
        if at and matches[at - 1][0] >= 0 and (noun or not self.named):
            return not (self.named and self.phrase.joiner == lex.ASIDE and not self.offered)
        return self._is_called_for(at, start, noun)

    def cleared_after_food(self) -> bool:
        """Whether the unknown word that hid the phrase's food has proved harmless."""
        codes = [found[0] for found in self.phrase.matches]
        return codes[-1] < 0 and lex.UNKNOWN not in codes

    def _is_called_for(self, at: int, start: int, noun: bool) -> bool:
        """Whether a word of a remark is counted, offered, or an item of a list."""
        matches = self.phrase.matches
        run = matches[start : self._run_end(at)]
        if start and matches[start - 1][3] in self.table.lexicon.lists["offers"]:
            return True
        if not start and self.offered:
            return True
        if not noun:
            return False
        counted = any(found[0] == lex.NUMBER for found in run[: at - start])
        listed = len(run) == len(matches) and self.phrase.joiner == lex.COMMA
        return counted or (listed and (at == len(matches) - 1 or self.phrase.head is not None))

    def _follows_food(self, start: int) -> bool:
        """Whether a run of words comes after the phrase's food: "salt. This lifts it"."""
        head = self.phrase.head
        return head is not None and head.end <= self.phrase.matches[start][1]

    def _run_start(self, at: int) -> int:
        while at and not self._parts(at - 1):
            at -= 1
        return at

    def _run_end(self, at: int) -> int:
        while at < len(self.phrase.matches) and not self._parts(at):
            at += 1
        return at

    def _parts(self, at: int) -> bool:
        """Whether a word parts two runs of words, as "you" and "use" do."""
        lists, (code, _, _, words) = self.table.lexicon.lists, self.phrase.matches[at]
        return code < 0 and any(words in lists[name] for name in ("subjects", "offers", "links"))

    def _place(self, at: int) -> int:
        return self.part.places[self.phrase.matches[at][1]]
