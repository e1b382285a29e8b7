"""What the runtime makes of every name that it knows, as tables that need no reader."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from recipebowl.bundle.readers import Readers
from recipebowl.errors import InputError
from recipebowl.foods.bowl import Bowl
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.rules import allergens, diet_named, diets

Meaning = dict[str, list[int]]
"""The ids of some foods, tags and restrictions."""

_ENDINGS = (("", "s"), ("", "es"), ("y", "ies"), ("y", "ie"), ("f", "ves"))


def plain_words(text: str) -> list[str]:
    """The words of a text in lower case, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text).lower()
    kept = (c for c in letters if unicodedata.category(c)[0] != "M" and c not in "'’")
    return re.findall(r"[^\W_]+", "".join(kept))


class Names:
    """`tables` has a table for each field that a cook types in, under the words of `folds`."""

    def __init__(self, readers: Readers) -> None:
        self._readers, self._table = readers, readers.foods.table
        self._places: dict[Restriction, int] = {}
        table, lists = self._table, self._table.lexicon.lists
        foods = [*table.names, *(name for f in range(len(table)) for name in table[f].aliases)]
        regimes = [*diets(table), *lists["diets"]]
        tags = [*readers.bundle.tags.names, *readers.bundle.tags.keys, *regimes]
        avoided = [*allergens(table), *lists["avoid"], *regimes, *foods]
        refusals = [*lists["refusals before"], *lists["refusals after"]]
        self._folds = self._folds_of((*tags, *avoided, *refusals))
        self.tables: dict[str, Any] = {
            "folds": self._folds,
            "foods": self._meanings((*foods, *tags), lambda text: self._of_bowl(text, ())),
            "tags": self._meanings(tags, lambda text: self._of_bowl((), text)),
            "avoid": self._meanings(avoided, self._of_restriction),
            "refusals": sorted(set(map(self._key, refusals))),
        }

    @property
    def restrictions(self) -> list[Restriction]:
        """Those that the tables refer to, by id."""
        return list(self._places)

    def _folds_of(self, texts: Iterable[str]) -> dict[str, str]:
        """For each other spelling of a word, such as its plural, the word."""
        key = self._table.language.key
        words = {word for text in texts for word in plain_words(text)}
        roots = set(map(key, words))
        words |= {root.removesuffix(old) + new for root in roots for old, new in _ENDINGS}
        folds = {
            word: "".join(plain_words(key(word))) for word in sorted(words) if key(word) in roots
        }
        return {word: root for word, root in folds.items() if word != root}

    def _key(self, text: str) -> str:
        return " ".join(self._folds.get(word, word) for word in plain_words(text))

    def _meanings(self, texts: Iterable[str], read: Callable[[str], Meaning]) -> dict[str, Meaning]:
        """Of spellings that fold to one key, the first counts. Refused names are left out."""
        found: dict[str, Meaning] = {}
        for text in texts:
            if (key := self._key(text)) and key not in found:
                with suppress(InputError):
                    found[key] = {kind: ids for kind, ids in read(text).items() if ids}
        return found

    def _of_bowl(self, foods: str | tuple[()], tags: str | tuple[()]) -> Meaning:
        bowl = self._readers.bowls.read(foods, tags)
        if bowl.unknown:
            raise InputError(str(bowl.unknown[0]))
        return {"foods": [*bowl.foods], "tags": [*bowl.tags], "restrictions": [*self._ids(bowl)]}

    def _of_restriction(self, text: str) -> Meaning:
        """One field takes both what is avoided and diets."""
        try:
            labels = self._readers.restriction(avoid=[text]).labels
            return {"restrictions": [*self._ids(Bowl((), (), (), avoid=labels))]}
        except InputError:
            if diet := diet_named(self._table, text):
                return {"restrictions": [*self._ids(Bowl((), (), (), diet=(diet,)))]}
            raise

    def _ids(self, bowl: Bowl) -> Iterator[int]:
        restriction = self._readers.restriction
        each = [restriction([name]) for name in bowl.avoid]
        for one in (*each, *(restriction((), [name]) for name in bowl.diet)):
            yield self._places.setdefault(one, len(self._places))
