import pytest

from recipebowl.errors import BundleError, FormatError
from recipebowl.foods.facts import BIT, facts_of
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable

AISLES = {
    *("produce", "meat", "seafood", "dairy", "bakery", "baking", "spices", "condiments", "canned"),
    *("dry goods", "snacks", "frozen", "drinks", "alcohol", "international"),
}
# Kinds that really lack something that their parent has.
UNLIKE_PARENT = {
    *("kokum", "legume pasta", "rice pasta", "rice noodles", "glass noodles", "kelp noodles"),
    *("shirataki noodles", "taco shell", "tostada", "arepa", "angel food cake", "macaron"),
}


def related(table, relation, name):
    return {table.names[food] for food in relation(table.ids[name])}


def test_the_table_has_a_cook_sized_vocabulary(table):
    assert 2500 <= len(table) <= 3700
    assert len(table.ids) == len(table)
    assert {table[food].aisle for food in range(len(table))} == AISLES


def test_a_food_carries_its_facts(table):
    pesto = table[table.ids["pesto"]]
    assert {"milk", "tree-nut"} <= set(pesto.allergens)
    assert "basil" in pesto.made_with
    assert table[table.ids["cheddar"]].parent == "cheese"
    assert table[table.ids["flour"]].allergens == ("wheat", "gluten")
    assert table.staples[table.ids["salt"]] and not table.staples[table.ids["butter"]]
    assert table.groups[table.ids["vegetable"]] and not table.groups[table.ids["cheese"]]


def test_a_food_has_the_facts_of_what_it_is_made_with(table):
    missing = {
        (row.name, table.names[part], facts_of(lacking))
        for row in table.rows
        for part in (*row.made_with, *row.maybe_with)
        if (lacking := table.rows[part].sure & ~(row.sure | row.maybe))
    }
    # Vinegar and mustard are made from wine, but keep none of its alcohol.
    soured = {"vinegar", "mustard"}
    assert all(
        facts == ("alcohol",) and soured & related(table, table.ancestors, name)
        for name, _, facts in missing
    )


def test_a_food_has_the_facts_of_its_parent(table):
    unlike = {
        row.name
        for row in table.rows
        if row.parent is not None and table.rows[row.parent].sure & ~(row.sure | row.maybe)
    }
    assert unlike == UNLIKE_PARENT


def test_every_name_and_alias_reads_as_its_own_food(table, reader):
    wrong = [
        (text, food.name)
        for food in map(table.__getitem__, range(len(table)))
        for text in (food.name, *food.aliases)
        if "(" not in text
        and (reader.read(text).needs != ((food.id,),) or reader.read(text).unread)
    ]
    assert not wrong


def test_the_word_lists_refer_only_to_foods_and_facts(table):
    lists = table.lexicon.lists
    sections = ("parts", "shapes", "implies", "doubts")
    named = {name.lstrip("?") for s in sections for names in lists[s].values() for name in names}
    parts = {part for s in ("avoid", "diets") for entry in lists[s].values() for part in entry[1:]}
    named |= {name.lstrip("?!-") for part in parts for name in part.split(" with ")}
    assert not named - table.ids.keys() - BIT.keys()


@pytest.mark.parametrize(
    ("have", "wanted", "met"),
    [
        ("cheddar", "cheese", True),
        ("cheese", "feta", False),
        ("cheddar", "feta", False),
        ("red onion", "onion", True),
        ("lemon", "lemon juice", True),
        ("lemon juice", "lemon", False),
        ("pizza dough", "pizza crust", True),
        ("wasabi powder", "wasabi", True),
        ("cream of celery soup", "cream of chicken soup", False),
        ("peanut butter", "butter", False),
        ("garlic powder", "garlic", False),
    ],
)
def test_matching_is_directional(table, have, wanted, met):
    assert (wanted in related(table, table.satisfies, have)) == met


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("red onion", "white onion", True),
        ("chicken breast", "chicken thigh", True),
        ("lemon juice", "lemon zest", True),
        ("egg", "egg yolk", True),
        ("pizza dough", "pizza crust", True),
        ("wasabi", "wasabi powder", True),
        ("coriander seed", "ground coriander", True),
        ("red curry paste", "green curry paste", True),
        ("cheddar", "cheese", True),
        ("cheddar", "feta", False),
        ("carrot", "parsnip", False),
    ],
)
def test_variants(table, one, other, same):
    assert (other in related(table, table.variants, one)) == same
    assert (one in related(table, table.variants, other)) == same


def test_near_matches_are_offered_by_name(table):
    assert table.near("brocoli")[0] == "broccoli"
    assert table.near("aubergene")[0] == "eggplant"
    assert table.near("qqqqqq") == ()


@pytest.mark.parametrize(
    ("typed", "meant", "far_fetched"),
    [
        ("brocoli", "broccoli", "pizza crust"),
        ("zuchini", "zucchini", "sugar"),
        ("mlik", "milk", "tamarind"),
        ("garlik", "garlic", "short ribs"),
        ("oregeno", "oregano", "chocolate sandwich cookie"),
        ("chiken", "chicken", "chives"),
    ],
)
def test_offers_are_plausible(table, typed, meant, far_fetched):
    assert table.near(typed)[0] == meant
    assert far_fetched not in table.near(typed)


def test_learned_foods_are_read_and_have_no_facts(table):
    grown = FoodTable.unpack(table.with_learned(["zorb root", "Onions", "zorb roots"]).pack())
    assert grown.names == [*table.names, "zorb root"]
    assert grown[len(table)].learned
    assert FoodReader(grown).read("2 zorb roots, sliced").needs == ((len(table),),)
    assert not FoodReader(table).read("2 zorb roots").needs


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pea | | produce", "line 1 has 3 columns"),
        ("pea | pod | produce | | |", "'pod' is no food"),
        ("pea | | produce | nutty | |", "'nutty' is no food or fact"),
        ("pea | bean | produce | | |\nbean | pea | produce | | |", "its own ancestor"),
        ("pea | | produce | | | legume\nbean | | produce | | | legumes", "two meanings"),
        ("pea | | produce | | |\npea | | frozen | | |", "two meanings"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(tmp_path, text, cause):
    path = tmp_path / "foods.txt"
    path.write_text(text)
    with pytest.raises(FormatError, match=cause):
        FoodTable.read(path, "en")


def test_a_damaged_pack_is_refused(table):
    with pytest.raises(BundleError, match="damaged"):
        FoodTable.unpack(table.pack()[:1000])
