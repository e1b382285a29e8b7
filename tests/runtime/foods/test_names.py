import pytest

from recipebowl.foods.check import check
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.restrictions import Restriction
from recipebowl.text.data_files import data_sections, split_list


def entries(table, section):
    """Each name in a section of names.txt, with the foods that are given for it."""
    lines = data_sections(table.language.data("names.txt"))[section]
    halves = (line.partition("=") for line in lines)
    return [(name, split_list(foods)) for names, _, foods in halves for name in split_list(names)]


@pytest.mark.parametrize("section", ["readings", "brands"])
def test_every_name_has_foods_of_the_table(table, section):
    listed = entries(table, section)
    assert not [name for name, foods in listed if not foods]
    assert not {food.lstrip("?") for _, foods in listed for food in foods} - table.ids.keys()


def test_no_name_is_listed_twice(table):
    names = [name for part in ("readings", "brands", "stores") for name, _ in entries(table, part)]
    last = {phrase_key(table.language, name): at for at, name in enumerate(names)}
    assert not [names[at] for at in set(range(len(names))) - set(last.values())]


def test_every_name_reads_as_its_main_food(table, reader):
    wrong = [
        name
        for name, foods in entries(table, "readings")
        if reader.read(name).needs != ((table.ids[foods[0]],),) or reader.read(name).unread
    ]
    assert not wrong


def test_no_brand_is_hidden_by_a_word_that_is_spelt_like_it(table):
    brands = {phrase_key(table.language, name) for name, _ in entries(table, "brands")}
    assert not brands - table.lexicon.lists["brands"].keys()


@pytest.mark.parametrize(
    ("line", "avoided", "verdict"),
    [
        ("1 packet lime jelly", "gelatin", "contains"),
        ("2 tbsp redcurrant jelly", "gelatin", "none found"),
        ("4 slices olive loaf", "pork", "contains"),
        ("2 tbsp suya spice", "peanuts", "contains"),
        ("1 tbsp ground crayfish", "shellfish", "contains"),
        ("1 tbsp cornflour", "gluten", "unknown"),
        ("1 tbsp cornstarch", "gluten", "none found"),
        ("2 tbsp Lurpak", "milk", "contains"),
        ("1 cup Chobani strawberry", "milk", "unknown"),
        ("2 Tesco carrots", "milk", "none found"),
    ],
)
def test_a_name_is_checked_as_all_that_it_may_mean(reader, line, avoided, verdict):
    assert check(reader, Restriction.of(reader, [avoided]), line).verdict == verdict
