"""Slips of the keyboard: the known words that an unknown one may have been meant for."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain
from string import ascii_lowercase

from recipebowl.foods.remarks import ordinary_words
from recipebowl.foods.table import FoodTable

# Almost any shorter word is one slip from another.
_SHORTEST = 7
_LONG = 9
_VOWELS = "aeiouy"
_SOUNDS_LIKE = {"c": "k", "k": "c", "s": "z", "z": "s"}
_WORD = re.compile(rf"[a-z]{{{_SHORTEST},24}}")


class Slips:
    """Offers other readings of a word. They only add doubts: it may be no slip, but a food."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        self.near = lru_cache(maxsize=1 << 12)(self._near)

    def _near(self, word: str) -> tuple[str, ...]:
        """The known words that are one slip from this one, each spelt once."""
        language, word = self.table.language, word.casefold()
        forms = {word, language.key(word)}
        if not _WORD.fullmatch(word) or not self._words.isdisjoint(forms):
            return ()
        known = self._words.intersection(chain(*map(_mended, forms)))
        near = {language.key(other): other for other in sorted(known)}
        return tuple(near.values())

    @cached_property
    def _words(self) -> frozenset[str]:
        return ordinary_words(self.table.language).union(" ".join(self.table.lexicon.index).split())


def _mended(word: str) -> Iterator[str]:
    """A word with one slip undone. Another consonant more often makes another word: "cassata"."""
    for at in range(1, len(word)):
        start, letter, end = word[:at], word[at], word[at + 1 :]
        yield from [start + added + letter + end for added in ascii_lowercase]
        if end:
            yield start + end[0] + letter + end[1:]
        if letter == start[-1] or (end and (letter in _VOWELS or len(word) >= _LONG)):
            yield start + end
        if letter in _VOWELS and end:
            yield from (start + vowel + end for vowel in _VOWELS)
        if letter in _SOUNDS_LIKE:
            yield start + _SOUNDS_LIKE[letter] + end
