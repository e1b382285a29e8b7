"""How likely each food is beside a recipe's own, according to the model, in a few bytes a recipe.

The model's log-probabilities for all foods lie close to a space of few dimensions. A recipe's
profile is its place in that space, so ranking can look up P(food | recipe) without running the
model on every candidate.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.features import PAD, pad
from recipebowl.bundle.model import Floats, Model

WIDTH = 64
_STEP = 1 / 16  # of a log-probability, so that a signed byte spans 8 either way
_SAMPLE = 512
_LEAST = -20.0


@dataclass(frozen=True)
class ProfileSpace:
    """`axes` is [V, WIDTH + 1]. A profile times a food's row, plus the row's last value, is the
    food's log-probability."""

    axes: Floats
    weights: Floats
    """How much each food's error counts: common foods are fitted best."""

    @classmethod
    def fit(cls, model: Model, counts: NDArray[np.int32]) -> Self:
        """Find the space from the commonest foods, each alone in a bowl. It needs no corpus."""
        commonest = np.argsort(-counts, kind="stable")[:_SAMPLE, None].astype(np.int64)
        weights, sample = _weights(counts), _log_probabilities(model, commonest)
        mean = sample.mean(axis=0)
        spread = ((sample - mean) * weights).astype(np.float64)
        strongest = np.linalg.eigh(spread @ spread.T)[1][:, :-WIDTH:-1]
        # The first axis moves all foods together, as the size of a recipe does.
        basis = np.linalg.qr(np.column_stack([weights, spread.T @ strongest]))[0]
        basis *= np.sign(basis[np.abs(basis).argmax(axis=0), range(basis.shape[1])])
        axes = np.zeros((len(counts), WIDTH + 1), np.float32)
        seen = weights > 0
        axes[seen, : basis.shape[1]] = basis[seen] / weights[seen, None] * _STEP
        axes[:, WIDTH] = mean
        return cls.of(axes.astype(np.float16), counts)

    @classmethod
    def of(cls, axes: NDArray[np.float16], counts: NDArray[np.int32]) -> Self:
        """The space with these stored axes."""
        return cls(axes.astype(np.float32), _weights(counts))

    def profiles(self, model: Model, recipes: Sequence[Sequence[int]]) -> NDArray[np.int8]:
        """[B, WIDTH] for the foods of some recipes."""
        spread = _log_probabilities(model, pad(recipes)) - self.axes[:, WIDTH]
        spread *= (self.weights / _STEP) ** 2
        # einsum and not @, which would wake the BLAS thread pool and leave it spinning.
        places = np.einsum("bv,kv->bk", spread, np.ascontiguousarray(self.axes[:, :WIDTH].T))
        return np.asarray(np.rint(places).clip(-127, 127), np.int8)

    def log_probabilities(self, profiles: NDArray[np.int8], foods: Sequence[int]) -> Floats:
        """[F, B]: of each food, beside each recipe."""
        axes = self.axes.take(foods, axis=0)
        found = np.einsum("fk,bk->fb", axes[:, :WIDTH], profiles.astype(np.float32))
        found += axes[:, WIDTH:]
        return np.asarray(found)


def _weights(counts: NDArray[np.int32]) -> Floats:
    weights = counts.astype(np.float32) ** 0.25
    return np.asarray(weights / np.sqrt((weights**2).sum()), np.float32)


def _log_probabilities(model: Model, bowls: NDArray[np.int64]) -> Floats:
    logits = model.logits(model.context(bowls))
    rows, columns = np.nonzero(bowls != PAD)
    logits -= logits.max(axis=1, keepdims=True)
    shares = np.exp(logits)
    shares[rows, bowls[rows, columns]] = 0  # what a bowl holds is not what it lacks
    logits -= np.log(np.maximum(shares.sum(axis=1, keepdims=True), 1e-30))
    return np.clip(logits, _LEAST, 0, out=logits)
