"""Writes a bundle again with this release's food table, and perhaps with other recipes.

The networks stay as they were trained. Each food that is newer than they are is read as its
nearest relative and is never predicted, exactly as when the runtime opens the older bundle.
"""

import shutil
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.counts import FOLDER, TOTALS, save_rows
from recipebowl.bundle.model import NEVER

_COPIED = (
    *("set_encoder.onnx", "ingredient_decoder.onnx", "recipe_decoder.onnx", "recipe_encoder.onnx"),
    *("words.msgpack", "tagger.msgpack", f"{FOLDER}/{TOTALS}"),
)
_COUNTS = ("done", "alike", "alternatives", "versions", "stands_for")


def write_model(old: Bundle, folder: Path) -> None:
    """Write a bundle's model, with its tables and its counts."""
    (folder / FOLDER).mkdir()
    for name in _COPIED:
        shutil.copyfile(old.file(name), folder / name)
    (folder / "foods.msgpack").write_bytes(old.table.pack())
    (folder / "tags.msgpack").write_bytes(old.tags.pack())
    np.save(folder / "food_vectors.npy", old.model.food_vectors)
    np.save(folder / "food_counts.npy", old.counts)
    np.save(folder / "food_baseline.npy", old.baseline)
    foods = range(len(old.table))
    for name in _COUNTS:
        save_rows(folder / FOLDER, name, map(getattr(old.pairing, name).__getitem__, foods))
    save_rows(folder / FOLDER, "together", (old.pairing.pairs[f][: f + 1] for f in foods))
    if old.model.new_foods:
        _widen_decoder(folder / "ingredient_decoder.onnx", old.model.new_foods)
        _renumber_foods(folder / "recipe_encoder.onnx", old.model.trained_ids)


def _widen_decoder(path: Path, more: int) -> None:
    model = onnx.load(path)
    graph, output = model.graph, model.graph.output[0]
    inner = _rename(graph, output.name)
    constants = {f"{inner}_pads": np.array([0, 0, 0, more]), f"{inner}_never": np.float32(NEVER)}
    graph.initializer.extend(numpy_helper.from_array(np.array(v), k) for k, v in constants.items())
    graph.node.append(helper.make_node("Pad", [inner, *constants], [output.name]))
    output.type.tensor_type.shape.dim[1].dim_value += more
    onnx.save(model, path)


def _renumber_foods(path: Path, trained_ids: np.ndarray) -> None:
    """The last id is that of padding, which is where -1 leads."""
    model = onnx.load(path)
    graph, foods = model.graph, model.graph.input[0].name
    inner = _rename(graph, foods)
    graph.initializer.append(numpy_helper.from_array(trained_ids, f"{inner}_ids"))
    graph.node.insert(0, helper.make_node("Gather", [f"{inner}_ids", foods], [inner]))
    onnx.save(model, path)


def _rename(graph: onnx.GraphProto, name: str) -> str:
    """Give a value another name wherever a node has it, and return that."""
    inner = f"{name}_{len(graph.node)}"
    for node in graph.node:
        for names in (node.input, node.output):
            names[:] = [inner if each == name else each for each in names]
    return inner
