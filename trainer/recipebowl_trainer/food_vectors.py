"""Starting vectors for foods: learned from the co-occurrence graph, or read from a file."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor

from recipebowl.bundle.features import PAD
from recipebowl.errors import FormatError
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl_trainer.corpus import Corpus, Vocabulary


def incidence(ids: NDArray[np.integer], width: int) -> sparse.csr_array:
    """Padded rows of ids as a sparse matrix of ones."""
    present = ids != PAD
    starts = np.concatenate([[0], np.cumsum(present.sum(axis=1))])
    ones = np.ones(starts[-1], np.float32)
    return sparse.csr_array((ones, ids[present], starts), shape=(len(ids), width))


def cooccurrence(corpus: Corpus) -> NDArray[np.float32]:
    """How many recipes use each pair of foods. The diagonal counts each food."""
    uses = incidence(corpus.foods, len(corpus.vocabulary.foods))
    return np.asarray((uses.T @ uses).toarray(), np.float32)


def graph_vectors(corpus: Corpus, width: int) -> Tensor:
    """Embed the graph by factorising its positive PMI, as random-walk methods do implicitly."""
    seen = np.flatnonzero(corpus.counts)
    pairs = torch.from_numpy(cooccurrence(corpus)[np.ix_(seen, seen)]).fill_diagonal_(0)
    degree = pairs.sum(1).clamp(min=1)
    context = degree**0.75 / (degree**0.75).sum()
    pmi = (pairs / degree[:, None] / context).log().clamp(min=0)
    pmi *= pairs / (pairs + 1)  # a pair seen once or twice is weak evidence
    left, strength, _ = torch.svd_lowrank(pmi, q=min(width, len(seen)), niter=2)
    vectors = torch.zeros(len(corpus.counts), width)
    vectors[seen, : left.shape[1]] = left * strength.sqrt()
    return torch.nn.functional.normalize(vectors, dim=1)


def read_word2vec(path: Path, vocabulary: Vocabulary, width: int) -> Tensor:
    """Unit vectors from a word2vec file (text, or binary if it ends in .bin); zero where absent."""
    reader = FoodReader(FoodTable.builtin(vocabulary.language).with_learned(vocabulary.foods))
    ids = {name: at for at, name in enumerate(vocabulary.foods)}
    try:
        with path.open("rb") as file:
            count, size = map(int, file.readline().split())
            sums = np.zeros((len(ids), size), np.float32)
            for _ in range(count):
                if path.suffix == ".bin":
                    word = b"".join(iter(lambda: file.read(1) or b" ", b" "))
                    values = np.frombuffer(file.read(4 * size), "<f4")
                else:
                    word, *numbers = file.readline().strip().rsplit(maxsplit=size)
                    values = np.array(numbers, np.float32)
                if len(values) != size or not np.isfinite(values).all():
                    raise ValueError(f"{word!r} does not have {size} finite numbers")
                reading = reader.read(word.decode(errors="replace").strip().replace("_", " "))
                if len(reading.needs) == 1 and not reading.unread:
                    sums[ids[reader.table.names[reading.needs[0][0]]]] += values
    except (OSError, ValueError) as error:
        raise FormatError(
            f"{path} is not in word2vec format (a line 'COUNT SIZE', then one word and its "
            f"numbers a line): {error}"
        ) from error
    if not sums.any():
        raise FormatError(f"No word in {path} names a known food. Give ingredient vectors.")
    vectors = torch.from_numpy(sums)
    if size > width:
        vectors = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:width].T
    vectors = torch.nn.functional.pad(vectors, (0, width - vectors.shape[1]))
    return torch.nn.functional.normalize(vectors, dim=1)
