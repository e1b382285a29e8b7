"""What people type before they have read the help."""

import json
import shlex

import pytest

from recipebowl import Recipe, RecipeBowl, __version__
from recipebowl.cli import main


@pytest.fixture
def run(capsys):
    def run(command, code=0):
        try:
            assert main(shlex.split(command)) == code
        except SystemExit as stop:
            assert stop.code == code
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in command else out + err

    return run


@pytest.fixture
def mine(home):
    rb = RecipeBowl(cookbook=home / "cookbook.db")
    rb.cookbook.add(
        [
            Recipe("Mum's Slaw", ("1 cabbage", "tahini"), ("Dressing:", "Mix."), id="mine:1"),
            Recipe("Zarp", ("1 leek",), id="mine:2"),
            Recipe("Zarp", ("2 leeks",), id="mine:3"),
            Recipe("", ("saffron", "rice"), id="mine:4"),
        ]
    )
    return rb


@pytest.mark.parametrize(
    ("command", "code", "said"),
    [
        ("", 0, "suggest"),
        ("help swap", 0, "--with"),
        ("--version", 0, __version__),
        ("sugest rice", 2, "Did you mean suggest?"),
        ("profile add --avoid peanuts sesame", 2, "repeat an option"),
        ("pantry list", 0, "empty"),
        ("pantry add olive oil", 0, 'write "olive oil"'),
        ("swap sour cream", 0, "yogurt"),
        ("swap leek eggs", 1, "one at a time"),
        ("search pancakes", 0, "[starter:"),
    ],
)
def test_a_guess_works_or_says_what_to_do(run, command, code, said):
    assert said in run(command, code)


@pytest.mark.parametrize(
    ("words", "pantry"),
    [
        ("red onions leek", ["leek", "red onion"]),
        ("olive oil, rice milk, leek", ["leek", "olive oil", "rice milk"]),
        ("rice milk", ["milk", "rice"]),
        ("'2 leeks, sliced' rice", ["leek", "rice"]),
    ],
)
def test_names_without_quotes(run, words, pantry):
    assert run(f"pantry add {words} --json")["pantry"] == pantry


def test_a_title_stands_for_an_id_unless_it_is_shared(run, mine):
    assert "  Dressing:\n  1. Mix." in run("show mums slaw")
    assert "2 cabbages" in run("scale 'mums slaw' 2")
    assert "[mine:1]" in run("shop add 'mums slaw'")
    assert "empty" in run("shop remove 'mums slaw'")
    assert "Saffron" in run("shop add mine:4")
    assert "Zarp [mine:2], Zarp [mine:3]" in run("show zarp", 1)
    assert "Did you mean Mum's Slaw [mine:1]" in run("show slaw", 1)


def test_a_recipe_is_checked_and_never_its_name(run, mine, tmp_path):
    file = tmp_path / "rice.jsonl"
    mine.cookbook.export(file)
    run("profile add --avoid sesame")
    assert "--file" in run(f"check {file}", 1)
    assert "--recipe" in run("check mine:1", 1)
    assert "tahini contains sesame" in run("check --recipe mine:1", 3)
    assert "tahini contains sesame" in run("show mine:1")
