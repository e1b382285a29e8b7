"""Unknown words whose place in a line shows what they can be."""

import pytest

from recipebowl.foods.check import check, evidence
from recipebowl.foods.restrictions import Restriction


def verdict(reader, word, line):
    restriction = Restriction.of(reader, [word])
    lines = ["salt", line]
    answer = check(reader, restriction, lines).verdict
    assert evidence(reader, "", lines).verdict(restriction) == answer
    return answer


@pytest.mark.parametrize(
    ("line", "cleared", "doubted"),
    [
        ("2 Kanzi apples", "peanuts", "granny smith apple"),
        ("100 g Zorbo cheese", "shellfish", "tree nuts"),
        ("1 cup dried appaloosa beans", "milk", "lupin"),
        ("2 tbsp zorb oil", "eggs", "peanuts"),
        ("1 tsp zorb (cumin)", "milk", "cumin"),
        ("1 zorb (Polish sausage)", "shellfish", "mustard"),
        ("1 cup flour (zorb)", "fish", "lupin"),
        ("rum, such as Zorbo", "gluten", "coconut"),
        ("2 Kent mangoes", "milk", "mango"),
        ("1 Kent pumpkin", "milk", "pumpkin"),
    ],
)
def test_a_strange_word_is_doubted_only_for_what_it_can_be(reader, line, cleared, doubted):
    assert verdict(reader, cleared, line) == "none found"
    assert verdict(reader, doubted, line) != "none found"


@pytest.mark.parametrize(
    "line",
    [
        *("1 cup zorb", "zorb potatoes", "4 lyonnaise potatoes", "2 zorbed apples", "1 zorb cake"),
        *("2 zorbs (strawberry)", "1 box zorb (cumin)", "rice (I use Zorbo)", "rice with zorb"),
        *("1 lb sliced zorb beef", "2 Zorbo apples and zorb", "penut butter", "200 g cassatta"),
        *("2 Zorbo apples", "4 zorb tomatoes", "2 ripe zorb pears, peeled", "4 Kanzi potatoes"),
        *("4 tomatoes (zorb)", "200 g zorb (spinach)", "6 zorbs (rice flour)", "2 tbsp tahinni"),
        "4 zorb leaves",
    ],
)
def test_one_that_may_be_anything_is_not_understood(reader, line):
    assert verdict(reader, "lupin", line) == "unknown"


def test_the_word_stays_unread_and_a_slip_names_no_food(reader):
    assert reader.read("2 Zorbo apples").unread == "Zorbo"
    slip = reader.read("2 heads brocoli")
    assert slip.unread and not (slip.bounded or slip.needs or slip.mentions)


def test_every_cultivar_is_a_sort_of_known_foods_and_no_dish_word(table):
    lists = table.lexicon.lists
    kinds = {kind for each in lists["cultivars"].values() for kind in each}
    assert not kinds - table.ids.keys()
    assert not lists["cultivars"].keys() & lists["dish words"].keys()


@pytest.mark.parametrize(
    "line", ["a 9 by 13 inch pan", "8 wooden skewers, soaked in water", "1 box toothpicks"]
)
def test_equipment_is_no_doubt(reader, line):
    assert verdict(reader, "lupin", line) == "none found"
