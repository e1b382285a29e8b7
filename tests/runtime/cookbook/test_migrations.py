"""A cookbook that release 0.1.0 wrote keeps its meaning, and is upgraded without risk."""

import multiprocessing
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from recipebowl import CookbookError, Recipe, RecipeBowl
from recipebowl.cookbook import database, schema

RELEASED = Path(__file__).parent / "fixtures" / "version-1.db"
IDS = ["cups", "dressing", "salad", "soup", "toast", "zorble"]
LATEST = schema.latest_version()


@pytest.fixture
def old(path):
    path.parent.mkdir()
    return shutil.copyfile(RELEASED, path)


@pytest.fixture
def later(monkeypatch):
    """Make this a release that has some further steps."""
    released = list(schema.MIGRATIONS)
    return lambda *steps: monkeypatch.setattr(schema, "MIGRATIONS", [*released, *steps])


def opened(path):
    return RecipeBowl(cookbook=path, recipes=[])


def column(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return [value for (value,) in connection.execute(query)]


def dump(path):
    queries = ("SELECT sql FROM sqlite_master", "SELECT body FROM recipes", "PRAGMA user_version")
    return [column(path, query) for query in (*queries, "SELECT value FROM settings")]


def logging(name):
    def step(connection):
        connection.execute("CREATE TABLE IF NOT EXISTS log(name)")
        connection.execute("INSERT INTO log VALUES (?)", (name,))

    return step


def test_everything_that_was_stored_is_there(old):
    rb = opened(old)
    assert sorted(each.id for each in rb.cookbook.list()) == IDS
    assert (rb.recipe("soup").servings, rb.recipe("soup").notes) == (2, "Freezes well.")
    assert [each.id for each in rb.search("leek")] == ["soup"]
    assert (rb.household.pantry, rb.household.profile.unknown) == (
        ("eggplant", "potato", "rice"),
        (),
    )
    assert [item.text for item in rb.shopping.items()] == ["4 leeks"]
    assert rb.cookbook.add(Recipe("Toast", ("bread",))).added == 1


def test_stored_allergies_and_aliases_mean_at_least_what_they_meant(old):
    rb = opened(old)
    assert rb.restrictions().labels == ("lacto-vegetarian", "mushroom", "peanuts", "red meat")
    for held in ("zorble", "salad", "shiitake", "1 egg", "lamb"):
        assert rb.check(held).verdict == "contains"
    assert [match.id for match in rb.cookable(max_missing=9).recipes] == ["soup"]
    # "Parm" was taught as cashews, and is also a name of parmesan in the table.
    for avoid in ("tree nuts", "milk"):
        assert any(avoid in each.reason for each in rb.check("2 tbsp parm", avoid).findings)


def test_steps_run_once_and_in_order_after_a_backup(old, later):
    later(logging("first"), logging("second"))
    before = dump(old)
    for _ in range(2):
        assert len(opened(old).cookbook) == len(IDS)
    assert column(old, "SELECT name FROM log") == ["first", "second"]
    assert column(old, "PRAGMA user_version") == [LATEST + 2]
    assert [dump(backup) for backup in old.parent.glob("*.backup")] == [before]


def test_a_new_file_takes_the_same_steps(path, later):
    later(logging("first"))
    opened(path).household.add(avoid="eggs")
    assert (column(path, "SELECT name FROM log"), [*path.parent.glob("*.backup")]) == (
        ["first"],
        [],
    )


def test_a_step_that_fails_leaves_no_trace_and_is_tried_again(old, later):
    def faulty(connection):
        logging("half")(connection)
        connection.execute("DELETE FROM recipes")
        raise OSError("the disk is full")

    later(logging("first"), faulty)
    with pytest.raises(CookbookError, match="disk is full") as caught:
        opened(old)
    assert (caught.value.path, column(old, "PRAGMA user_version")) == (old, [LATEST + 1])
    later(logging("first"), logging("second"))
    assert len(opened(old).cookbook) == len(IDS)
    assert column(old, "SELECT name FROM log") == ["first", "second"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_processes_that_open_it_at_once_upgrade_it_once(old, later):
    later(logging("first"), logging("second"))
    before, fork = dump(old), multiprocessing.get_context("fork")
    together = fork.Barrier(3)

    def upgrade():
        together.wait(60)
        with database.Database(old).read() as connection:
            assert schema.version_of(connection) == LATEST + 2

    workers = [fork.Process(target=upgrade) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(60)
    assert [worker.exitcode for worker in workers] == [0, 0, 0]
    assert column(old, "SELECT name FROM log") == ["first", "second"]
    assert dump(old.with_name(f"{old.name}.version-1.backup")) == before


def test_nothing_is_upgraded_in_a_folder_that_cannot_take_the_backup(old, later, monkeypatch):
    def connect(path):  # permissions alone would not stop a test that runs as root
        return real(path if path == old else old.parent / "read-only" / path.name)

    real, before = database.connect, dump(old)
    monkeypatch.setattr(database, "connect", connect)
    later(logging("first"))
    rb = opened(old)
    assert [each.id for each in rb.search("leek")] == ["soup"]
    assert "peanuts" in rb.household.avoid
    assert rb.cookbook.export(old.with_name("all.md")) == len(IDS)
    with pytest.raises(CookbookError, match="access"):
        rb.cookbook.remove("soup")
    assert dump(old) == before


@pytest.mark.parametrize("size", [0, 1])
def test_a_cookbook_cut_to_nothing_is_an_error_and_not_an_empty_profile(old, size):
    rb = opened(old)
    rb.restrictions()
    os.truncate(old, size)
    for call in (lambda: opened(old), rb.restrictions, lambda: rb.household.add(pantry="rice")):
        with pytest.raises(CookbookError, match="damaged"):
            call()
    assert old.stat().st_size == size
