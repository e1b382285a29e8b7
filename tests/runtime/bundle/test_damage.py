import random
import re

import msgpack
import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.bundle.manifest import MANIFEST, SELF_CHECKED, read_manifest, write_manifest
from recipebowl.errors import BundleError


def flipped(data, at, bit=0):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


DAMAGE = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[:-1],
    "extended": lambda data: data + b"\n",
    "altered": lambda data: flipped(data, len(data) // 2),
    "missing": lambda data: None,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_any_file_is_refused_by_name(folder, damage):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.stat().st_size]
    assert len(paths) > 20
    for path in paths:
        if (damage, path) == ("altered", folder / SELF_CHECKED):
            continue
        intact = path.read_bytes()
        path.unlink()
        if (damaged := DAMAGE[damage](intact)) is not None:
            path.write_bytes(damaged)
        with pytest.raises(BundleError, match=f"{re.escape(path.name)}.*rb-export"):
            RecipeBowl(folder)
        path.write_bytes(intact)


def test_an_altered_recipe_text_is_refused_when_it_is_read(rb, folder):
    path = folder / SELF_CHECKED
    path.write_bytes(bytes(byte ^ (at % 50 == 7) for at, byte in enumerate(path.read_bytes())))
    damaged = RecipeBowl(folder)
    with pytest.raises(BundleError, match="damaged"):
        damaged.recipe(rb.recommend("rice").recipes[0].id)


def test_no_flipped_bit_of_the_manifest_goes_unnoticed(folder):
    intact = (folder / MANIFEST).read_bytes()
    for at in [*range(48), *random.Random(0).sample(range(len(intact)), 20)]:
        for bit in range(8):
            (folder / MANIFEST).write_bytes(flipped(intact, at, bit))
            with pytest.raises(BundleError):
                RecipeBowl(folder)


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / MANIFEST).write_bytes(msgpack.packb({"format_version": 2, "other": "fields"}))
    with pytest.raises(BundleError, match=r"format 2, which is newer.*Upgrade"):
        RecipeBowl(folder)


def test_a_graph_that_onnxruntime_cannot_load_is_named_quietly(folder, capfd):
    facts = read_manifest(folder)
    (folder / "set_encoder.onnx").write_bytes(b"\x08\x7f")
    write_manifest(folder, facts)
    with pytest.raises(BundleError, match=r"set_encoder\.onnx cannot be loaded"):
        RecipeBowl(folder)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ["absent", "", "file.txt", "x" * 5000, "nul\0", "\ud800"])
def test_what_is_not_a_bundle_is_refused(tmp_path, name):
    (tmp_path / "file.txt").write_text("rice")
    with pytest.raises(BundleError, match="rb-export"):
        RecipeBowl(tmp_path / name)


def test_other_files_in_the_folder_change_nothing(rb, folder):
    (folder / ".DS_Store").write_bytes(b"\0")
    assert RecipeBowl(folder).recommend("rice") == rb.recommend("rice")


@pytest.mark.parametrize("name", ["tagger.msgpack", "words.msgpack", "recipe_encoder.onnx"])
@pytest.mark.parametrize("replacement", [None, b"of another export"])
def test_a_part_that_changed_since_opening_is_refused(folder, name, replacement):
    rb = RecipeBowl(folder)
    (folder / name).unlink()
    if replacement:
        (folder / name).write_bytes(replacement)
    with pytest.raises(BundleError, match=f"{name} is (missing|damaged)") as caught:
        rb.parse("2 eggs")
        rb.similar(Recipe("Toast", ("bread",)))
    assert caught.value.path == folder / name
    assert rb.recommend("rice").recipes
