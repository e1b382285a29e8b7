"""What a bundle keeps so that nobody waits: its index of words, and cookbooks' indexes."""

import json
import shutil

import pytest

from recipebowl import BundleError, Recipe, RecipeBowl
from recipebowl.index import stored, words
from recipebowl_export.__main__ import main

RECIPES = [
    {"title": "Leek soup", "ingredients": ["2 leeks"], "steps": ["Simmer."], "notes": "Zanzibar"},
    {"title": "Toast", "ingredients": ["1 aubergine", "bread"], "steps": ["Grill."]},
]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """The shipped model with other recipes, which count as many."""
    folder = tmp_path_factory.mktemp("large")
    (source := folder / "recipes.jsonl").write_text("\n".join(map(json.dumps, RECIPES)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stored, "WHOLE_TEXTS", 1)
        assert main(["shipped", "--recipes", str(source), "--out", str(folder / "bundle")]) == 0
    return folder / "bundle"


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("simmer", ["Leek soup"]),
        ("eggplant grill", ["Toast"]),
        ("toa", ["Toast"]),
        ("zanzibar", []),
    ],
)
def test_all_of_its_text_is_searched_but_no_private_note(large, monkeypatch, text, titles):
    monkeypatch.setattr(words, "WHOLE_TEXTS", 1)
    assert [each.title for each in RecipeBowl(large).search(text)] == titles


def test_a_damaged_index_of_words_is_found_when_it_is_needed(large, tmp_path):
    path = shutil.copytree(large, tmp_path / "bundle") / "recipes" / "words.db"
    path.write_bytes(path.read_bytes()[::-1])
    rb = RecipeBowl(tmp_path / "bundle")
    assert rb.recommend("leek").recipes
    with pytest.raises(BundleError, match=r"words\.db is damaged"):
        rb.search("leek")


def test_a_cookbooks_index_outlives_a_release_with_the_same_model_and_table(large, tmp_path):
    def index_files():
        folder = tmp_path / "cookbook.db-index"
        return {path: path.stat().st_mtime_ns for path in folder.rglob("*.npy")}

    # Not the shipped bundle itself, whose graphs another version of onnx may have written.
    (source := tmp_path / "other.jsonl").write_text(json.dumps(RECIPES[0]))
    assert main(["shipped", "--recipes", str(source), "--out", str(tmp_path / "earlier")]) == 0
    with RecipeBowl(tmp_path / "earlier", cookbook=tmp_path / "cookbook.db") as rb:
        rb.cookbook.add(Recipe("Pilaf", ("rice", "saffron"), id="pilaf"))
    before = index_files()
    with RecipeBowl(large, cookbook=tmp_path / "cookbook.db") as rb:
        assert rb.recommend("saffron").recipes[0].id == "pilaf"
    assert before and index_files() == before
