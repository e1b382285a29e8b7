"""`rb` reads words as Python does, and its exit code does not depend on its reader."""

import json
import subprocess
import sys

import pytest

from recipebowl.cli import main


def printed(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    "words",
    [
        ["chicken, rice, no peanuts"],
        ["chicken", "rice", "no", "peanuts"],
        ["chicken,", "no", "peanuts,", "rice"],
        ["chicken", "rice", "without peanuts"],
        ["chicken", "peanut", "allergy", "rice"],
    ],
)
def test_no_in_a_bowl_is_a_restriction(capsys, words):
    advice = printed(capsys, "suggest", *words)
    assert (sorted(advice["foods"]), advice["restrictions"]) == (["chicken", "rice"], ["peanuts"])


def test_an_allergen_in_the_bowl_is_pointed_out(capsys):
    assert main(["suggest", "peanut butter, bread", "--avoid", "peanuts"]) == 0
    assert "peanut butter contains peanut" in capsys.readouterr().err


def test_json_may_come_before_the_command(capsys):
    assert main(["--json", "suggest", "rice"]) == 0
    assert capsys.readouterr().out.startswith("{")


def test_a_restriction_in_a_bowl_is_said(capsys):
    assert main(["suggest", "chicken", "no", "peanuts"]) == 0
    assert "no peanuts in any form" in "".join(capsys.readouterr())


@pytest.mark.parametrize("words", [["tomatoes, cherry"], ["tomatoes,", "cherry"]])
def test_an_inverted_name_is_one_food(capsys, words):
    assert printed(capsys, "suggest", *words)["foods"] == ["cherry tomato"]


def test_no_food_in_a_list_vanishes_from_the_pantry(capsys):
    assert main(["pantry", "add", "lemon, mixed herbs, ketchup"]) == 0
    capsys.readouterr()
    assert main(["pantry"]) == 0
    listed = capsys.readouterr().out
    assert all(food in listed for food in ("lemon", "herb", "ketchup"))


def test_a_reader_that_leaves_early_does_not_clear_a_recipe(tmp_path):
    records = ({"title": f"{n} {'long ' * 30}", "ingredients": ["peanuts"]} for n in range(1000))
    (tmp_path / "many.jsonl").write_text("\n".join(map(json.dumps, records)))
    script = "import sys; from recipebowl.cli import main; sys.exit(main())"
    words = ["check", "--file", str(tmp_path / "many.jsonl"), "--avoid", "peanuts"]
    with subprocess.Popen([sys.executable, "-c", script, *words], stdout=subprocess.PIPE) as rb:
        assert b"contains" in rb.stdout.readline()
        rb.stdout.close()
    assert rb.returncode == 3
