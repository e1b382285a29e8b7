"""A bundle's networks, with ids in and arrays out. Every preset is served by this code."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import load_array
from recipebowl.bundle.features import PAD, Fields, pad
from recipebowl.bundle.graph import Graph
from recipebowl.bundle.manifest import checked_file

Floats = NDArray[np.float32]

NEVER = -40.0
"""The logit of a food that training never saw."""


def softmax(logits: Floats) -> Floats:
    """Turn logits into probabilities along the last axis, in place."""
    logits -= np.maximum.reduce(logits, axis=-1, keepdims=True)
    np.exp(logits, out=logits)
    logits /= np.add.reduce(logits, axis=-1, keepdims=True)
    return logits


def log(probabilities: Floats) -> Floats:
    """The logarithm, kept finite for what is ruled out."""
    return np.log(np.maximum(probabilities, np.finfo(np.float32).tiny))


class Model:
    """The set encoder, its two decoders and the recipe encoder.

    `relatives` has an entry for each food that is newer than the networks: the older food that it
    stands as, or PAD. Such a food is never predicted.
    """

    def __init__(
        self,
        folder: Path,
        tags: int,
        threads: int = 1,
        manifest: dict[str, Any] | None = None,
        relatives: Sequence[int] = (),
    ) -> None:
        self._folder, self._threads, self._tags, self._manifest = folder, threads, tags, manifest
        vectors = load_array(folder / "food_vectors.npy")
        self.new_foods = len(relatives)
        self.trained_ids = np.array([*range(len(vectors)), *relatives, PAD], np.int64)
        """For each food, and then for PAD, the id under which the networks know it."""
        if relatives:
            vectors = np.vstack([vectors, np.zeros_like(vectors[:1])])[self.trained_ids[:-1]]
        self.food_vectors: NDArray[np.float16] = vectors
        """One row a food. The model knows nothing about a food whose row is all zeros."""
        known = self.food_vectors.view(np.uint16).max(axis=1) > 0
        self._present = np.append(known, False).astype(np.float32)  # PAD indexes the last
        self._encoder = Graph(folder / "set_encoder.onnx", threads)
        self._decoder = Graph(folder / "ingredient_decoder.onnx", threads)
        self.recipe_query = Graph(folder / "recipe_decoder.onnx", threads)
        """Contexts [B, H] to unit recipe vectors [B, R]."""

    def context(self, bowls: NDArray[np.int64], tags: Sequence[list[int]] = ()) -> Floats:
        """The contexts [B, H] of padded bowls [B, N], given tags for the first few or for all."""
        vectors = self.food_vectors.take(bowls, axis=0).astype(np.float32)
        hot = np.zeros((len(bowls), self._tags), np.float32)
        for row, own in enumerate(tags):
            if own:
                hot[row, own] = 1
        return self._encoder(vectors, self._present.take(bowls), hot)

    def logits(self, context: Floats) -> Floats:
        """Contexts [B, H] to a score for every food [B, V]."""
        scores = self._decoder(context)
        if self.new_foods:
            return np.hstack([scores, np.full((len(scores), self.new_foods), NEVER, np.float32)])
        return scores

    def embed(self, recipes: Sequence[Fields]) -> Floats:
        """The unit vectors [B, R] of recipes."""
        foods, title, steps = (pad(field) for field in zip(*recipes, strict=True))
        return self._recipe_encoder(self.trained_ids[foods], title, steps)

    @cached_property
    def _recipe_encoder(self) -> Graph:
        name = "recipe_encoder.onnx"
        if self._manifest:
            checked_file(self._folder, self._manifest, name)
        return Graph(self._folder / name, self._threads)
