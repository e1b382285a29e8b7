"""Ordinary words in an ingredient line, which are no doubt where they cannot stand for a food."""

from dataclasses import dataclass
from functools import cache

from recipebowl.foods import lexicon as lex
from recipebowl.foods.phrases import Named, Part, Phrase, is_kind
from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import data_sections
from recipebowl.text.language import Language

_AMOUNT = (lex.NUMBER, lex.MEASURE)
_OFFERING = (lex.OR, lex.EXAMPLE, lex.EXTRA, lex.COLON)
_SENTENCE_STARTS = frozenset(".!?*(-–:")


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


def ordinary_words(language: Language) -> frozenset[str]:
    """The words, in lower case, that are known to name no food."""
    general = _general(language)
    return general.anywhere | general.describing | general.nouns


def is_adjective(language: Language, word: str) -> bool:
    """Whether a word is an ordinary one that is no noun."""
    general = _general(language)
    return word in general.anywhere or word in general.describing


def clear_remarks(table: FoodTable, tokens: list[str], parts: list[Part], heading: bool) -> None:
    """Make descriptors of the unknown words that are ordinary, and in no food's place."""
    labels = _labels(parts[0].phrases)
    first: Named | None = None
    before: Phrase | None = None
    offered = False
    for part in parts:
        for phrase in part.phrases:
            offered = _is_offered(table, phrase, before, offered)
            after_food = before is not None and before.head is not None
            words = _Words(table, tokens, part, phrase, first, offered, after_food)
            words.clear(heading or phrase in labels)
            first = first or phrase.head
            before = phrase if phrase.matches else before


def _labels(phrases: list[Phrase]) -> list[Phrase]:
    """The phrases before a colon, if no amount is in them and foods follow: "Toppings: chives"."""
    for at, phrase in enumerate(phrases):
        if phrase.joiner == lex.COLON:
            return phrases[:at] if any(later.head for later in phrases[at:]) else []
        if any(found[0] in _AMOUNT for found in phrase.matches):
            break
    return []


def _is_offered(table: FoodTable, phrase: Phrase, before: Phrase | None, was: bool) -> bool:
    """Whether the word before a phrase promises a food. `was` is the same for the one before."""
    after_food = before is not None and before.head is not None
    if phrase.joiner == lex.AND:  # "for colour and crunch" goes on with a remark
        return after_food or was or (before is not None and before.joiner != lex.ASIDE)
    if phrase.joiner == lex.OF:  # "a cup of", "cream of"
        return after_food or (before is not None and before.matches[-1][0] in _AMOUNT)
    if phrase.opener in table.lexicon.lists["in"]:
        return before is not None and before.matches[-1][0] >= 0
    return phrase.joiner in _OFFERING or phrase.opener in table.lexicon.lists["with"]


@dataclass(frozen=True, slots=True)
class _Words:
    """The words of a phrase. `first` is the line's first food, if an earlier phrase names it."""

    table: FoodTable
    tokens: list[str]
    part: Part
    phrase: Phrase
    first: Named | None
    offered: bool
    after_food: bool

    def clear(self, label: bool) -> None:
        """Make descriptors of the harmless words. In a label, every ordinary word is."""
        phrase = self.phrase
        for at, (code, start, end, _) in enumerate(phrase.matches):
            if code == lex.UNKNOWN and end == start + 1 and self._is_harmless(at, label):
                phrase.mark(at, lex.DESCRIPTOR)
        if phrase.misread:  # the unknown word that hid the phrase's food may have been cleared
            codes = [found[0] for found in phrase.matches]
            phrase.misread = codes[-1] >= 0 or lex.UNKNOWN in codes

    def _is_harmless(self, at: int, label: bool) -> bool:
        general, lists = _general(self.table.language), self.table.lexicon.lists
        word, key = self._token(at).casefold().replace("’", "'"), self.phrase.matches[at][3]
        if label and (key in lists["shapes"] or key in lists["dishes"]):
            return True
        if key in lists["vague"]:  # "for the topping"
            return label or (self.first is not None and self._is_only_spoken_of(at))
        if key in lists["shapes"] and self.first and not self.phrase.head:  # "ginger, or paste"
            return is_kind(self.table, self.first.food, lists["shapes"][key])
        anywhere, noun = word in general.anywhere, word in general.nouns
        if not (anywhere or noun or word in general.describing) or key in self.table.lexicon.index:
            return False
        if label:
            return True
        return not self._is_like_a_brand(at) and (anywhere or not self._is_a_foods(at, noun))

    def _is_only_spoken_of(self, at: int) -> bool:
        """True of the last word in "for the topping" and "helps bind the filling"."""
        lists, matches = self.table.lexicon.lists, self.phrase.matches
        if self.phrase.opener in lists["purposes"]:
            return True
        the = at > 1 and matches[at - 1][3] in lists["articles"]
        offers = any(found[3] in lists["offers"] for found in matches)
        return the and not (self.offered or offers or self.phrase.opener in lists["in"])

    def _is_like_a_brand(self, at: int) -> bool:
        """Whether a word has a capital that neither a sentence's start nor emphasis explains."""
        word, place = self._token(at), self.part.places[self.phrase.matches[at][1]]
        if not word[0].isupper() or word.isupper() or word[:2] in ("I'", "I’"):
            return False
        opens = not place or self.tokens[place - 1] in _SENTENCE_STARTS
        after = self.tokens[place + 1 : place + 2]
        return not (opens and after and after[0].islower())

    def _is_a_foods(self, at: int, noun: bool) -> bool:
        """Whether a noun or an adjective here may name a food, or say which one is meant."""
        phrase, matches = self.phrase, self.phrase.matches
        start = self._run_start(at)
        if at and matches[at - 1][3] in self.table.lexicon.lists["subjects"]:
            return False  # "I love": a verb
        after = matches[at + 1][3] if at + 1 < len(matches) else ""
        if self.first and after in self.table.lexicon.lists["articles"]:
            return False  # "balance the tomatoes": a verb
        if self.first is None and not (phrase.head and phrase.head.end <= matches[start][1]):
            return True
        if at and matches[at - 1][0] >= 0 and noun:  # "chicken run", but "for the bean topping"
            return self.offered or phrase.joiner != lex.ASIDE
        if start:
            return matches[start - 1][3] in self.table.lexicon.lists["offers"] or (
                noun and self._is_counted(at, start)
            )
        return self._opens_with_a_food(at, noun)

    def _opens_with_a_food(self, at: int, noun: bool) -> bool:
        """Whether a word in a phrase's first run is offered, counted, or an item of a list."""
        phrase, end = self.phrase, self._run_end(at)
        if not noun:  # "trimmed and tied" goes on describing
            return self.offered and (self.after_food or phrase.head is not None)
        if self.offered or self._is_counted(at, 0):
            return True
        return phrase.joiner == lex.COMMA and (at == end - 1 or phrase.head is not None)

    def _is_counted(self, at: int, start: int) -> bool:
        return any(found[0] == lex.NUMBER for found in self.phrase.matches[start:at])

    def _run_start(self, at: int) -> int:
        while at and not self._parts_runs(at - 1):
            at -= 1
        return at

    def _run_end(self, at: int) -> int:
        while at < len(self.phrase.matches) and not self._parts_runs(at):
            at += 1
        return at

    def _parts_runs(self, at: int) -> bool:
        """Whether a word parts two runs of words, as "you" and "use" do."""
        lists, (code, _, _, words) = self.table.lexicon.lists, self.phrase.matches[at]
        return code < 0 and any(words in lists[name] for name in ("subjects", "offers", "links"))

    def _token(self, at: int) -> str:
        return self.tokens[self.part.places[self.phrase.matches[at][1]]]
