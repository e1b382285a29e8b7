import gzip
import io
import subprocess
import sys
import tarfile
import zipfile

import pytest

from recipebowl.errors import FormatError
from recipebowl.formats import Skipped, limits, read_recipes

TEA = {"title": "Tea", "ingredients": ["tea"]}


def ids(*sources):
    return [recipe.id for recipe in read_recipes(sources)]


def test_a_folder_is_sorted_and_quiet_about_what_is_no_recipe(write):
    for name in ("b/z.json", "a.json", ".git/x.json", "._a.json"):
        folder = write(name, TEA).parent
    write("photo.jpg", b"\xff\xd8")
    write("LICENSE.txt", "MIT")
    write("README.md", "# Mine\n\nHello.")
    write("ingredient.md", "# ingredient\n\n * [Tea](a.json)\n")
    write("scan.pdf", b"%PDF")
    write("toast.md", "Butter the bread.")
    write("worn.zip", b"PK\3\4")
    (folder / "loop").symlink_to(folder)
    first, second, *skipped = read_recipes([folder])
    assert (first.source, second.source) == ("a.json", "z.json")
    assert [item.source for item in skipped] == [
        str(folder / name) for name in ("scan.pdf", "toast.md", "worn.zip")
    ]


def test_a_named_file_is_always_accounted_for(read):
    for name in ("photo.jpg", "README.md", "empty.json", "empty.jsonl", "empty.csv"):
        assert [type(item) for item in read(name, b"")] == [Skipped]


@pytest.mark.parametrize("source", ["missing.json", "", "ftp://127.0.0.1/a.json", "a\0b"])
def test_a_bad_source_is_refused_before_anything_is_read(write, source):
    with pytest.raises(FormatError):
        next(read_recipes([write("a.json", TEA), source]))


@pytest.mark.parametrize(("name", "content"), [("a.zip", b"<html>"), ("a.gz", b"\x1f\x8bxx")])
def test_a_named_archive_that_does_not_open(read, name, content):
    with pytest.raises(FormatError, match=name):
        read(name, content)


def test_ids_survive_edits_and_other_paths_and_hide_the_path(write, monkeypatch):
    path = write("a.json", [TEA, TEA | {"ingredients": ["mint"]}])
    before = list(read_recipes([path]))
    monkeypatch.chdir(path.parent)
    assert list(read_recipes(["../in/a.json"])) == list(read_recipes(["."])) == before
    assert str(path.parent) not in repr(before)
    write("a.json", [TEA | {"title": "Chai"}, TEA | {"ingredients": ["green tea"]}, TEA])
    assert ids(path)[1:] == [recipe.id for recipe in before]
    assert len(set(ids(path))) == 3


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.csv", "id,title,ingredients\n1,Tea,tea\n1,Tea,mint"),
        ("r.json", '[{"id": "tea", "ingredients": ["tea"]}, {"ingredients": ["tea"]}]'),
        ("r.jsonl", '{"id": 1, "ingredients": ["tea"]}\n{"id": "2", "ingredients": ["tea"]}'),
    ],
)
def test_local_ids_in_unrelated_files_do_not_collide(write, name, text):
    assert len(set(ids(write(f"a/{name}", text), write(f"b/{name}", text)))) == 4


def test_a_local_id_survives_a_new_title(write):
    before = ids(write("a.csv", "id,title,ingredients\n1,Tea,tea"))
    assert ids(write("a.csv", "id,title,ingredients\n1,Chai,tea")) == before


def test_tar_with_a_zip_inside_is_not_extracted(write, zipped, tmp_path):
    buffer = io.BytesIO()
    content = zipped({"../up.json": TEA})
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        entry = tarfile.TarInfo("./book/inner.zip")
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    path = write("a.tar.gz", buffer.getvalue())
    assert [recipe.source for recipe in read_recipes([path])] == ["a.tar.gz/book/inner.zip/up.json"]
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_a_damaged_member_loses_only_itself(read, zipped):
    content = zipped({"a.json": TEA | {"title": "Mate"}, "b.json": TEA}, zipfile.ZIP_STORED)
    skipped, recipe = read("a.zip", content.replace(b"Mate", b"Mote"))
    assert "damaged" in skipped.reason
    assert recipe.title == "Tea"


def test_bombs_are_refused(read, zipped, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_FLOOR", 4 * limits.MB)
    blank = b" " * 8 * limits.MB
    for name, content in [
        ("a.zip", zipped({"a.json": blank})),
        ("a.json.gz", gzip.compress(blank)),
        ("b.zip", zipped({"a.jsonl.gz": gzip.compress(blank)})),
    ]:
        with pytest.raises(FormatError, match="unpacks past the limit"):
            read(name, content)


def test_nesting_and_file_counts_are_limited(read, zipped, monkeypatch):
    content = zipped({"a.json": TEA})
    for _ in range(limits.ARCHIVE_DEPTH):
        content = zipped({"a.zip": content})
    with pytest.raises(FormatError, match="nested"):
        read("a.zip", content)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 2)
    with pytest.raises(FormatError, match="2 files"):
        read("a.zip", zipped({f"{n}.json": TEA for n in range(3)}))


@pytest.mark.parametrize(
    ("name", "unit", "count"),
    [
        ("a.jsonl", "\n", 1_200_000),
        ("a.md", "[", 60_000),
        ("a.jsonl", "x", 17 * 2**20),
        ("a.jsonl", "x\n", 11_000),
        ("a.md", "- salt\n", 400_000),
        ("a.cook", "@salt{1} ", 2_000),
        ("a.html", "<b>", 300_000),
    ],
)
def test_oversized_files_name_the_limit(read, name, unit, count):
    assert "limit" in read(name, unit * count)[-1].reason


def test_progress_rises_to_the_total(write):
    paths = [write("a.json", [TEA] * 600), write("b.json", TEA)]
    calls = []
    assert len(list(read_recipes(paths, lambda *call: calls.append(call)))) == 601
    total = sum(path.stat().st_size for path in paths)
    assert calls == sorted(calls)
    assert (calls[0], calls[-1]) == ((0, total), (total, total))


BASE_INSTALL = """
import sys
sys.modules.update(dict.fromkeys(["yaml", "markdown_it", "bs4", "extruct", "recipe_scrapers"]))
from recipebowl.errors import MissingExtraError
BEFORE = set(sys.modules)
from recipebowl.formats import read_recipes
assert not {"zipfile", "urllib.request", "chardet"} & (set(sys.modules) - BEFORE)
for path in sys.argv[1:]:
    try:
        print(len(list(read_recipes([path]))))
    except MissingExtraError as error:
        print(str(error).split()[-1])
"""


def test_the_base_install(write, zipped):
    paths = [
        write("a.zip", zipped({"a.json": TEA, "a.md": "# a\n * [Tea](a.json)", "README.md": "Hi"})),
        write("a.csv", "ingredients\ntea"),
        write("a.html", "<html>"),
        write("a.md", "## Ingredients\n- tea"),
    ]
    output = subprocess.check_output([sys.executable, "-c", BASE_INSTALL, *paths], text=True)
    assert output.split() == ["1", "1", '".[import]"', '".[import]"']
