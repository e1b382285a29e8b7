"""Finds the cookbook recipe that an ingredient line stands for."""

from functools import lru_cache
from sqlite3 import Connection

from recipebowl.cookbook import store
from recipebowl.foods import lexicon as lex
from recipebowl.foods.reader import LONGEST_LINE, FoodReader
from recipebowl.recipe import Recipe

_CUES = frozenset(("recipe", "batch", "quantity", "homemade", "see", "separate", "below", "above"))
_FILLERS = (lex.PREPARATION, lex.DESCRIPTOR, lex.MEASURE, lex.NUMBER, lex.OF, lex.OPTIONAL)
_BREAKS = frozenset(",;:([{")
_MOST_NAMESAKES = 8
_LONGEST_TITLE = 12


class PartFinder:
    """A line stands for a recipe when, less its amount and remarks, it is that recipe's title.

    `asked` gathers the titles that were looked for, found or not: an answer holds until a recipe
    with one of them is added, edited or removed.
    """

    def __init__(self, connection: Connection, reader: FoodReader) -> None:
        self._connection = connection
        self._reader = reader
        self._titled = lru_cache(maxsize=1 << 15)(self._fetch)
        self._answer = lru_cache(maxsize=1 << 16)(self._look_up)
        self.asked: set[int] = set()

    def __call__(self, line: str) -> Recipe | None:
        recipe, names = self._answer(line)
        self.asked.update(names)
        return recipe

    def _look_up(self, line: str) -> tuple[Recipe | None, tuple[int, ...]]:
        reading, table = self._reader.read(line), self._reader.table
        if reading.heading or len(line) > LONGEST_LINE:
            return None, ()
        rows = [table.rows[mention.food] for mention in reading.mentions]
        lowered = line.lower()
        pointed = bool(reading.unread or not rows) or any(cue in lowered for cue in _CUES)
        # "Rice" means the grain even in a cookbook that has a recipe with that title.
        if not (pointed or any(row.maybe or row.made_with or row.maybe_with for row in rows)):
            return None, ()
        keys = list(map(store.TITLES.key, store.TITLES.split(line)))
        pointed = bool(reading.unread) or not _CUES.isdisjoint(keys)
        keys = [key for key in keys if key not in lex.SILENT]
        names: list[int] = []
        for start, end in self._spans(keys):
            names.append(store.name_of(" ".join(keys[start:end])))
            if found := self._titled(names[-1]):
                rest = " ".join(key for key in keys[end:] if key not in _CUES)
                usable = len(found) <= (_MOST_NAMESAKES if pointed else 1)
                if usable and not (reading.unread and self._is_unread(rest)):
                    return _joined(found), tuple(names)
                break
        return None, tuple(names)

    def _is_unread(self, text: str) -> bool:
        index = self._reader.table.lexicon.index
        unread = self._reader.read(text).unread.split()
        return any(word not in index for word in unread)

    def _spans(self, keys: list[str]) -> list[tuple[int, int]]:
        """Where a title may lie: after any part of the amount, and before any remark."""
        index = self._reader.table.lexicon.index
        first = 0
        while first < len(keys) and (
            not keys[first][0].isalpha()
            or keys[first] in _CUES
            or index.get(keys[first]) in _FILLERS
        ):
            first += 1
        ends = [
            at
            for at in range(min(len(keys), first + _LONGEST_TITLE), 0, -1)
            if at == len(keys)
            or keys[at] in _BREAKS
            or keys[at] in _CUES
            or index.get(keys[at], 0) in (lex.ASIDE, lex.EXTRA)
        ]
        return [
            (start, end)
            for start in range(max(0, first - _LONGEST_TITLE), min(first + 1, len(keys)))
            if keys[start][0].isalpha()
            and (start == first or index.get(keys[start]) != lex.MEASURE)
            for end in ends
            if end > start and (end > first or first == len(keys))
        ]

    def _fetch(self, name: int) -> tuple[Recipe, ...]:
        query = "SELECT body FROM recipes WHERE name = ? LIMIT ?"
        rows = self._connection.execute(query, (name, _MOST_NAMESAKES + 1))
        return tuple(store.unpack(body) for (body,) in rows)


def _joined(recipes: tuple[Recipe, ...]) -> Recipe:
    """Any of several recipes with one title may be meant, so all their foods count."""
    if len(recipes) == 1:
        return recipes[0]
    lines = tuple(line for recipe in recipes for line in recipe.ingredients)
    return Recipe(recipes[0].title, lines, tuple(s for recipe in recipes for s in recipe.steps))
