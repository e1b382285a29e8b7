"""Checks a bundle's graphs, as the runtime runs them, against torch."""

import numpy as np
import torch
from numpy.typing import NDArray

from recipebowl.bundle.features import PAD, Fields, pad
from recipebowl.bundle.model import Floats, Model, softmax
from recipebowl.errors import BundleError
from recipebowl_export.networks import Networks
from recipebowl_trainer.models.base import multi_hot

# Rounding the weights to 8 bits moves the outputs by about a fifth of these.
_PROBABILITY_MOVED = 0.08
_VECTOR_MOVED = 0.08
_ROUNDOFF = 1e-3


def _expect(what: str, difference: NDArray[np.floating], limit: float) -> None:
    if not difference.max() <= limit:
        raise BundleError(
            f"ONNX and torch disagree on {what}, by {difference.max():.3g} against a limit of "
            f"{limit}. No bundle was written. Try other releases of torch and onnxruntime."
        )


@torch.no_grad()
def verify(model: Model, networks: Networks, tag_count: int, word_count: int) -> None:
    """Raise BundleError unless single, large, padded and shuffled bowls all agree."""
    random = np.random.default_rng(0)
    seen = np.flatnonzero(networks.counts.numpy())

    def draw(size: int) -> list[int]:
        return list(random.permutation(seen)[:size].tolist())

    def served(bowls: NDArray[np.int64], tags: list[list[int]]) -> tuple[Floats, Floats]:
        context = model.context(bowls, tags)
        return softmax(model.logits(context)), model.recipe_query(context)

    cases = {
        "a single food": [draw(1)],
        "a large bowl": [draw(80)],
        "padded bowls": [draw(size) for size in (2, 9, 0, 1, 5, 14)],
    }
    for name, rows in cases.items():
        bowls = pad(rows)
        tags = [random.permutation(tag_count)[: at % 4].tolist() for at in range(len(rows))]
        probabilities, recipes = served(bowls, tags)
        for at, row in enumerate(rows):  # torch sees each bowl alone, so padding cannot hide
            ids = torch.from_numpy(pad([row]))
            hot = multi_hot(torch.from_numpy(pad(tags[at : at + 1])), tag_count)
            context = networks.set_encoder(
                networks.food_vectors[ids].float(), (ids != PAD).float(), hot
            )
            expected = networks.ingredient_decoder(context).softmax(1).numpy()
            _expect(name, np.abs(probabilities[at] - expected).sum(1) / 2, _PROBABILITY_MOVED)
            moved = recipes[at] - networks.recipe_decoder(context).numpy()
            _expect(f"the recipe vector of {name}", np.linalg.norm(moved, axis=1), _VECTOR_MOVED)
        shuffled, _ = served(random.permuted(bowls, axis=1), tags)
        _expect(f"{name}, shuffled", np.abs(shuffled - probabilities).sum(1), _ROUNDOFF)

    words = random.permutation(word_count).tolist()
    fields: list[Fields] = [
        (draw(1), [], []),
        (draw(12), words[:3], words[3:40]),
        (draw(4), words[5:6], []),
    ]
    padded = (torch.from_numpy(pad(field)) for field in zip(*fields, strict=True))
    moved = model.embed(fields) - networks.recipe_encoder(*padded).numpy()
    _expect("the recipe encoder", np.linalg.norm(moved, axis=1), _VECTOR_MOVED)
