import shlex
import sys
from dataclasses import replace

import pytest

from recipebowl import FormatError, Recipe, RecipeBowl
from recipebowl.cli import main

FORM = "Title: Toast\nServes: 2\n# Ingredients\n- 2 slices bread\n1 zorble\n# Steps\n1. Toast it.\n"


@pytest.fixture
def editor(monkeypatch):
    """Set an editor that does this to the text."""

    def editor(expression):
        code = "import sys, pathlib; p = pathlib.Path(sys.argv[1]); text = p.read_text(); "
        command = [sys.executable, "-c", f"{code}p.write_text({expression})"]
        monkeypatch.setenv("VISUAL", shlex.join(command))

    return editor


def test_what_was_not_touched_stays_exactly(mine):
    steps, notes = ("1. Mix\nwell.",), "# Steps\n\nTitle: no"
    recipe = Recipe("Pie", ("Top:", "- jam"), steps, ("a, b",), "pie", notes=notes, rating=4)
    text = mine.cookbook.text_of(recipe).replace("Pie", "Tart")
    assert mine.cookbook.draft(text, recipe).recipe == replace(recipe, title="Tart")


def test_pasted_text_is_read_and_nonsense_is_refused(mine):
    draft = mine.cookbook.draft("Tea\n\nIngredients\n1 cup milk\n1 tsp honey\n\nMethod\nWarm it.")
    assert [(x.amount, x.foods) for x in draft.lines] == [
        ("1 cup", ("milk",)),
        ("1 tsp", ("honey",)),
    ]
    for text in ("", "Title: Tea", FORM.replace("2\n", "lots\n")):
        with pytest.raises(FormatError):
            mine.cookbook.draft(text)


def test_new_edit_and_undo(editor, capsys, home):
    editor(repr(FORM))
    assert main(["new"]) == 0
    assert "not understood: zorble" in capsys.readouterr().out
    editor("text.replace('1 zorble', 'jam')")
    assert main(["edit", "mine:toast"]) == 0
    book = RecipeBowl(cookbook=home / "cookbook.db", recipes=[]).cookbook
    assert book.get("mine:toast").ingredients == ("2 slices bread", "jam")
    assert main(["undo"]) == main(["versions", "mine:toast"]) == 0
    assert book.get("mine:toast").ingredients[-1] == "1 zorble"
    assert "Took back the edit of Toast" in capsys.readouterr().out
    assert not list((home / "drafts").iterdir())


def test_text_that_cannot_be_read_is_kept_and_can_be_taken_up_again(editor, capsys, home):
    editor("'Title: Granny\\'s secret'")
    assert main(["new"]) == 1
    (kept,) = (home / "drafts").iterdir()
    assert str(kept) in capsys.readouterr().err
    editor("text + '\\n# Ingredients\\nrice'")
    assert main(["new", "--from", str(kept)]) == 0
    assert "Saved Granny's secret" in capsys.readouterr().out
