"""Slips of the keyboard: the known words that an unknown one may have been meant for."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from string import ascii_lowercase

from recipebowl.foods.remarks import is_ordinary
from recipebowl.foods.table import FoodTable

# Almost any shorter word is one slip from another.
_SHORTEST = 6
_VOWELS = "aeiouy"
_WORD = re.compile(rf"[a-z]{{{_SHORTEST},24}}")


class Slips:
    """Offers other readings of a misspelt word. They raise doubts, and never name a line's food."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        self.near = lru_cache(maxsize=1 << 12)(self._near)

    def _near(self, word: str) -> tuple[str, ...]:
        """The known words that are one slip from this one, each spelt once."""
        language, word = self.table.language, word.casefold()
        if not _WORD.fullmatch(word) or self._is_known(word):
            return ()
        return tuple({language.key(w): w for w in _mended(word) if self._is_known(w)}.values())

    def _is_known(self, word: str) -> bool:
        language = self.table.language
        return language.key(word) in self._words or is_ordinary(language, word)

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(word for words in self.table.lexicon.index for word in words.split())


def _mended(word: str) -> Iterator[str]:
    """A word with one slip undone. Another consonant more often makes another word: "cassata"."""
    for at in range(1, len(word)):
        start, letter, end = word[:at], word[at], word[at + 1 :]
        yield from (start + added + letter + end for added in ascii_lowercase)
        if end:
            yield start + end[0] + letter + end[1:]
        if letter == start[-1] or (letter in _VOWELS and end):
            yield start + end
        if letter in _VOWELS and end:
            yield from (start + vowel + end for vowel in _VOWELS)
