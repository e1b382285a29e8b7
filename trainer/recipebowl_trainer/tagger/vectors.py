"""Word vectors from unlabelled text, which let the tagger label words that no label covers."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from recipebowl.text.language import Language
from recipebowl.text.tagger import Floats, word_feature

_CONTEXTS = 1500
_DISTANCES = (-2, -1, 1, 2)


def word_vectors(
    language: Language, texts: Iterable[str], *, words: int = 9000, size: int = 96
) -> dict[str, Floats]:
    """Factorise the smoothed PMI of each common word with its neighbours, by side and distance."""
    index: dict[str, int] = {"": 0}
    numbered: list[int] = []
    for text in texts:
        numbered += [index.setdefault(token, len(index)) for token in language.split(text)]
        numbered.append(0)
    keys = [word_feature(language, token) for token in index]
    counts: Counter[str] = Counter()
    for key, count in zip(keys, np.bincount(numbered).tolist(), strict=False):
        counts[key] += count
    kept = [key for key, count in counts.most_common(words) if count >= 3]
    if len(kept) <= size:
        return {}
    rank = {key: i for i, key in enumerate(kept)}
    stream = np.array([rank.get(key, len(kept)) for key in keys], np.int32)[numbered]

    blocks = []
    for distance in _DISTANCES:
        context = np.roll(stream, -distance)
        seen = (stream < len(kept)) & (context < min(_CONTEXTS, len(kept)))
        ones = np.ones(seen.sum(), np.float32)
        block = sparse.csr_array((ones, (stream[seen], context[seen])), (len(kept), _CONTEXTS))
        block = block.tocoo()
        smooth = block.sum(axis=0) ** 0.75
        expected = block.sum(axis=1)[block.row] * smooth[block.col] / smooth.sum()
        block.data = np.log1p(block.data / expected) / abs(distance) ** 0.5
        blocks.append(block)
    matrix = sparse.hstack(blocks).tocsr()
    matrix = sparse.diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1) + 1e-6)) @ matrix
    left, strengths, _ = randomized_svd(matrix, size, n_iter=4, random_state=0)
    table = left * np.sqrt(strengths)
    table -= table.mean(axis=0)
    table /= np.linalg.norm(table, axis=1, keepdims=True) + 1e-6
    return {key: row for key, row in zip(kept, table.astype(np.float32), strict=True) if key}
