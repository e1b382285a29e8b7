import gzip
import json
import lzma

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recipebowl.formats import Skipped, from_json, to_json
from recipebowl.recipe import Recipe

DAL = {"id": "dal", "title": "Dal", "ingredients": ["lentils", "For the tarka:", "ghee"]}


def numbered(count):
    return [json.dumps(DAL | {"id": f"mine:{n}", "notes": "x" * 2000}) for n in range(count)]


@pytest.mark.parametrize(
    ("name", "pack"),
    [("a.jsonl", bytes), ("a.jsonl.gz", gzip.compress), ("a.JSONL.xz", lzma.compress)],
)
def test_json_lines(read, name, pack):
    assert read(name, pack(json.dumps(DAL).encode())) == [from_json(DAL | {"source": name})]


@pytest.mark.parametrize("broken", ['{"title": "Dal, "ingredients": []}', '{"title": [', "nul"])
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_one_broken_record_among_a_thousand(read, name, broken):
    rows = numbered(1000)
    rows[500] = broken
    found = read(name, "\n".join(rows) if name == "a.jsonl" else "[" + ",\n".join(rows) + "]")
    [skipped] = [item for item in found if isinstance(item, Skipped)]
    assert len(found) == 1000
    assert skipped.source.endswith(" 501")
    assert "not valid JSON" in skipped.reason


def test_a_file_cut_short_keeps_what_came_before(read):
    *recipes, last = read("a.json", "[" + ",".join(numbered(3)))
    assert len(recipes) == 3
    assert "cut short" in last.reason
    *recipes, last = read("a.jsonl.gz", gzip.compress("\n".join(numbered(900)).encode())[:-40])
    assert len(recipes) > 800
    assert "cut short" in last.reason


def test_one_damaged_byte_costs_one_record(read):
    good = json.dumps({"ingredients": ["crème fraîche"]}, ensure_ascii=False).encode() + b"\n"
    found = read("a.jsonl", good * 5 + b'{"ingredients": ["caf\xe9"]}\n' + good)
    assert "broken character" in found.pop(5).reason
    assert {recipe.ingredients for recipe in found} == {("crème fraîche",)}


def test_loose_values_are_mended_or_refused(read):
    rows = [
        '{"id": "a", "title": NaN, "ingredients": "rice\\nwater", "minutes": NaN, "servings": "4"}',
        '{"ingredients": [1, 2]}',
        '{"title": {"a": 1}, "ingredients": ["rice"]}',
        '{"ingredients": ["Sauce:", " "]}',
    ]
    first, *rest = read("a.jsonl", "\n".join(rows))
    assert first == Recipe("", ("rice", "water"), id="a", source="a.jsonl", servings=4)
    assert [type(item) for item in rest] == [Skipped] * 3


KEYS = ["title", "name", "ingredients", "steps", "slug", "recipeIngredient", "@type", "uid", "id"]
KEYS += ["directions", "food", "unit", "quantity", "note", "tags", "nutrition", "itemListElement"]
KEYS += ["value", "recipes", "recipes_ingredients", "minutes", "referencedRecipe", "text", "author"]
values = st.recursive(
    st.sampled_from([None, True, 1, -2.5, float("nan"), 10**400, "", "rice", "Recipe", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
)


@settings(max_examples=200, suppress_health_check=list(HealthCheck))
@given(st.dictionaries(st.sampled_from(KEYS), values))
def test_any_json_gives_a_sound_recipe_or_a_reason(read, record):
    for item in read("a.json", record):
        if isinstance(item, Skipped):
            assert item.reason.encode()
        else:
            assert item.id
            assert from_json(to_json(item)) == item


@pytest.mark.parametrize("wrap", [lambda r: [r], lambda r: {"recipes": [r]}, lambda r: {"k": r}])
def test_wrapped_json(read, wrap):
    assert [recipe.title for recipe in read("a.json", wrap(DAL))] == ["Dal"]


def test_grouped_and_structured_ingredients(read):
    lines = {"Dough": [{"amount": 1.5, "unit": "cup", "name": "rye", "optional": True}]}
    [recipe] = read("a.json", {"Name": "Loaf", "Ingredients": lines})
    assert recipe.ingredients == ("Dough:", "1 1/2 cup rye (optional)")


@pytest.mark.parametrize(
    ("written", "minutes"),
    [
        ("PT1H30M", 90),
        ("1 week 2 days", 12960),
        ("P0DT0H20M", 20),
        ("1 hr 5 mins", 65),
        ("1½ hours", 90),
        ("1,5 h", 90),
        ("1h30", 90),
        ("1:15", 75),
        ("10-15 minutes", 15),
        ("overnight", None),
        (-3, None),
    ],
)
def test_times(read, written, minutes):
    assert read("a.json", DAL | {"total time": written})[0].minutes == minutes


def test_recipe1m(read):
    record = {
        "ingredients": [{"text": "2 plums"}],
        "url": "http://example.org/a",
        "partition": "train",
        "title": "Plums",
        "id": "00a1b2c3d4",
        "instructions": [{"text": "Stew."}],
    }
    [recipe] = read("layer1.json", json.dumps([record]))
    assert (recipe.id, recipe.ingredients, recipe.steps) == (
        "recipe1m:00a1b2c3d4",
        ("2 plums",),
        ("Stew.",),
    )


def test_food_com(read):
    [recipe] = read(
        "RAW_recipes.csv",
        "name,id,minutes,contributor_id,submitted,tags,nutrition,n_steps,steps,description,"
        "ingredients,n_ingredients\n"
        "plum   stew,7,20,1,2001-01-01,\"['easy', '']\",\"[51.5, 0.0]\",1,\"['stew , then cool']\","
        '"two\nlines","[\'plums\', ""baker\'s sugar""]",2\n',
    )
    assert recipe == Recipe(
        *("plum stew", ("plums", "baker's sugar"), ("stew , then cool",), ("easy",), "foodcom:7"),
        source="RAW_recipes.csv",
        notes="two\nlines",
        minutes=20,
        calories=51.5,
    )


def test_recipenlg(read):
    [recipe] = read(
        "full_dataset.csv",
        ",title,ingredients,directions,link,source,NER\n"
        '0,Plums,"[""2 c. plums""]","[""Bake at 350\\u00b0.""]",www.example.org/1,Gathered,"[]"\n',
    )
    assert (recipe.ingredients, recipe.steps) == (("2 c. plums",), ("Bake at 350°.",))
    assert recipe.url == "www.example.org/1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_csv_as_spreadsheets_save_it(read, encoding, delimiter):
    text = (
        'My recipes||\r\n||\r\nTitle|Ingredients|Serves\r\nCrêpes|"½ cup milk\r\n1 egg"|2\r\n||\r\n'
    )
    [recipe] = read("a.csv", text.replace("|", delimiter).encode(encoding))
    assert (recipe.title, recipe.servings) == ("Crêpes", 2)
    assert recipe.ingredients == ("½ cup milk", "1 egg")


@pytest.mark.parametrize(
    "text",
    [
        'title,ingredients\nSoup,"2 leeks, sliced, 1 l stock"',
        'title,ingredients\nSoup,"2 leeks, sliced; 1 l stock"',
        'title,Ingredient 1,Ingredient 2,Ingredient 3\nSoup,"2 leeks, sliced",1 l stock,',
        'recipe,qty,unit,ingredient\nSoup,2,,"leeks, sliced"\n,1,l,stock',
    ],
)
def test_csv_layouts(read, text):
    [recipe] = read("a.csv", text)
    assert (recipe.title, recipe.ingredients) == ("Soup", ("2 leeks, sliced", "1 l stock"))


def test_numbers_as_spreadsheets_write_them(read):
    [recipe] = read("a.csv", "ingredients;minutes;servings;calories\nrice;1.200;2,5;1,25E+03")
    assert (recipe.minutes, recipe.servings, recipe.calories) == (1200, 2.5, 1250)


def test_broken_csv_rows_lose_only_themselves(read):
    found = read(
        "a.csv", 'title,ingredients\nA,"rice\nsalt\nB,"oats\nmilk"\nC,tea,milk\nD,\nE,figs\n'
    )
    assert [item.title for item in found if isinstance(item, Recipe)] == ["B", "E"]
    assert [item.source[-6:] for item in found if isinstance(item, Skipped)] == [
        "line 2",
        "line 6",
        "line 7",
    ]


def test_csv_without_an_ingredients_column(read):
    assert "no column named 'ingredients'" in read("a.csv", "a,b\n1,2\n")[0].reason
