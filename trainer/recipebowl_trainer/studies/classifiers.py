"""The paper's baselines that are not set encoders: each treats the hidden food as a class."""

import warnings
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from recipebowl.bundle.features import PAD
from recipebowl_trainer.corpus import Corpus
from recipebowl_trainer.food_vectors import graph_vectors, incidence
from recipebowl_trainer.models.paper import FOOD_WIDTH
from recipebowl_trainer.tasks import Ints, Scorer, Task, mrr, paper_task

_MLP_EPOCHS, _MLP_PATIENCE = 60, 5


class Classifiers:
    """Learns from the sum of a bowl's food vectors, joined to its tag vector."""

    def __init__(self, train: Corpus, seed: int) -> None:
        self._seed = seed
        self._vectors = graph_vectors(train, FOOD_WIDTH).numpy()
        self._tag_count = len(train.vocabulary.tags)
        self._used_tags = np.unique(train.tags[train.tags != PAD])
        task = paper_task(train, train, tags=True)
        self._inputs, self._classes = self._features(task.bowls, task.tags), task.hidden

    def _features(self, bowls: Ints, tags: Ints) -> NDArray[np.float32]:
        summed = incidence(bowls, len(self._vectors)) @ self._vectors
        return np.hstack([summed, incidence(tags, self._tag_count)[:, self._used_tags].toarray()])

    def _scorer(self, model: Any) -> Scorer:
        def score(bowls: Ints, tags: Ints) -> NDArray[np.float32]:
            scores = np.zeros((len(bowls), len(self._vectors)), np.float32)
            scores[:, model.classes_] = model.predict_proba(self._features(bowls, tags))
            return scores

        return score

    def _fitted(self, model: Any) -> Scorer:
        # A food that is hidden just once or twice makes scikit-learn doubt that these are classes.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            warnings.simplefilter("ignore", ConvergenceWarning)
            return self._scorer(model.fit(self._inputs, self._classes))

    def popularity(self) -> Scorer:
        """One list for every bowl: foods by how often they are the hidden one."""
        counts = np.bincount(self._classes, minlength=len(self._vectors)).astype(np.float32)
        return lambda bowls, tags: np.broadcast_to(counts, (len(bowls), len(counts)))

    def random_forest(self) -> Scorer:
        """Every node holds a number for every class, so trees grown in full need 0.5 GB each."""
        return self._fitted(
            RandomForestClassifier(
                50, min_samples_leaf=8, max_samples=0.25, random_state=self._seed
            )
        )

    def logistic_regression(self) -> Scorer:
        """Multinomial, with scikit-learn's default penalty."""
        return self._fitted(LogisticRegression(max_iter=50))

    def mlp(self, validation: Task) -> Scorer:
        """scikit-learn's default network, at its best epoch."""
        model, classes = MLPClassifier(random_state=self._seed), np.unique(self._classes)
        best, best_epoch, best_score = model, 0, -1.0
        for epoch in range(_MLP_EPOCHS):
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                model.partial_fit(self._inputs, self._classes, classes=classes)
            if (score := mrr(self._scorer(model), validation)) > best_score:
                best, best_epoch, best_score = deepcopy(model), epoch, score
            if epoch - best_epoch == _MLP_PATIENCE:
                break
        return self._scorer(best)
