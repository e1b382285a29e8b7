import json

import pytest

from recipebowl.cli import main

PIE = {"id": "pie", "title": "Mum's [/] \x1b[2Jpie", "ingredients": ["1 eggplant", "2 zorbles"]}


@pytest.fixture
def run(capsys):
    def run(*argv, code=0):
        assert main(list(map(str, argv))) == code
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in argv else out + err

    return run


def test_commands_that_only_read_create_no_files(run, home):
    for argv in (["list"], ["search", "pie"], ["starter"], ["unrecognised"], ["suggest", "rice"]):
        assert run(*argv)
    assert "nope" in run("remove", "nope", code=1) + run("show", "nope", code=1)
    assert not home.exists()


def test_a_recipes_way_through_the_cookbook(run, write, home, tmp_path):
    report = run("add", write("a.jsonl", PIE, {"title": "Toast"}), "--json")
    assert [list(skipped) for skipped in report.pop("skipped")] == [["source", "reason"]]
    assert report == {"added": 1, "updated": 0, "unchanged": 0, "remarks": [], "revised": []}
    assert (home / "cookbook.db").exists()
    listed = {"id": "pie", "title": PIE["title"], "own": True, "minutes": None}
    assert run("list", "--json") == [listed]
    for shown in (run("search", "aubergine"), run("show", "pie")):
        assert "Mum's [/]" in shown and "\x1b" not in shown
    assert len(run("similar", "pie", "-k", 2, "--json")) == 2
    assert run("unrecognised", "--json") == [{"name": "zorbles", "count": 1}]
    assert "zorbles = " in run("alias", "zorbles", "peanuts")
    assert "contains" in run("check", "zorbles", "--avoid", "peanuts", code=3)
    assert run("alias", "--remove", "zorbles", "--json") == {}
    assert "off" in run("starter", "off")
    assert [each["id"] for each in run("suggest", "eggplant", "--json")["recipes"]] == ["pie"]
    assert run("export", tmp_path / "all.md", "--json") == {"exported": 1}
    assert run("remove", "pie", "--json") == {"removed": 1}


def test_finding_no_recipe_fails_and_still_accounts_for_every_record(run, write):
    file = write("a.jsonl", {"title": "Toast"}, {"title": "Tea"})
    assert len(run("add", file, "--json", code=1)["skipped"]) == 2
    said = run("add", file, code=1)
    assert "No recipes were found" in said and "line 1" in said and "line 2" in said


def test_a_recipe_without_a_title_is_shown_by_its_foods(run, write):
    run("add", write("a.jsonl", {"id": "x", "ingredients": ["saffron", "rice"]}))
    assert run("show", "x").splitlines()[0] == run("list").strip() == "Saffron, rice  [x]"
