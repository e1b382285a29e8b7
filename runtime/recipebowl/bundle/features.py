"""Turns a recipe into the integer rows that the recipe encoder takes, in training and in use."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from recipebowl.foods.reader import FoodReader, Reading
from recipebowl.recipe import Recipe
from recipebowl.text.language import Language

PAD = -1
MAX_FOODS = 48
MAX_TITLE_WORDS = 12
MAX_STEP_WORDS = 64

Fields = tuple[list[int], list[int], list[int]]
"""A recipe's foods, title words and step words."""


def pad(rows: Sequence[Sequence[int]], width: int | None = None) -> NDArray[np.int64]:
    """Rows of ids as one matrix, filled out with PAD. It has at least one column."""
    width = width or max(map(len, rows), default=0) or 1
    filler = [PAD] * width
    return np.array([[*row, *filler[len(row) :]] for row in rows], np.int64).reshape(-1, width)


def first_choices(readings: Iterable[Reading]) -> list[int]:
    """The distinct foods of some lines, taking the first of "A or B"."""
    return list(dict.fromkeys(need[0] for reading in readings for need in reading.needs))


def words(language: Language, text: str) -> dict[str, None]:
    """The distinct words of a text, folded, in order of first use."""
    return dict.fromkeys(map(language.key, filter(str.isalpha, language.split(text))))


class Featurizer:
    """Knows the word list that a recipe encoder was trained with."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {word: at for at, word in enumerate(vocabulary)}

    def __call__(self, reader: FoodReader, recipe: Recipe) -> Fields:
        foods, language = first_choices(map(reader.read, recipe.ingredients)), reader.table.language
        return (
            foods[:MAX_FOODS],
            self._encode(language, recipe.title)[:MAX_TITLE_WORDS],
            # The word list is ordered by frequency, so the highest ids are the most telling.
            sorted(self._encode(language, " ".join(recipe.steps)))[-MAX_STEP_WORDS:],
        )

    def _encode(self, language: Language, text: str) -> list[int]:
        ids = self._ids
        return [ids[word] for word in words(language, text) if word in ids]
