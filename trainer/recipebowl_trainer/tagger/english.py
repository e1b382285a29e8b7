"""The English tagger's data: what is read, what is held out, and how the sets are combined."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from recipebowl.errors import InputError
from recipebowl.formats import read_recipes
from recipebowl.recipe import Recipe
from recipebowl.text.english import LANGUAGE
from recipebowl.text.tagger import Floats, Tagger
from recipebowl_trainer.tagger.fit import fit
from recipebowl_trainer.tagger.lines import LabelledLine, align, read_lines, words
from recipebowl_trainer.tagger.sentences import Sentence
from recipebowl_trainer.tagger.steps import read_risec, vary
from recipebowl_trainer.tagger.tasteset import in_our_labels, read_tasteset
from recipebowl_trainer.tagger.vectors import word_vectors

FOLDS = 5
_VARIED_STEPS = 12_000


@dataclass(frozen=True, slots=True)
class Data:
    """The three labelled sets, and word vectors from the unlabelled recipes."""

    lines: list[LabelledLine]
    tasteset: list[list[Sentence]]
    risec: dict[str, list[Sentence]]
    vectors: dict[str, Floats]


def read_data(folder: Path) -> Data:
    """Read a folder that holds `labelled/` and `recipes/`."""
    names = ("ingredient-lines", "tasteset/TASTEset.csv.xz", "risec/risec.tar.xz")
    lines, tasteset, risec = paths = [folder / "labelled" / name for name in names]
    for path in [*paths, folder / "recipes"]:
        if not path.exists():
            raise InputError(f"{path} is missing. docs/parsing.md says what DATA must hold.")
    vectors = word_vectors(LANGUAGE, dict.fromkeys(_texts(folder / "recipes")))
    return Data(read_lines(lines), read_tasteset(tasteset), read_risec(risec), vectors)


def is_test(text: str) -> bool:
    """Whether a line is in the held-out tenth. Lines with the same words fall on the same side."""
    return zlib.crc32(" ".join(words(text)).encode()) % 10 == 0


def aligned(lines: Sequence[LabelledLine]) -> list[Sentence]:
    """The lines whose fields are found in their text."""
    return [sentence for line in lines if (sentence := align(line))]


def train(data: Data, epochs: int) -> Tagger:
    """Fit to all but the held-out lines, TASTEset's first fold and RISeC's test split."""
    lines = aligned([line for line in data.lines if not is_test(line.text)])
    steps = data.risec["train"] + data.risec["dev"]
    recipes = (recipe for i, recipe in enumerate(data.tasteset) if i % FOLDS)
    partial = [in_our_labels(line) for lines in recipes for line in lines if not is_test(line.text)]
    sentences = lines + partial + 2 * steps + vary(steps, lines, _VARIED_STEPS)
    return fit(LANGUAGE, sentences, data.vectors, epochs=epochs)


def _texts(folder: Path) -> Iterator[str]:
    for recipe in read_recipes([folder]):
        if isinstance(recipe, Recipe):
            yield from (*recipe.ingredients, *recipe.steps)
