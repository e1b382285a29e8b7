import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recipebowl.errors import FormatError
from recipebowl.formats import from_json, read_recipes, to_json, to_markdown
from recipebowl.recipe import Recipe

awkward = st.sampled_from(
    [*" \n\t:#*_`[]<>&\\|-+=!~\"'\x00\x1b\u2028\xa0", "1. ", "---", "&amp;", "&#10;", "\n\n", "egg"]
)
texts = st.text(max_size=12) | st.lists(awkward, max_size=6).map("".join)
lines = st.lists(texts, max_size=4).map(tuple)
numbers = st.none() | st.integers(0, 10**6) | st.floats(0, 1e9)
recipes = st.builds(
    Recipe,
    title=texts,
    ingredients=lines.map(lambda found: (*found, "salt")),
    steps=lines,
    tags=lines,
    id=texts.map("mine:{}".format),
    source=texts.filter(bool),
    url=texts,
    origin=texts,
    notes=texts,
    minutes=numbers,
    servings=numbers,
    calories=numbers,
    prep_minutes=numbers,
    cook_minutes=numbers,
    makes=texts,
    rating=numbers,
    favourite=st.booleans(),
    nutrition=texts,
)


def read_back(name, text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text, encoding="utf-8")
        return list(read_recipes([path]))


@given(st.lists(recipes, min_size=1, max_size=3))
def test_json_lines_read_back_exactly(book):
    text = "".join(json.dumps(to_json(recipe), ensure_ascii=False) + "\n" for recipe in book)
    assert read_back("book.jsonl", text) == book
    assert [from_json(to_json(recipe)) for recipe in book] == book


@given(st.lists(recipes, min_size=1, max_size=3))
def test_markdown_reads_back_exactly(book):
    assert read_back("book.md", "\n".join(map(to_markdown, book))) == book


@pytest.mark.parametrize(
    "text",
    ["Mum's [/] pie", "=SUM(A1)", "<script>x</script>", "![a](b) *c*", "a\n## Steps", "1. a"],
)
def test_text_stays_text_in_markdown(text):
    recipe = Recipe(text, (text,), (text,), (text,), "mine:1", "a.md", notes=text)
    page = to_markdown(recipe)
    inlines = [token for token in MarkdownIt().parse(page.split("---\n", 2)[2]) if token.children]
    assert [[child.content for child in token.children] for token in inlines].count([text]) == 4
    assert read_back("a.md", page) == [recipe]


def test_to_json_leaves_out_empty_fields_but_not_zero():
    assert to_json(Recipe(ingredients=("ice",), calories=0)) == {
        "ingredients": ["ice"],
        "calories": 0,
    }


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "object"),
        ({"title": 3}, "title"),
        ({"ingredients": "salt"}, "list"),
        ({"steps": [1]}, "steps"),
        ({"minutes": float("nan")}, "finite"),
        ({"minutes": 10**400}, "finite"),
        ({"servings": True}, "number"),
        ({"favourite": 1}, "true or false"),
        ({"tags": ["a\ud83d"]}, "broken character"),
        ({"ingredients": ["salt"] * 1001}, "1,000"),
        ({"ingredients": ["a" * 10_001]}, "10,000"),
        ({"notes": "a" * 500_001}, "500,000"),
    ],
)
def test_from_json_names_what_is_wrong(record, cause):
    with pytest.raises(FormatError, match=cause):
        from_json(record)
