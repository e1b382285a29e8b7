"""The shipped bundle holds what docs/bundle.md tells other languages to expect."""

import json
import re
from pathlib import Path

import numpy as np

DOCS = Path(__file__).parents[3] / "docs" / "bundle.md"


def test_every_file_is_documented_and_every_array_has_its_documented_type(rb):
    rows = dict(re.findall(r"^\| `([\w/]+\.\w+)` \|(.*)$", DOCS.read_text("utf-8"), re.M))
    for name in rb.bundle.manifest["files"]:
        assert name in rows
        if name.endswith(".npy"):
            path = rb.bundle.folder / name
            array = np.load(path, mmap_mode="r")
            assert path.read_bytes()[6:8] == b"\x01\x00"
            assert array.flags.c_contiguous
            assert rows[name].split()[0] == array.dtype.name, name


def test_the_runtime_reproduces_the_reference_from_names(rb):
    reference = json.loads(rb.bundle.file("reference.json").read_text("utf-8"))
    close = {"rtol": 0, "atol": reference["tolerance"]}
    assert len(reference["bowls"]) >= 3
    for bowl in reference["bowls"]:
        found = rb.predict(bowl["foods"], bowl["tags"])[bowl["top_ids"]]
        np.testing.assert_allclose(found, bowl["top_probabilities"], **close)
    recipes = reference["recipes"]
    vectors = rb.bundle.model.embed([(r["foods"], r["title"], r["steps"]) for r in recipes])
    np.testing.assert_allclose(vectors, [recipe["recipe"] for recipe in recipes], **close)
