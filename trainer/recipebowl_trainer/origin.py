"""A trained model to start from, and its weights rearranged for another corpus's ids."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgpack
import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import PAD
from recipebowl.bundle.model import NEVER
from recipebowl.foods.table import FoodTable
from recipebowl_trainer.corpus import Names, Vocabulary, places
from recipebowl_trainer.models.base import rows_or_zeros
from recipebowl_trainer.run import load_state, save_state

Weights = dict[str, Tensor]


@dataclass(frozen=True)
class Origin:
    """The default model and its recipe encoder, with a row for each of `names`."""

    names: Names
    """A food or a tag whose row means nothing is called ""."""
    counts: Tensor
    """How many recipes taught it each food."""
    model: Weights
    """`inputs` and `targets` are whole vectors, with each parent's share added in."""
    encoder: Weights
    shipped: bool
    """Whether it is the shipped model, or descends from it."""
    recipes: int
    """How many recipes taught it in all."""

    @property
    def trained(self) -> Names:
        """The names that a corpus must keep for nothing to be forgotten."""
        foods = [name for name, n in zip(self.names.foods, self.counts.tolist(), strict=True) if n]
        return Names(foods, list(filter(None, self.names.tags)), self.names.words)

    def arranged_for(self, corpus: Vocabulary) -> Self:
        """The same predictions under a corpus's ids. A new food stands as its nearest relative."""
        own, tags = _rows(corpus.foods, self.names.foods), _rows(corpus.tags, self.names.tags)
        counts = rows_or_zeros(self.counts, own)
        table = FoodTable.builtin(corpus.language).with_learned(corpus.foods)
        in_table = _rows(list(table.names), self.names.foods)
        seen = rows_or_zeros(self.counts, in_table).numpy()
        nearest = [table.nearest(table.ids[name], among=seen) for name in corpus.foods]
        relatives = torch.cat([in_table, torch.tensor([PAD])])[nearest]
        stand_in = torch.where(own == PAD, relatives, own)
        model = self.model | {
            "inputs": rows_or_zeros(self.model["inputs"], stand_in),
            "targets": rows_or_zeros(self.model["targets"], relatives),
            "bias": rows_or_zeros(self.model["bias"], own).masked_fill(counts == 0, NEVER),
            "tags": rows_or_zeros(self.model["tags"], tags),
        }
        encoder = self.encoder | {"foods": rows_or_zeros(self.encoder["foods"], stand_in)}
        known = [name * (row != PAD) for name, row in zip(corpus.tags, tags.tolist(), strict=True)]
        names = Names(corpus.foods, known, corpus.words)
        return type(self)(names, counts, model, encoder, self.shipped, self.recipes)

    def save(self, path: Path) -> None:
        """Write one file."""
        save_state(path, {**vars(self), "names": list(self.names)})

    @classmethod
    def load(cls, path: Path) -> Self:
        """The inverse of `save`."""
        state = load_state(path)
        return cls(Names(*state.pop("names")), **state)

    @classmethod
    def of_shipped(cls, bundle: Bundle) -> Self:
        """Read the weights back out of the graphs, where they keep their names in torch."""
        parts = ("set_encoder", "ingredient_decoder", "recipe_decoder", "recipe_encoder")
        graphs = [onnx.load(bundle.file(f"{part}.onnx")).graph for part in parts]
        stored = {name: value for graph in graphs for name, value in _weights(graph).items()}
        model, encoder = _under("model.", stored), _under("encoder.", stored)
        # Foods that are newer than the decoder come last, and it has no rows for them.
        foods = torch.arange(len(bundle.table))
        decoded = foods.masked_fill(foods >= len(stored["bias"]), PAD)
        model["inputs"] = torch.tensor(bundle.model.food_vectors).float()
        model["targets"] = rows_or_zeros(stored["weights"], decoded)
        model["bias"] = rows_or_zeros(stored["bias"], decoded)
        # Each time that the bundle took in new foods, a Gather was put before the recipe encoder.
        encoded = torch.tensor(bundle.model.trained_ids[:-1])
        for node in graphs[-1].node:
            if node.op_type == "Gather" and node.input[0].endswith("_ids"):
                encoded = stored[node.input[0]][encoded]
        encoder["foods"] = rows_or_zeros(encoder["foods"], encoded)
        # The exporter leaves out a table of tags that would change nothing.
        rows = torch.arange(len(model["tags"]))
        columns, known = stored.get("tag_columns", rows), stored.get("tag_known", rows >= 0)
        tags = [bundle.tags.names[c] if k else "" for c, k in zip(columns, known, strict=True)]
        words = msgpack.unpackb(bundle.file("words.msgpack").read_bytes())
        names = Names(list(bundle.table.names), tags, words)
        counts, recipes = torch.tensor(bundle.counts).long(), bundle.manifest["training"]["recipes"]
        return cls(names, counts, model, encoder, shipped=True, recipes=recipes)


def _rows(wanted: list[str], names: list[str]) -> Tensor:
    """The place in `names` of each of `wanted`, or PAD."""
    return torch.from_numpy(places(wanted, names)[:-1])


def _weights(graph: onnx.GraphProto) -> Weights:
    """A graph's constants, with the 8-bit ones multiplied by their scales."""
    stored = {
        t.name: torch.from_numpy(np.array(numpy_helper.to_array(t))) for t in graph.initializer
    }
    for name in [name.removesuffix(".int8") for name in stored if name.endswith(".int8")]:
        stored[name] = stored.pop(f"{name}.int8") * stored.pop(f"{name}.scale")
    return stored


def _under(prefix: str, weights: Weights) -> Weights:
    return {name.removeprefix(prefix): w for name, w in weights.items() if name.startswith(prefix)}
