"""Popularity and EASE: the simple models that a network has to beat."""

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from recipebowl_trainer.corpus import Corpus
from recipebowl_trainer.food_vectors import incidence
from recipebowl_trainer.tasks import Ints, Scorer, Task, mrr

PENALTIES = (3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0, 10_000.0)


def popularity(train: Corpus) -> Scorer:
    """Give every bowl the same list: foods by the number of recipes that use them."""
    counts = train.counts.astype(np.float32)
    return lambda bowls, tags: np.broadcast_to(counts, (len(bowls), len(counts)))


class Ease:
    """EASE (Steck, 2019): ridge regression of each food on the others, and on tags if asked."""

    def __init__(self, train: Corpus, *, tags: bool) -> None:
        self._foods = len(train.vocabulary.foods)
        self._tags = len(train.vocabulary.tags) if tags else 0
        inputs = self._inputs(train.foods, train.tags)
        self.used = np.flatnonzero(inputs.sum(axis=0))
        """The foods, and after them the tags, that some recipe has."""
        inputs = inputs[:, self.used]
        # One decomposition serves every penalty.
        self._values, self._basis = linalg.eigh((inputs.T @ inputs).toarray().astype(np.float64))

    def _inputs(self, foods: NDArray[np.integer], tags: NDArray[np.integer]) -> sparse.csr_array:
        if not self._tags:
            return incidence(foods, self._foods)
        return sparse.hstack([incidence(foods, self._foods), incidence(tags, self._tags)], "csr")

    def weights(self, penalty: float) -> NDArray[np.float32]:
        """From each of `used` to each food among them."""
        inverse = (self._basis / (self._values + penalty)) @ self._basis.T
        weights = (-inverse / np.diag(inverse)).astype(np.float32)
        np.fill_diagonal(weights, 0)
        return np.ascontiguousarray(weights[:, self.used < self._foods])

    def scorer(self, penalty: float) -> Scorer:
        """The model for one strength of regularisation."""
        foods, weights = self.used[self.used < self._foods], self.weights(penalty)

        def score(bowls: Ints, tags: Ints) -> NDArray[np.float32]:
            scores = np.zeros((len(bowls), self._foods), np.float32)
            scores[:, foods] = self._inputs(bowls, tags)[:, self.used] @ weights
            return scores

        return score

    def tuned(self, validation: dict[str, Task]) -> dict[str, Scorer]:
        """For each validation task, the model whose penalty does best on it."""
        scorers = [self.scorer(penalty) for penalty in PENALTIES]
        return {
            name: max(scorers, key=lambda scorer: mrr(scorer, task))
            for name, task in validation.items()
        }
