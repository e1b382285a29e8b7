"""Word, PDF and Excel files, and the formats that are refused by name."""

import datetime

import pytest

from recipebowl.formats import limits, read_recipes

RICE = ["Rice", "Serves 2", "Ingredients", "½ cup rice", "1 lime", "Method", "Boil it.", "Eat."]
TEA = ["Tea", "Ingredients", "1 tea bag", "Method", "Steep it."]


def parts(recipes):
    return [(each.title, each.ingredients, each.steps, each.notes) for each in recipes]


BOTH = [
    ("Rice", ("½ cup rice", "1 lime"), ("Boil it.", "Eat."), ""),
    ("Tea", ("1 tea bag",), ("Steep it.",), ""),
]


@pytest.mark.parametrize(
    "headings", [(), ("Rice", "Tea"), ("Rice", "Tea", "Ingredients", "Method")]
)
def test_word(read, word, headings):
    lines = [f"# {line}" if line in headings else line for line in RICE + TEA]
    assert parts(read("a.docx", word(lines, footer="Page 1"))) == BOTH


def test_a_table_in_word(read, word):
    rows = [("Amount", "Ingredient"), ("½ cup", "rice"), ("1", "lime")]
    assert parts(read("a.docx", word([*RICE[:3], *rows, *RICE[5:]]))) == BOTH[:1]


def test_pdf(read, pdf):
    assert parts(read("a.pdf", pdf([*RICE, "1"], [*TEA, "Page 2 of 2"]))) == BOTH


def test_a_word_broken_over_two_lines_is_whole(read, pdf):
    [recipe] = read("a.pdf", pdf([*TEA, "Add pea-", "nuts."]))
    assert recipe.steps[-1] == "Add peanuts."


def test_pages_without_text_are_reported(read, write, pdf):
    assert "no text layer" in read("scan.pdf", pdf([]))[0].reason
    remarks = []
    assert len(list(read_recipes([write("a.pdf", pdf(TEA, []))], remark=remarks.append))) == 1
    assert remarks[0].text.endswith("were not read: 2.")


def test_excel(read, excel):
    table = [
        ["Mine"],
        [],
        ["Title", "Ingredients", "Total time", "Serves"],
        ["Rice", "rice\nsalt", datetime.time(1, 30), datetime.date(2020, 4, 6)],
    ]
    listed = [["Amount", "Unit", "Ingredient"], [1 / 3, "cup", "oats"], [2, None, "figs"]]
    sheets = {"All": table, "Porridge": listed, "Typed": [[line] for line in TEA], "Empty": []}
    rice, porridge, tea, sums = read("a.xlsx", excel(sheets | {"Sums": [[1, 2]]}))
    assert (rice.ingredients, rice.minutes, rice.servings) == (("rice", "salt"), 90, None)
    assert (porridge.title, porridge.ingredients) == ("Porridge", ("1/3 cup oats", "2 figs"))
    assert parts([tea]) == BOTH[1:]
    assert sums.source.endswith("a.xlsx, sheet Sums")


def test_documents_are_known_inside_archives_and_under_other_names(read, zipped, word, pdf):
    found = read("a.zip", zipped({"a.docx": word(RICE), "b": word(TEA), "c.txt": pdf(TEA)}))
    assert [recipe.title for recipe in found] == ["Rice", "Tea", "Tea"]


def test_damage_and_passwords(read, zipped, pdf):
    assert "as a Word document" in read("a.docx", zipped({"a": "b"}))[0].reason
    assert "as an Excel workbook" in read("a.xlsx", zipped({"a": "b"}))[0].reason
    assert "as a PDF" in read("a.pdf", pdf(TEA)[:200])[0].reason
    assert "password" in read("a.pdf", pdf(TEA, password="secret"))[0].reason


@pytest.mark.parametrize(
    ("limit", "names"),
    [
        ("DOCUMENT_SIZE", ["a.docx", "a.pdf", "a.xlsx"]),
        ("DOCUMENT_SECONDS", ["a.pdf", "a.xlsx"]),
        ("WORD_TEXT_SIZE", ["a.docx"]),
        ("WORKBOOK_TEXT_SIZE", ["a.xlsx"]),
    ],
)
def test_limits(read, monkeypatch, word, pdf, excel, limit, names):
    files = {"a.docx": word(TEA), "a.pdf": pdf(TEA), "a.xlsx": excel({"A": [TEA]})}
    monkeypatch.setattr(limits, limit, 0)
    for name in names:
        assert "past the limit" in read(name, files[name])[0].reason


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a.xls", b"\xd0\xcf\x11\xe0", "old Excel"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password-protected Word"),
        ("a.odt", b"PK\3\4", "OpenDocument"),
        ("a.mx2", "<mx2>", "MasterCook"),
        ("a.txt", r"{\rtf1 Ingredients}", "Rich Text"),
        ("a.xml", '<?xml version="1.0"?><recipeml version="0.5">', "RecipeML"),
        ("photo.jpg", b"\xff\xd8\xff", "a photo"),
    ],
)
def test_other_formats_are_refused_by_name(read, name, content, called):
    [skipped] = read(name, content)
    assert called in skipped.reason
