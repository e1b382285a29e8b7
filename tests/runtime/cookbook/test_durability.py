import gc
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.bundle.manifest import read_manifest, write_manifest
from recipebowl.errors import CookbookError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

SCRIPT = """
import os, resource, signal, sys
from recipebowl import Recipe, RecipeBowl, RecipeBowlError
book = RecipeBowl(cookbook=sys.argv[1], recipes=[]).cookbook
def die(*_): os.kill(os.getpid(), signal.SIGKILL)
def many(name, count=300):
    return [Recipe(f"{name} {n}", ("leek", "peanuts"), id=f"{name}:{n}") for n in range(count)]
"""


def start(path, code):
    command = [sys.executable, "-c", SCRIPT + code, path]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def reopen(path):
    return RecipeBowl(cookbook=path, recipes=[])


def index_files(path):
    return [file for file in path.parent.glob("*-index/*/**/*") if file.is_file()]


@posix
@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("book.add(r if r.id != 'soup:200' else die() for r in many('soup'))", 3),
        ("book.add(many('soup'), lambda done, total: 2 * done > total and die())", 300),
        ("import pathlib; pathlib.Path.replace = die; book.add(many('soup'))", 300),
    ],
    ids=["storing", "indexing", "saving the index"],
)
def test_a_killed_import_loses_nothing_and_leaves_no_stale_index(
    mine, path, soups, offered, code, count
):
    mine.cookbook.add(soups(3))
    with start(path, code) as process:
        assert process.wait() == -9
    for rb in (reopen(path), mine):
        assert len(rb.cookbook) == len(offered(rb, "leek")) == count
        assert len(offered(rb, "leek", ["peanuts"])) == (3 if count == 3 else 0)
    assert mine.cookbook.add(soups(1, "later")).added == 1


@posix
def test_a_full_disk_is_explained_and_loses_nothing(mine, path, soups, offered):
    mine.cookbook.add(soups(3))
    code = """
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
try: book.add(many("big", 3000))
except RecipeBowlError as error: print(error)
print(book.add(many("small", 1)).added)
"""
    output = start(path, code).communicate()[0]
    assert "disk space" in output and output.endswith("\n1\n")
    assert len(offered(reopen(path), "leek")) == 4


def test_an_index_that_cannot_be_saved_is_served_from_memory(mine, path, soups, offered):
    path.parent.mkdir()
    path.with_name("cookbook.db-index").write_text("in the way")
    mine.cookbook.add(soups(2))
    assert offered(mine, "leek") == offered(reopen(path), "leek") == ["soup:0", "soup:1"]


@posix
def test_two_writers_lose_nothing_and_a_reader_sees_them(mine, path, offered):
    assert offered(mine, "leek") == []
    code = "print(flush=True)\nfor n in range(5): book.add(many(f'{os.getpid()} {n}', 20))"
    with start(path, code) as first, start(path, code) as second:
        assert (first.wait(), second.wait()) == (0, 0)
    assert len(mine.cookbook) == len(offered(mine, "leek")) == 200


@pytest.mark.parametrize("searching", [True, False])
def test_an_index_deleted_as_it_is_read_is_made_again(mine, path, soups, monkeypatch, searching):
    mine.cookbook.add(soups(3))
    other = reopen(path)

    def check_then_delete(folder):
        """As another writer does, when it has saved a newer index."""
        manifest = read_manifest(folder)
        if folder.name == "ledger":
            shutil.rmtree(folder)
        return manifest

    monkeypatch.setattr("recipebowl.cookbook.segments.read_manifest", check_then_delete)
    if not searching:
        assert other.cookbook.add(soups(1, "new")).added == 1
    assert len(other.search("leek")) == (3 if searching else 4)


def test_other_threads_get_right_answers_without_waiting_for_an_import(mine, soups, offered):
    mine.cookbook.add(soups(3))
    answers = []

    def ask(*_):
        thread = threading.Thread(target=lambda: answers.append(offered(mine, "leek", ["peanuts"])))
        thread.start()
        thread.join(60)
        assert not thread.is_alive()

    def recipes():
        yield Recipe("soup 0", ("leek", "peanuts"), id="soup:0")
        ask()
        yield from soups(1, "new")

    mine.cookbook.add(recipes(), lambda done, total: done and ask())
    assert answers[0] == ["soup:0", "soup:1", "soup:2"]
    assert answers[-2:] == [["soup:1", "soup:2"], ["new:0", "soup:1", "soup:2"]]


def test_one_more_recipe_leaves_the_base_of_the_index_alone(mine, path, soups, offered):
    mine.cookbook.add(soups(40))
    base = {file: file.stat().st_mtime_ns for file in index_files(path) if file.suffix == ".npy"}
    mine.cookbook.add(Recipe("soup 0", ("leek", "peanuts"), id="soup:0"))
    mine.cookbook.add(soups(1, "new"))
    mine.cookbook.remove("soup:1")
    assert base and base == {file: file.stat().st_mtime_ns for file in base}
    expected = sorted(recipe.id for recipe in soups(40)[2:] + soups(1, "new"))
    assert offered(reopen(path), "leek", ["peanuts"]) == expected
    mine.cookbook.add(soups(20, "more"))
    assert not any(file.exists() for file in base)
    assert len(offered(mine, "leek", ["peanuts"])) == len(expected) + 20


@pytest.mark.parametrize("name", ["bitmaps.npy", "keys.npy", "entries.bin", "manifest.msgpack"])
def test_a_damaged_index_is_rebuilt(mine, path, soups, offered, name):
    mine.cookbook.add([*soups(2), Recipe("Satay", ("leek", "peanuts"), id="satay")])
    for file in index_files(path):
        if file.name == name:
            data = file.read_bytes()
            file.write_bytes(data[:128] + bytes(max(1, len(data) - 128)))
    rb = reopen(path)
    assert offered(rb, "leek", ["peanuts"]) == ["soup:0", "soup:1"]
    assert len(rb.cookbook.search("leek")) == 3
    rb.cookbook.add(soups(3))
    assert offered(reopen(path), "leek", ["peanuts"]) == ["soup:0", "soup:1", "soup:2"]


def test_the_index_can_be_deleted_while_in_use(mine, path, soups, offered):
    mine.cookbook.add(soups(20))
    other = reopen(path)
    assert len(offered(other, "leek")) == 20
    shutil.rmtree(path.with_name("cookbook.db-index"))
    for count, rb in enumerate((other, mine), 1):
        rb.cookbook.add(soups(count, "new"))
        assert len(offered(rb, "leek")) == len(offered(reopen(path), "leek")) == 20 + count


@pytest.mark.parametrize("restore", [shutil.move, shutil.copy])
def test_a_restored_backup_gets_its_own_index(mine, path, soups, offered, tmp_path, restore):
    (soup,) = soups(1)
    mine.cookbook.add(replace(soup, ingredients=("leek", "peanuts")))
    shutil.copy(path, tmp_path / "backup")
    mine.cookbook.add(soup)
    assert offered(mine, "leek", ["peanuts"]) == ["soup:0"]
    restore(tmp_path / "backup", path)
    assert offered(mine, "leek", ["peanuts"]) == []


def test_only_another_model_gets_its_own_index(mine, path, soups, offered, tmp_path):
    mine.cookbook.add(soups(2))
    folder = shutil.copytree(mine.bundle.folder, tmp_path / "bundle")
    facts, before = read_manifest(folder), set(index_files(path))
    write_manifest(folder, facts | {"note": "a later release of the same model"})
    assert len(offered(RecipeBowl(folder, cookbook=path, recipes=[]), "leek")) == 2
    assert before == set(index_files(path))
    facts["training"]["recipes"] += 1
    write_manifest(folder, facts)
    assert len(offered(RecipeBowl(folder, cookbook=path, recipes=[]), "leek")) == 2
    assert before < set(index_files(path))


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "Upgrade"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "another program"),
        (lambda path: path.write_text("my recipes\n" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"x" * 4096), "damaged"),
    ],
    ids=["newer", "foreign", "text", "cut short", "one page"],
)
def test_a_newer_or_damaged_file_is_refused_and_left_untouched(path, soups, spoil, message):
    reopen(path).cookbook.add(soups(200))
    gc.collect()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(CookbookError, match=message):
        reopen(path).cookbook.add(soups(1, "new"))
    gc.collect()
    assert path.read_bytes() == before
