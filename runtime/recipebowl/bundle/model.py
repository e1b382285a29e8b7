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


def log_softmax(logits: Floats) -> Floats:
    """Logits as log-probabilities, along the last axis."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return np.asarray(shifted)


class Model:
    """The set encoder, its two decoders and the recipe encoder."""

    def __init__(
        self, folder: Path, tags: int, threads: int = 1, manifest: dict[str, Any] | None = None
    ) -> None:
        self._folder, self._threads, self._tags, self._manifest = folder, threads, tags, manifest
        self.food_vectors: NDArray[np.float16] = load_array(folder / "food_vectors.npy")
        """One row a food. The model knows nothing about a food whose row is all zeros."""
        self._encoder = Graph(folder / "set_encoder.onnx", threads)
        self.logits = Graph(folder / "ingredient_decoder.onnx", threads)
        """Contexts [B, H] to a score for every food [B, V]."""
        self.recipe_query = Graph(folder / "recipe_decoder.onnx", threads)
        """Contexts [B, H] to unit recipe vectors [B, R]."""

    def context(self, bowls: NDArray[np.int64], tags: NDArray[np.int64]) -> Floats:
        """The contexts [B, H] of padded bowls [B, N] and padded tags [B, M]."""
        vectors = self.food_vectors[bowls].astype(np.float32)
        mask = (bowls != PAD) & vectors.any(axis=2)
        hot = np.zeros((len(bowls), self._tags + 1), np.float32)
        hot[np.arange(len(bowls))[:, None], tags] = 1  # PAD lands in the spare last column
        return self._encoder(vectors, mask.astype(np.float32), hot[:, :-1])

    def embed(self, recipes: Sequence[Fields]) -> Floats:
        """The unit vectors [B, R] of recipes."""
        return self._recipe_encoder(*(pad(field) for field in zip(*recipes, strict=True)))

    @cached_property
    def _recipe_encoder(self) -> Graph:
        name = "recipe_encoder.onnx"
        if self._manifest:
            checked_file(self._folder, self._manifest, name)
        return Graph(self._folder / name, self._threads)
