from dataclasses import replace

import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.index import guessing
from recipebowl.index.entries import index_name

CRUMBLE = Recipe(
    "Apple Crumble",
    ("4 apples", "150 g flour", "100 g butter", "80 g brown sugar", "1 tsp cinnamon"),
    ("Rub the butter into the flour and sugar.", "Bake over the apples for 40 to 45 minutes."),
    id="crumble",
)
CHOPS = Recipe(
    "Pork Chops with Apple",
    ("2 pork chops", "1 apple", "1 onion", "4 sage leaves"),
    ("Fry the chops for 4 minutes per side.", "Add the rest and cook for 5 minutes."),
    id="chops",
)
VAGUE = Recipe("", ("1 apple", "salt"), ("Cook until done.",), id="vague")


def advice(*recipes, **filters):
    return RecipeBowl(recipes=recipes).recommend(["apple"], **filters)


def found(*recipes, **filters):
    return [match.id for match in advice(*recipes, **filters).recipes]


def test_filters_use_guesses_and_count_what_is_still_unknown():
    assert found(CRUMBLE, CHOPS, course="dessert") == ["crumble"]
    assert found(CRUMBLE, CHOPS, course="main dish") == ["chops"]
    quick = advice(CRUMBLE, CHOPS, VAGUE, max_minutes=30)
    assert [match.id for match in quick.recipes] == ["chops"]
    assert quick.unclassified == 1


def test_a_stated_course_wins():
    breakfast = replace(CRUMBLE, tags=("breakfast",))
    assert found(breakfast, course="breakfast") == ["crumble"]
    assert found(breakfast, course="dessert") == []


@pytest.mark.parametrize(
    ("stated", "minutes"),
    [({"minutes": 50}, 50), ({"tags": ("one hour",)}, 60), ({"tags": ("1 day or more",)}, None)],
)
def test_a_stated_time_wins(stated, minutes):
    assert advice(replace(CHOPS, **stated)).recipes[0].minutes == minutes


def test_another_guesser_means_another_index(rb, tmp_path, monkeypatch):
    before = index_name(rb.bundle)
    (tmp_path / "en.guesser").write_bytes(b"other weights")
    monkeypatch.setattr(guessing, "GUESSERS", tmp_path)
    guessing.guesser_edition.cache_clear()
    try:
        assert index_name(rb.bundle) != before
    finally:
        guessing.guesser_edition.cache_clear()
