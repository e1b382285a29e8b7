"""A bundle's recipes carry nothing private, and are the same however many processes read them."""

import shutil
import sys

import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.bundle.manifest import read_manifest, write_manifest
from recipebowl.cookbook import deriving
from recipebowl.index import workers
from recipebowl.index.stored import write_recipes

NOTES = ["Top with peanuts", "Spread with Lurpak", "Use vegan butter", "Add the milk", "Lovely"]
PRIVATE = [
    Recipe(
        f"Rice {number}",
        ("1 cup rice", "1 cup oat milk"),
        id=f"rice:{number}",
        source="/home/ann/secret.md",
        notes=f"{note} for Ann's secret party.",
        rating=2,
        favourite=True,
    )
    for number, note in enumerate(NOTES)
]


@pytest.mark.parametrize("later", [{}, {"index_version": "another"}])
def test_flags_reflect_the_notes_that_a_bundle_leaves_out(rb, tmp_path, later):
    folder = shutil.copytree(rb.bundle.folder, tmp_path / "bundle")
    facts = read_manifest(folder)
    write_recipes(rb.bundle, PRIVATE, folder)
    write_manifest(folder, facts | later)
    shared = RecipeBowl(folder)
    for recipe in (shared.recipe(each.id) for each in PRIVATE):
        assert "secret" not in repr(recipe) and not (recipe.rating or recipe.favourite)
    for avoid in ("peanuts", "milk", "soy", "fish"):
        verdicts = {each.id: rb.check(each, avoid).verdict for each in PRIVATE}
        assert verdicts == {each: shared.check(each, avoid).verdict for each in verdicts}
        offered = {each.id for each in shared.recommend("rice", avoid=avoid).recipes}
        assert offered == {each for each in verdicts if verdicts[each] == "none found"}


@pytest.mark.parametrize("working", [True, False])
def test_workers_describe_a_cookbook_and_are_not_needed(tmp_path, monkeypatch, working):
    monkeypatch.setattr(workers, "MANY", 1)
    monkeypatch.setattr(workers, "_worker_count", lambda: 1)
    if working:
        monkeypatch.setattr(deriving, "describe", None)
    else:
        monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    rb = RecipeBowl(cookbook=tmp_path / "cookbook.db", recipes=[])
    rb.cookbook.add([*PRIVATE, Recipe("Bowl", ("1 batch Rice 0", "rice"), id="bowl")])
    offered = {each.id for each in rb.recommend("rice", avoid="peanuts").recipes}
    assert "rice:4" in offered and not offered & {"rice:0", "bowl"}
