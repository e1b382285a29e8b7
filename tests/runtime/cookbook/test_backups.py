import gc
import sqlite3
import sys
from contextlib import closing

import pytest

from recipebowl import (
    CookbookError,
    InputError,
    PartialExportError,
    Recipe,
    RecipeBowl,
    export_cookbook,
)
from recipebowl.cookbook import database, schema
from recipebowl.formats import read_recipes


def opened(path):
    return RecipeBowl(cookbook=path, recipes=[])


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA writable_schema = ON")
        return connection.execute(statement).fetchall()


@pytest.fixture
def backup(mine, soups, tmp_path):
    mine.cookbook.add([*soups(2), Recipe("Snack", ("zorbles",), id="snack")])
    mine.cookbook.alias("zorbles", "peanuts")
    mine.household.update(pantry="rice", avoid="peanuts")
    mine.shopping.add("soup:0")
    assert mine.cookbook.export(tmp_path / "backup.db") == 3
    return tmp_path / "backup.db"


def test_a_backup_restores_whole(mine, backup, tmp_path):
    other = opened(tmp_path / "other.db")
    assert other.cookbook.restore(backup).recipes.added == 3
    assert other.household.profile == mine.household.profile
    assert other.shopping.items() == mine.shopping.items()
    assert other.check("snack").verdict == "contains"
    assert other.search("soup") == mine.search("soup") == opened(backup).search("soup")


def test_restoring_keeps_what_is_there_unless_asked(backup, tmp_path):
    other = opened(tmp_path / "other.db")
    other.cookbook.add(Recipe("Toast", ("bread",), id="snack"))
    other.cookbook.alias("zorbles", "almonds")
    other.household.update(avoid="eggs")
    assert other.cookbook.restore(backup).kept == ("aliases",)
    assert other.cookbook.restore(backup).recipes.unchanged == 3
    assert (len(other.cookbook), other.household.avoid) == (4, ("eggs", "peanuts"))
    saved = other.cookbook.restore(backup, replace=True).saved
    assert (len(other.cookbook), other.household.avoid) == (3, ("peanuts",))
    assert opened(saved).recipe("snack").title == "Toast"


def test_a_later_releases_table_is_backed_up(path, tmp_path, monkeypatch):
    steps = [*schema.MIGRATIONS, lambda connection: connection.execute("CREATE TABLE meals(day)")]
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    opened(path).household.add(avoid="eggs")
    sql(path, "INSERT INTO meals VALUES ('Monday')")
    export_cookbook(path, tmp_path / "backup.db")
    for _ in range(2):
        opened(tmp_path / "other.db").cookbook.restore(tmp_path / "backup.db")
    assert sql(tmp_path / "other.db", "SELECT * FROM meals") == [("Monday",)]


def test_what_is_no_backup_is_refused(mine, write, tmp_path):
    for file in (write("a.jsonl", {}), tmp_path / "absent.db", tmp_path):
        with pytest.raises(InputError, match="not a backup"):
            mine.cookbook.restore(file)


@pytest.mark.parametrize("name", ["rescued.jsonl", "rescued.db"])
@pytest.mark.parametrize("damage", ["a page", "the header", "cut short"])
def test_a_damaged_file_gives_what_it_can(path, soups, tmp_path, name, damage):
    with opened(path) as rb:
        rb.cookbook.add(soups(300))
    data = bytearray(path.read_bytes())
    page = data.index(b'{"id":"soup:150"') // 4096 * 4096
    if damage == "cut short":
        del data[page:]
    else:
        page *= damage == "a page"
        data[page : page + 4096] = bytes(4096)
    path.write_bytes(data)
    with pytest.raises(PartialExportError) as caught:
        export_cookbook(path, target := tmp_path / name)
    found = opened(target).cookbook if name.endswith("db") else list(read_recipes([target]))
    assert len(found) == caught.value.exported >= (100 if damage == "cut short" else 250)
    assert damage != "a page" or "soup 150 [soup:150]" in caught.value.lost
    assert path.read_bytes() == data
    with pytest.raises(InputError, match="new name"):
        export_cookbook(path, target, overwrite=True)


def test_a_disk_that_takes_no_files_can_be_read(backup, path, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "connect", lambda _: sqlite3.connect(tmp_path / "no" / "such"))
    rb = opened(path)
    assert (len(rb.search("leek")), rb.household.avoid) == (2, ("peanuts",))
    assert rb.cookbook.export(tmp_path / "all.md") == 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_overwriting_keeps_permissions(mine, backup, write, mode):
    for file in (backup, write("a.jsonl", {})):
        file.chmod(mode)
        mine.cookbook.export(file, overwrite=True)
        assert file.stat().st_mode & 0o777 == mode


@pytest.mark.parametrize("typed", ["weisse", "Weiße", "smorrebrod"])
def test_letters_are_found_as_they_are_typed(mine, typed):
    mine.cookbook.add(Recipe("Weiße Smørrebrød", ("bread",), id="bread"))
    assert [each.id for each in mine.search(typed)] == ["bread"]


def test_without_full_text_search_all_else_works_and_search_catches_up(path, soups, offered):
    opened(path).cookbook.add(soups(1))
    gc.collect()
    sql(path, "UPDATE sqlite_master SET sql = replace(sql, 'fts5', 'absent')")
    with opened(path) as rb:
        rb.cookbook.add(soups(2))
        assert len(offered(rb, "leek")) == 2
        with pytest.raises(CookbookError, match=r"FTS5.*intact"):
            rb.search("leek")
    sql(path, "UPDATE sqlite_master SET sql = replace(sql, 'absent', 'fts5')")
    assert len(opened(path).search("soup")) == 2
