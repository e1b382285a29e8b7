"""What holds for every bowl, filter and text."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from recipebowl import Recipe, RecipeBowlError
from recipebowl.errors import AdaptError, RestrictionError
from recipebowl.foods.rules import diets
from recipebowl.foods.table import FoodTable

TABLE = FoodTable.builtin("en")
COMMON = ["rice", "egg", "chicken", "butter", "tomato", "pasta", "shrimp", "flour", "peanut"]
ALLERGENS = ["milk", "eggs", "fish", "shellfish", "peanuts", "tree nuts", "soy", "sesame", "gluten"]
PIECES = [
    *COMMON,
    *("1", "1/0", "0", "2-3", "1e999", "9" * 400, "½", "²", "٣", "1,000.5", "cup", "g", "x", "%"),
    *("or", "and", "no", "of", "free", "vegan", "optional", ",", ";", ":", "(", ")", "/", "-", "."),
    *(
        "\n",
        "\r",
        "\0",
        "\x1b[2J",
        "\ud83c",
        "\ufeff",
        "\u0301",
        "\u200b",
        "Â",
        "İ",
        "ß",
        "🍅",
        "'",
    ),
]

foods = st.sampled_from(COMMON) | st.sampled_from(TABLE.names)
bowls = st.lists(foods, min_size=1, max_size=6)
tags = st.lists(st.sampled_from(["dessert", "main dish", "italian", "soup"]), max_size=2)
filters = st.fixed_dictionaries(
    {
        "avoid": st.lists(st.sampled_from(ALLERGENS) | foods, min_size=1, max_size=3),
        "diet": st.none() | st.sampled_from(diets(TABLE)),
    }
)
pieces = st.lists(st.sampled_from(PIECES), max_size=8)
texts = st.text(st.characters()) | pieces.map(" ".join) | pieces.map("".join)

CALLS = {
    "recommend foods": lambda rb, x: rb.recommend(x),
    "recommend tags": lambda rb, x: rb.recommend("rice", tags=x),
    "recommend avoid": lambda rb, x: rb.recommend("rice", avoid=x),
    "recommend diet": lambda rb, x: rb.recommend("rice", diet=x),
    "recommend k": lambda rb, x: rb.recommend("rice", k=x),
    "recommend novelty": lambda rb, x: rb.recommend("rice", novelty=x),
    "recommend max_minutes": lambda rb, x: rb.recommend("rice", max_minutes=x),
    "recommend course": lambda rb, x: rb.recommend("rice", course=x),
    "recommend among": lambda rb, x: rb.recommend("rice", among=x),
    "for_cook avoid": lambda rb, x: rb.for_cook(avoid=x),
    "for_cook pantry": lambda rb, x: rb.for_cook(pantry=x),
    "for_cook recipes": lambda rb, x: rb.for_cook(recipes=x),
    "recipes remove": lambda rb, x: rb.for_cook().recipes.remove(x),
    "recipes update": lambda rb, x: rb.for_cook().recipes.update(x),
    "search": lambda rb, x: rb.search(x),
    "recipe_named": lambda rb, x: rb.recipe_named(x),
    "regroup": lambda rb, x: rb.regroup(x),
    "predict": lambda rb, x: rb.predict(x),
    "predict tags": lambda rb, x: rb.predict("rice", x),
    "explain": lambda rb, x: rb.explain(x, "egg"),
    "explain suggestion": lambda rb, x: rb.explain("rice", x),
    "recipe": lambda rb, x: rb.recipe(x),
    "resolve": lambda rb, x: rb.resolve(x),
    "parse": lambda rb, x: rb.parse(x),
    "tag": lambda rb, x: rb.tag(x),
    "check": lambda rb, x: rb.check(x, avoid="milk"),
    "check avoid": lambda rb, x: rb.check("butter", avoid=x),
    "check title": lambda rb, x: rb.check(Recipe(x, ("rice",)), diet="vegan"),
    "check line": lambda rb, x: rb.check(Recipe("Rice", (x,)), diet="vegan"),
    "check step": lambda rb, x: rb.check(Recipe("Rice", ("rice",), (x,)), diet="vegan"),
    "harmony": lambda rb, x: rb.harmony(x),
    "use_up": lambda rb, x: rb.use_up(x),
    "use_up k": lambda rb, x: rb.use_up("rice", k=x),
    "associations": lambda rb, x: rb.associations(x),
    "substitutes": lambda rb, x: rb.substitutes(x),
    "substitutes context": lambda rb, x: rb.substitutes("butter", x),
    "substitutes k": lambda rb, x: rb.substitutes("butter", k=x),
    "cookable": lambda rb, x: rb.cookable(foods=x),
    "cookable max_missing": lambda rb, x: rb.cookable(x),
    "what_to_buy": lambda rb, x: rb.what_to_buy(1, foods=x),
    "what_to_buy n": lambda rb, x: rb.what_to_buy(x),
    "similar": lambda rb, x: rb.similar(x),
    "similar recipe": lambda rb, x: rb.similar(holding(x)),
    "scale": lambda rb, x: rb.scale(holding(x), 2),
    "scale factor": lambda rb, x: rb.scale(holding("1 egg"), x),
    "lines": lambda rb, x: rb.lines(holding(x), "rice"),
    "shopping_list": lambda rb, x: rb.shopping_list(x),
    "shopping_list recipe": lambda rb, x: rb.shopping_list([holding(x)]),
    "adapt": lambda rb, x: rb.adapt(x, diet="vegan"),
    "adapt recipe": lambda rb, x: rb.adapt(holding(x), "peas", {"pork": "beef"}),
    "adapt add": lambda rb, x: rb.adapt(holding("1 egg"), add=x),
    "adapt replace": lambda rb, x: rb.adapt(holding("1 egg"), replace=x),
    "adapt replacement": lambda rb, x: rb.adapt(holding("1 egg"), replace={"pork": x}),
}


def holding(text):
    return Recipe(text, ("1 lb pork", text), ("Fry the pork.", text))


@given(bowl=bowls, tags=tags, random=st.randoms(use_true_random=False))
def test_order_and_repetition_change_nothing(rb, bowl, tags, random):
    def jumbled(items):
        return random.sample(items + items[:2], len(items + items[:2]))

    assert rb.recommend(jumbled(bowl), jumbled(tags)) == rb.recommend(bowl, tags)
    assert (rb.predict(jumbled(bowl), jumbled(tags)) == rb.predict(bowl, tags)).all()
    assert rb.harmony(jumbled(bowl)) == rb.harmony(bowl)
    assert rb.use_up(jumbled(bowl)) == rb.use_up(bowl)


def assert_cleared(rb, advice, **restriction):
    for suggestion in advice.ingredients:
        assert rb.check(suggestion.name, **restriction).findings == ()
    for match in advice.recipes:
        assert rb.check(rb.recipe(match.id), **restriction).findings == (), match.id


@given(bowl=bowls, tags=tags, restriction=filters, novelty=st.floats(0, 1))
def test_no_filter_lets_a_flagged_food_or_recipe_through(rb, bowl, tags, restriction, novelty):
    advice = rb.recommend(bowl, tags, k=25, novelty=novelty, **restriction)
    assert advice.ingredients
    assert_cleared(rb, advice, **restriction)


@settings(max_examples=25)
@given(bowl=bowls, restriction=filters)
def test_nor_does_any_other_call_that_offers_something(rb, bowl, restriction):
    dish = rb.recipe(rb.recommend([*bowl, "onion"]).recipes[0].id)
    matches = [
        *rb.recommend(bowl, **restriction).recipes,
        *rb.use_up(bowl, k=4, **restriction).recipes,
        *rb.cookable(5, 4, bowl, **restriction).recipes,
        *(purchase := rb.what_to_buy(1, 4, bowl, **restriction)).recipes,
    ]
    offered = [rb.recipe(each.id) for each in (*matches, *rb.similar(dish, 4, **restriction))]
    offered += [swap.use for match in matches for swap in match.swaps]
    offered += [swap.foods for swap in rb.substitutes(bowl[0], **restriction)]
    offered += [line.stand_in for line in rb.lines(dish, bowl, **restriction) if line.stand_in]
    offered += purchase.foods
    with suppress(AdaptError):
        offered.append(rb.adapt(dish, **restriction).recipe)
    for each in offered:
        assert rb.check(each, **restriction).findings == (), each


@pytest.mark.parametrize("avoid", ALLERGENS)
def test_nor_does_asking_for_every_food(rb, avoid):
    advice = rb.recommend(["salt", avoid], avoid=avoid, k=10_000)
    assert len(advice.ingredients) > 100
    assert_cleared(rb, replace(advice, recipes=advice.recipes[-40:]), avoid=avoid)


def test_a_diet_given_as_a_tag_is_a_filter_too(rb):
    for diet in diets(TABLE):
        assert_cleared(rb, rb.recommend(["bacon", "cheese", "pasta"], tags=diet), diet=diet)


lines = st.lists(foods | pieces.map(lambda parts: " ".join(parts).replace("\ud83c", "")))
recipes = st.builds(Recipe, foods, lines.map(lambda more: ("rice", *more[:3])), lines.map(tuple))


@settings(max_examples=10)
@given(st.lists(recipes, min_size=10, max_size=20), st.lists(filters, min_size=4, max_size=4))
def test_a_filter_offers_exactly_the_recipes_that_the_check_clears(empty, recipes, restrictions):
    rb = empty.for_cook(recipes=recipes)
    served = list(rb.recipes)
    assert len(served) == len(set(recipes))
    for restriction in restrictions:
        verdicts = {recipe.id: rb.check(recipe, **restriction).verdict for recipe in served}
        advice = rb.cookable(max_missing=99, k=100, **restriction)  # it keeps near-copies
        cleared = {id for id, verdict in verdicts.items() if verdict == "none found"}
        assert {match.id for match in advice.recipes} == cleared
        assert {m.id for m in rb.recommend("rice", k=100, **restriction).recipes} <= cleared
        assert advice.unchecked == list(verdicts.values()).count("unknown")


def assert_works_or_gives_our_error(rb, value):
    others = {}
    for name, call in CALLS.items():
        try:
            call(rb, value)
        except Exception as error:
            if not isinstance(error, RecipeBowlError):
                others[name] = repr(error)
    assert not others, str(others)


@pytest.mark.filterwarnings("error")
@settings(max_examples=25)
@given(text=texts)
@example(text="")
@example(text="9" * 5000)
@example(text="(" * 1999)
@example(text="rice or " * 240)
@example(text="rice, " * 100_000)
def test_any_text_in_any_argument_works_or_gives_our_error(rb, text):
    assert_works_or_gives_our_error(rb, text)


@pytest.mark.parametrize(
    "value",
    [None, True, -1, 10**400, float("nan"), b"rice", [], [None], [["rice"]], {"rice": 1}, object],
    ids=lambda value: type(value).__name__,
)
def test_so_does_a_value_of_the_wrong_type(rb, value):
    assert_works_or_gives_our_error(rb, value)


@given(text=texts)
def test_nothing_typed_is_dropped_silently(rb, text):
    with suppress(RestrictionError):
        advice = rb.recommend(text[:500])
        said = advice.foods, advice.tags, advice.restrictions, advice.max_minutes, advice.unknown
        assert any(said) == bool(text[:500].strip())
