"""A bundle that release 0.1.0 trained and exported, in which lady fingers are okra."""

import shutil
import tarfile
from pathlib import Path

import numpy as np
import pytest

from recipebowl import RecipeBowl
from recipebowl.index.entries import index_version
from recipebowl_artifacts import TAGGERS
from recipebowl_export.__main__ import main as rb_export

BOWLS = [["rice", "eggs"], ["coffee"], ["raw fish", "lemon"]]


@pytest.fixture(scope="module")
def older(tmp_path_factory):
    folder = tmp_path_factory.mktemp("older")
    with tarfile.open(Path(__file__).parent / "fixtures" / "format-1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    shutil.copyfile(TAGGERS / "en.tagger", folder / "tagger.msgpack")
    return RecipeBowl(folder)


def offered(rb, **filters):
    return [match.id for match in rb.recommend("coffee", k=99, **filters).recipes]


def test_the_shipped_bundle_is_current(rb):
    assert rb.bundle.current and rb.bundle.manifest["index_version"] == index_version("en"), (
        "The food tables, foods/ or the index changed. Run: rb-export shipped --recipes "
        "artifacts/recipebowl_artifacts/starter --out artifacts/recipebowl_artifacts/bundle"
    )


def test_corrected_facts_reach_an_older_bundle(older):
    assert not older.bundle.current
    assert older.check("trifle", avoid="eggs").verdict == "contains"
    assert "trifle" in offered(older)
    assert "trifle" not in offered(older, avoid="eggs")


def test_a_newer_food_is_understood_and_never_predicted(older):
    assert older.recommend("raw fish").foods == ("raw fish",)
    assert older.predict("rice")[older.read("raw fish").foods[0]] < 1e-12
    assert older.substitutes("butter", diet="vegan")


def test_exporting_it_again_changes_no_answer(older, tmp_path):
    assert rb_export([str(older.bundle.folder), "--out", str(tmp_path / "new")]) == 0
    new = RecipeBowl(tmp_path / "new")
    assert (new.bundle.current, new.foods) == (True, older.foods)
    np.testing.assert_allclose(new.predict_many(BOWLS), older.predict_many(BOWLS), atol=1e-6)
    assert sorted(offered(new, avoid="eggs")) == sorted(offered(older, avoid="eggs"))
    near, was = (rb.similar("trifle", k=3) for rb in (new, older))
    assert near == was
