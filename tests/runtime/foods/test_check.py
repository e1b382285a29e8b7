import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipebowl.errors import InputError
from recipebowl.foods.check import check, evidence, mark_count
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.rules import diet_named, diets
from recipebowl.recipe import Recipe

CONTAINS, UNKNOWN, NONE = "contains", "unknown", "none found"


def restrict(reader, word):
    if word in diets(reader.table):
        return Restriction.of(reader, diet=word)
    return Restriction.of(reader, [word])


def verdict(reader, word, recipe):
    return check(reader, restrict(reader, word), recipe).verdict


LINES = [
    ("nuts", "salted peanuts", CONTAINS),
    ("tree nuts", "salted peanuts", NONE),
    ("peanuts", "mixed nuts", UNKNOWN),
    ("groundnuts", "satay sauce", CONTAINS),
    ("peanut allergy", "granola, no peanuts", UNKNOWN),
    ("shellfish", "mussels", CONTAINS),
    ("shellfish", "oyster mushrooms", NONE),
    ("shellfish", "oyster or shiitake mushrooms", UNKNOWN),
    ("seafood", "fish sauce", CONTAINS),
    ("mackerel", "fish sauce", UNKNOWN),
    ("dairy", "lactose-free milk", CONTAINS),
    ("dairy", "dairy-free chocolate", NONE),
    ("dairy", "vegan butter or butter", CONTAINS),
    ("lactose", "margarine", UNKNOWN),
    ("eggs", "2 eggs free range", CONTAINS),
    ("eggs", "eggless mayonnaise", NONE),
    ("egg whites", "2 eggs", CONTAINS),
    ("lemon zest", "1 lemon", UNKNOWN),
    ("cheese", "ricotta", CONTAINS),
    ("soy sauce", "teriyaki sauce", CONTAINS),
    ("coeliac", "pearl barley", CONTAINS),
    ("wheat", "pearl barley", NONE),
    ("gluten", "pasta (gluten-free)", NONE),
    ("gluten", "pasta (gluten-free if you like)", CONTAINS),
    ("gluten", "regular or gluten-free bread", CONTAINS),
    ("gluten", "regular or gluten-free flour", CONTAINS),
    ("gluten", "bread, not gluten-free", CONTAINS),
    ("gluten", "wheat-free bread", UNKNOWN),
    ("gluten", "breaded cod", CONTAINS),
    ("gluten", "4 apricot bars", UNKNOWN),
    ("soy", "vegan sausages", UNKNOWN),
    ("sulfites", "dry white wine", CONTAINS),
    ("alcohol", "2 tbsp brandy", CONTAINS),
    ("red meat", "streaky bacon", CONTAINS),
    ("red meat", "chicken thighs", NONE),
    ("pork", "lard", CONTAINS),
    ("pork", "stock", UNKNOWN),
    ("pork", "chicken stock", NONE),
    ("nightshades", "ketchup", CONTAINS),
    ("nightshades", "sweet potato", NONE),
    ("shiitake", "mushrooms", UNKNOWN),
    ("shiitake", "porcini", NONE),
    ("almonds", "walnuts", NONE),
    ("almonds", "chopped nuts", UNKNOWN),
    ("garlic and onions", "onion powder", CONTAINS),
    ("vegetarian", "parmesan", CONTAINS),
    ("vegetarian", "vegetarian parmesan", NONE),
    ("vegetarian", "2 cups chili", UNKNOWN),
    ("vegetarian", "1 fryer, about 3 lb", UNKNOWN),
    ("pescatarian", "anchovies", NONE),
    ("kosher", "beef and butter", CONTAINS),
    ("kosher", "beef and margarine", UNKNOWN),
    ("kosher", "beef", NONE),
    ("kosher", "milk", NONE),
    ("vegan", "honey", CONTAINS),
    ("peanuts", "Zorbo rolled oats", UNKNOWN),
    ("peanuts", "rice 🥜", UNKNOWN),
    ("peanuts", "땅콩", UNKNOWN),
    ("peanuts", "rice\n2 tbsp peanut oil", CONTAINS),
    ("peanuts", "rice\n8 wooden skewers\n\nFor the tarka:", NONE),
    ("peanuts", "", UNKNOWN),
    ("peanuts", "rice (see separate recipe)", UNKNOWN),
]


@pytest.mark.parametrize(("word", "line", "expected"), LINES)
def test_lines(reader, word, line, expected):
    assert verdict(reader, word, line) == expected


BAKE = ("gluten-free rice flour", "sugar", "cocoa powder", "coconut milk")
SOUP = ("2 carrots", "1 leek", "water")
RECIPES = [
    ("gluten", Recipe("Brownies", BAKE, ("Sift the flour. Pour the batter into a tin.",)), NONE),
    ("gluten", Recipe("Soup", SOUP, ("Thicken with flour.",)), UNKNOWN),
    ("gluten", Recipe("Leek pie", SOUP), UNKNOWN),
    ("gluten", Recipe("Soup", SOUP, ("Serve with toast.",)), UNKNOWN),
    ("gluten", Recipe("Soup", SOUP, ("Toast the leek, then roll it up.",)), NONE),
    ("vegan", Recipe("Vegan Brownies", BAKE, ("Cream the sugar. Add the milk.",)), NONE),
    ("milk", Recipe("Soup", SOUP, ("Stir the leek and cream together.",)), UNKNOWN),
    ("milk", Recipe("Soup", SOUP, ("Top with cream.",)), UNKNOWN),
    ("milk", Recipe("Bites", ("peanut butter", "dates"), ("Butter a tin.",)), UNKNOWN),
    ("vegan", Recipe("Curd fritters", SOUP), UNKNOWN),
    ("eggs", Recipe("Leek frittata", SOUP), UNKNOWN),
    ("vegetarian", Recipe("Leek soup", SOUP, ("Simmer the soup.",)), NONE),
    ("vegetarian", Recipe("Chicken soup", SOUP), UNKNOWN),
    ("vegetarian", Recipe("Swedish meatballs", SOUP), UNKNOWN),
    ("vegetarian", Recipe("Soup", SOUP, ("Add the chicken.",)), UNKNOWN),
    ("vegetarian", Recipe("Vegan soup with chicken", SOUP), UNKNOWN),
    ("vegetarian", Recipe("Soup", ("For the chicken:", *SOUP)), UNKNOWN),
    ("tree nuts", Recipe("Bites", BAKE, ("Shape into walnut-sized balls.",)), NONE),
]


@pytest.mark.parametrize(("word", "recipe", "expected"), RECIPES)
def test_titles_headings_and_steps(reader, word, recipe, expected):
    assert verdict(reader, word, recipe) == expected


def test_findings_give_the_line_and_the_reason(reader):
    restriction = Restriction.of(reader, ["sesame"], "vegetarian")
    result = check(reader, restriction, ["1 tsp zorb", "rice", "2 tbsp tahini"])
    assert [(f.line, f.food, f.reason, f.verdict) for f in result.findings] == [
        ("2 tbsp tahini", "tahini", "tahini contains sesame", CONTAINS),
        ("1 tsp zorb", None, "not understood: zorb", UNKNOWN),
    ]


def test_meat_with_milk_is_one_finding_that_names_both(reader):
    restriction = restrict(reader, "kosher")
    result = check(reader, restriction, ["1 lb beef", "rice", "2 tbsp butter"])
    assert [(f.line, f.reason) for f in result.findings] == [
        ("2 tbsp butter", "meat and milk are both in it: beef and butter")
    ]
    assert result.read_as == restriction.read_as


def test_a_learned_food_is_unknown(table):
    reader = FoodReader(table.with_learned(["zorb"]))
    restriction = restrict(reader, "peanuts")
    assert check(reader, restriction, "2 zorbs").verdict == UNKNOWN
    assert evidence(reader, "", ["2 zorbs"]).verdict(restriction) == UNKNOWN
    assert not restriction.allows[-1]


def test_the_foods_of_a_sub_recipe_count(reader):
    bowl = Recipe("Bowl", ("rice", "1 batch zorb"))
    book = {"1 batch zorb": Recipe("Zorb", ("tahini", "leftover bowl")), "leftover bowl": bowl}
    for word, expected in (("sesame", CONTAINS), ("milk", NONE)):
        restriction = restrict(reader, word)
        assert check(reader, restriction, bowl, book.get).verdict == expected
        marks = evidence(reader, bowl.title, bowl.ingredients, find=book.get)
        assert marks.verdict(restriction) == expected


@pytest.mark.parametrize(
    ("avoid", "diet", "message"),
    [
        (["penuts"], None, "Did you mean 'peanuts'"),
        (["glutten"], None, "Did you mean 'gluten'"),
        (["peanuts and zorb"], None, "'zorb'"),
        (["zorb cheese"], None, "not a known"),
        (["vegan"], None, "is a diet"),
        ([], "vegatarian", "Did you mean 'vegetarian'"),
        ([], "keto", "The diets are"),
        ([3], None, "takes text"),
    ],
)
def test_a_restriction_that_is_not_understood_is_an_error(reader, avoid, diet, message):
    with pytest.raises(InputError, match=message):
        Restriction.of(reader, avoid, diet)


def test_restrictions_are_values(reader):
    assert not Restriction.of(reader)
    assert Restriction.of(reader).allows.all()
    typed = Restriction.of(reader, "Sesame seeds, no dairy", "Gluten Free")
    assert typed.labels == ("gluten-free", "sesame", "milk")
    assert {typed} == {Restriction.of(reader, ["sesame", "milk"], ["gluten-free"])}
    assert diet_named(reader.table, "Plant based") == "vegan"


@pytest.mark.parametrize("word", ["milk", "pork", "vegan", "mushrooms"])
def test_allowed_foods_are_those_that_check_clears(reader, word):
    restriction = restrict(reader, word)
    for name, allowed in zip(reader.table.names, restriction.allows, strict=True):
        if not reader.read(name).further:  # a name of several meanings is more than its food
            assert allowed == (check(reader, restriction, name).verdict == NONE), name


FURTHER = ("lady fingers", "fresh penne", "Thai dip", "Lindt eggs", "popcorn cod", "Zorb:", "")
TEXTS = st.sampled_from([line for _, line, _ in LINES if "\n" not in line]) | st.sampled_from(
    FURTHER
)


@settings(max_examples=400)
@given(
    word=st.sampled_from([word for word, _, _ in LINES]),
    title=TEXTS,
    lines=st.lists(TEXTS, max_size=3),
    steps=st.lists(TEXTS, max_size=2),
    notes=TEXTS,
)
def test_the_marks_alone_give_the_verdict(reader, word, title, lines, steps, notes):
    restriction = restrict(reader, word)
    marks = evidence(reader, title, lines, steps, notes=notes)
    assert all(0 <= mark < mark_count(reader.table) for mark in marks.sure | marks.maybe)
    recipe = Recipe(title, tuple(lines), tuple(steps), notes=notes)
    assert marks.verdict(restriction) == check(reader, restriction, recipe).verdict
