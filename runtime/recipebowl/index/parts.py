"""Finds the cook's own recipe that an ingredient line stands for."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from recipebowl.foods import lexicon as lex
from recipebowl.foods.check import Evidence, summed
from recipebowl.foods.clues import clues
from recipebowl.foods.reader import LONGEST_LINE, FoodReader
from recipebowl.index.words import TITLES, name_of
from recipebowl.recipe import Recipe

_CUES = frozenset(("recipe", "batch", "quantity", "homemade", "see", "separate", "below", "above"))
_FILLERS = (lex.PREPARATION, lex.DESCRIPTOR, lex.MEASURE, lex.NUMBER, lex.OF, lex.OPTIONAL)
_BREAKS = frozenset(",;:([{")
MOST_NAMESAKES = 8
_LONGEST_TITLE = 12

WithTitle = Callable[[int, int], Sequence[Recipe]]
"""Given a `title_name` and a count, gives up to that many recipes with such a title."""


class PartFinder:
    """A line stands for a recipe when, less its amount and remarks, it is that recipe's title.

    `asked` gathers the titles that were looked for, found or not: an answer holds until a recipe
    with one of them is added, edited or removed.
    """

    def __init__(self, with_title: WithTitle, reader: FoodReader) -> None:
        titled = lru_cache(maxsize=1 << 15)(lambda name: with_title(name, MOST_NAMESAKES + 1))
        self._answer = lru_cache(maxsize=1 << 16)(partial(_look_up, titled, reader))
        self._reader = reader
        self._of_parts: dict[Recipe, Evidence] = {}
        self.asked: set[int] = set()

    def __call__(self, line: str) -> Recipe | None:
        recipe, names = self._answer(line)
        self.asked.update(names)
        return recipe

    def evidence(self, recipe: Recipe) -> Evidence:
        """What a recipe holds with all its parts. A part is read once, however many use it."""
        total, recipes = self._own(recipe), [recipe]
        for current in recipes:
            for part in filter(None, map(self, current.ingredients)):
                if part not in recipes:
                    recipes.append(part)
                    if part not in self._of_parts:
                        self._of_parts[part] = self._own(part)
                    total |= self._of_parts[part]
        return total

    def _own(self, recipe: Recipe) -> Evidence:
        return summed(self._reader.table, clues(self._reader, recipe, self, follow=False))


def _look_up(
    titled: Callable[[int], Sequence[Recipe]], reader: FoodReader, line: str
) -> tuple[Recipe | None, tuple[int, ...]]:
    if not _may_be_a_recipe(reader, line):
        return None, ()
    tokens = TITLES.split(line.removeprefix("For the "))
    keys = [key for key in map(TITLES.key, tokens) if key not in lex.SILENT]
    names: list[int] = []
    for start, end in _spans(reader.table.lexicon.index, keys):
        names.append(name_of(" ".join(keys[start:end])))
        if found := titled(names[-1]):
            rest = " ".join(key for key in keys[end:] if key not in _CUES)
            unread = reader.read(line).unread and _is_unread(reader, rest)
            usable = len(found) <= MOST_NAMESAKES and not unread
            return _joined(found) if usable else None, tuple(names)
    return None, tuple(names)


def _may_be_a_recipe(reader: FoodReader, line: str) -> bool:
    """ "Rice" means the grain even for a cook who has a recipe with that title."""
    reading, table = reader.read(line), reader.table
    if len(line) > LONGEST_LINE:
        return False
    if reading.heading:  # a recipe that was linked on import stands under "For the TITLE:"
        return line.startswith("For the ")
    rows = [table.rows[mention.food] for mention in reading.mentions]
    lowered = line.lower()
    pointed = bool(reading.unread or not rows) or any(cue in lowered for cue in _CUES)
    return pointed or any(row.maybe or row.made_with or row.maybe_with for row in rows)


def _is_unread(reader: FoodReader, text: str) -> bool:
    index = reader.table.lexicon.index
    unread = reader.read(text).unread.split()
    return any(word not in index for word in unread)


def _spans(index: dict[str, int], keys: list[str]) -> list[tuple[int, int]]:
    """Where a title may lie: after any part of the amount, and before any remark."""
    first = 0
    while first < len(keys) and (
        not keys[first][0].isalpha() or keys[first] in _CUES or index.get(keys[first]) in _FILLERS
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
        if keys[start][0].isalpha() and (start == first or index.get(keys[start]) != lex.MEASURE)
        for end in ends
        if end > start and (end > first or first == len(keys))
    ]


def _joined(recipes: Sequence[Recipe]) -> Recipe:
    """Any of several recipes with one title may be meant, so all their foods count."""
    if len(recipes) == 1:
        return recipes[0]
    return Recipe(
        recipes[0].title,
        tuple(line for recipe in recipes for line in recipe.ingredients),
        tuple(step for recipe in recipes for step in recipe.steps),
        notes="\n".join(recipe.notes for recipe in recipes).strip(),
    )
