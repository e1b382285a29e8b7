import pytest

from recipebowl.foods.lexicon import phrase_key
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
