"""Names of several meanings, brands, varieties and remarks."""

from pathlib import Path

import pytest

from recipebowl.foods.check import check
from recipebowl.foods.facts import BIT
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.rules import diet_named
from recipebowl.recipe import Recipe
from recipebowl.text.data_files import data_rows, data_sections, split_list

CONTAINS, UNKNOWN, NONE = "contains", "unknown", "none found"
LINES = Path(__file__).parent / "lines"
NOT_CLEARED = data_sections(LINES / "not_cleared.txt")


def checked(reader, word, recipe):
    restriction = {"diet": word} if diet_named(reader.table, word) else {"avoid": [word]}
    return check(reader, Restriction.of(reader, **restriction), recipe)


@pytest.mark.parametrize("word", NOT_CLEARED)
def test_lines_that_may_hide_something_are_not_cleared(reader, word):
    # With another line, the recipe is not "unknown" merely for having no food at all.
    recipes = ([line, "water"] for line in NOT_CLEARED[word])
    assert not [lines for lines in recipes if checked(reader, word, lines).verdict == NONE]


def test_chat_is_no_doubt(reader):
    readings = {line: reader.read(line) for line in data_rows(LINES / "understood.txt")}
    assert not [line for line, r in readings.items() if r.unread or r.further or not r.needs]


@pytest.mark.parametrize(
    ("word", "line", "expected"),
    [
        ("eggs", "24 lady fingers", CONTAINS),
        ("okra", "24 lady fingers", CONTAINS),
        ("eggs", "6 lady fingers (okra)", NONE),
        ("eggs", "250 g bhindi (lady finger)", NONE),
        ("eggs", "6 lady fingers (or okra)", CONTAINS),
        ("gluten", "1 steak pie (beef)", CONTAINS),
        ("milk", "1 truffle", UNKNOWN),
        ("milk", "1 truffle (black truffle)", NONE),
        ("eggs", "Hellmann's ketchup", NONE),
        ("eggs", "Hellmann's vegan mayonnaise", NONE),
        ("milk", "2 Tesco carrots", NONE),
        ("lupin", "1 cup Heinz and salt", UNKNOWN),
        ("eggs", "500 g dried linguine", NONE),
        ("eggs", "500 g fresh spinach", NONE),
        ("eggs", "500 g fresh vegan linguine", NONE),
        ("sulphites", "lemon juice (not bottled)", NONE),
        ("sulphites", "2 apples, washed and dried", NONE),
        ("gluten", "1 can water packed tuna", NONE),
        ("shellfish", "2 Thai aubergines", NONE),
        ("milk", "vegan gluten-free bread", NONE),
        ("soy", "milk (or a dairy-free alternative)", UNKNOWN),
        ("milk", "1 tub strawberries", NONE),
        ("pregnancy", "1 tbsp red wine vinegar", NONE),
        ("pregnancy", "1 tbsp Dijon mustard", NONE),
        ("alcohol", "1 tbsp red wine vinegar", NONE),
        ("lupin", "salt (I love it)", NONE),
        ("lupin", "1 cup love", UNKNOWN),
        ("lupin", "1 cup victory beans", UNKNOWN),
        ("lupin", "rice and victories", UNKNOWN),
        ("lupin", "rice, 2 victories", UNKNOWN),
        ("lupin", "rice (try Victory)", UNKNOWN),
        ("lupin", "rice, for a victory", NONE),
        ("lupin", "1&frac12; cups <b>rice</b>", NONE),
        ("lupin", "rice (https://example.com/notes?p=1)", NONE),
    ],
)
def test_lines(reader, word, line, expected):
    assert checked(reader, word, line).verdict == expected


def test_chat_is_cleared(reader):
    lines = data_rows(LINES / "cleared.txt")
    assert not [line for line in lines if checked(reader, "lupin", line).verdict != NONE]


def test_a_reason_says_which_meaning_or_variety_is_at_fault(reader):
    (finding,) = checked(reader, "vegetarian", "1 pack Strawberry Jelly").findings
    assert finding.reason == "Strawberry Jelly can mean strawberry gelatin, which contains meat"
    (finding,) = checked(reader, "eggs", "500 g fresh linguine").findings
    assert (finding.food, finding.reason) == ("linguine", "fresh linguine may contain egg")


def test_a_further_reading_is_neither_needed_nor_mentioned(reader):
    reading = reader.read("24 lady fingers")
    assert len(reading.needs) == len(reading.mentions) == len(reading.further) == 1
    assert reading.further[0].food not in (*reading.needs[0], reading.mentions[0].food)


SOUP = ("2 carrots", "1 leek", "water")


@pytest.mark.parametrize(
    ("word", "recipe", "expected"),
    [
        ("peanuts", Recipe("Soup", SOUP, notes="Keeps well.\nGood with peanuts."), UNKNOWN),
        ("peanuts", Recipe("Soup", SOUP, notes="Keeps well, and is peanut-free."), NONE),
        ("vegetarian", Recipe("Soup", SOUP, ("Serve with strawberry jelly.",)), UNKNOWN),
        ("milk", Recipe("Soup", SOUP, ("Finish with Lurpak.",)), UNKNOWN),
        ("milk", Recipe("Soup", SOUP, ("Nestle the leek among the carrots.",)), NONE),
        ("peanuts", Recipe("Soup", ("For the zorb:", *SOUP)), UNKNOWN),
        ("peanuts", Recipe("Soup", ("Final Assembly:", *SOUP, "For the topping:")), NONE),
        ("alcohol", Recipe("Mousse", ("chocolate", "eggs", "cream")), NONE),
        ("fish", Recipe("Cape Cod", ("vodka", "cranberry juice")), NONE),
        ("fish", Recipe("Cape Cod", ("vodka", "cranberry juice"), ("Add the cod.",)), UNKNOWN),
        ("gluten", Recipe("Cauliflower Pizza", ("cauliflower", "egg", "mozzarella")), NONE),
        ("gluten", Recipe("Cauliflower Pizza", ("tomato", "egg", "mozzarella")), UNKNOWN),
        ("milk", Recipe("Caramel Sauce II", ("sugar", "water")), UNKNOWN),
        ("gluten", Recipe("Sambar II", ("toor dal", "tamarind", "mustard seeds")), NONE),
        ("corn", Recipe("Soup", SOUP, ("Serve with gluten-free pasta.",)), UNKNOWN),
        ("tree nuts", Recipe("Baklava", ("filo", "butter", "honey")), UNKNOWN),
    ],
)
def test_titles_headings_steps_and_notes(reader, word, recipe, expected):
    assert checked(reader, word, recipe).verdict == expected


def test_a_food_learned_from_a_corpus_wins_over_an_ordinary_word(table):
    reader = FoodReader(table.with_learned(["victory"]))
    assert checked(reader, "lupin", "rice, for a victory").verdict == UNKNOWN


def test_the_rules_refer_only_to_foods_facts_and_kinds(table):
    lists = table.lexicon.lists
    rules = (rule for rules in lists["changes"].values() for rule in rules)
    named = {name for rule in rules for name in split_list(rule.replace("=", ","))}
    for section in ("kinds", "plurals", "readings", "brands", "stand ins", "sorts", "titles"):
        named.update(*lists[section].values())
    named = {name.lstrip("?-") for name in named}
    assert not named - table.ids.keys() - BIT.keys() - lists["kinds"].keys()


def test_no_ordinary_word_is_a_food(table):
    sections = data_sections(table.language.data("general_words.txt"))
    words = " ".join(line for lines in sections.values() for line in lines).split()
    assert 10_000 < len(words) == len(set(words))
    assert not [word for word in words if table.lexicon.food(table.language.key(word)) is not None]
