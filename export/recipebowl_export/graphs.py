"""Writes torch modules as ONNX graphs with 8-bit weights."""

import logging
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from recipebowl_export.networks import Networks

_OPSET = 18
_LARGE = 8192  # smaller weights are not worth rounding
_FREE_AXES = {"tags": 1, "context": 1} | dict.fromkeys(
    ("vectors", "mask", "foods", "title", "steps"), 2
)


def write_graphs(networks: Networks, tags: int, folder: Path) -> None:
    """Write the four graphs. No example axis has size 1, which the exporter would freeze."""
    vectors = torch.ones(3, 5, networks.food_vectors.shape[1])
    bowls = {"vectors": vectors, "mask": torch.ones(3, 5), "tags": torch.zeros(3, tags)}
    context = {"context": networks.set_encoder(**bowls).detach()}
    fields = {
        name: torch.zeros(3, size, dtype=torch.long)
        for name, size in (("foods", 5), ("title", 4), ("steps", 6))
    }
    write_graph(networks.set_encoder, bowls, "context", folder / "set_encoder.onnx")
    write_graph(networks.ingredient_decoder, context, "logits", folder / "ingredient_decoder.onnx")
    write_graph(networks.recipe_decoder, context, "recipe", folder / "recipe_decoder.onnx")
    write_graph(networks.recipe_encoder, fields, "recipe", folder / "recipe_encoder.onnx")


def write_graph(module: nn.Module, examples: dict[str, Tensor], output: str, path: Path) -> None:
    """Write one graph. Its inputs are named as `examples` are."""
    free = torch.export.Dim.DYNAMIC
    shapes = [dict.fromkeys(range(_FREE_AXES.get(name, 0)), free) for name in examples]
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            tuple(examples.values()),
            input_names=list(examples),
            output_names=[output],
            dynamic_shapes=shapes,
            opset_version=_OPSET,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    # The exporter's notes hold stack traces, with the paths of the machine that it ran on.
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output]
    for part in (*parts, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]
    _round_weights(graph)
    onnx.checker.check_model(model)
    path.write_bytes(model.SerializeToString())


def _round_weights(graph: onnx.GraphProto) -> None:
    """Store large matrices as bytes and a scale. Cast and Mul restore them once, at load.

    Integer matrix products would be faster, but saturate on some processors and make a row's
    result depend on its batch.
    """
    nodes = list(graph.node)
    restore = []
    for tensor in list(graph.initializer):
        weights = numpy_helper.to_array(tensor)
        if weights.dtype != np.float32 or weights.ndim != 2 or weights.size < _LARGE:
            continue
        axis = int(weights.shape[0] >= weights.shape[1])
        scale = np.maximum(np.abs(weights).max(axis=axis, keepdims=True), 1e-12) / 127
        name, codes = tensor.name, np.rint(weights / scale).astype(np.int8)
        graph.initializer.remove(tensor)
        graph.initializer.append(numpy_helper.from_array(codes, f"{name}.int8"))
        graph.initializer.append(numpy_helper.from_array(scale.astype(np.float32), f"{name}.scale"))
        restore += [
            helper.make_node(
                "Cast", [f"{name}.int8"], [f"{name}.float"], to=onnx.TensorProto.FLOAT
            ),
            helper.make_node("Mul", [f"{name}.float", f"{name}.scale"], [name]),
        ]
    del graph.node[:]
    graph.node.extend(restore + nodes)
