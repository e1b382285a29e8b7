import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipebowl import Recipe, RecipeBowl


@pytest.fixture(scope="module")
def kitchen():
    with RecipeBowl() as rb:
        yield rb


def shown(rb, lines, steps, factor=1):
    method = rb.method(Recipe("Dish", tuple(lines), tuple(steps)), factor)
    return [[str(item) for item in step.ingredients] for step in method.steps]


def test_a_line_is_shared_out_at_the_scale_chosen(kitchen):
    steps = ["Bring 450 ml of the stock to a boil.", "Melt half the butter."]
    steps += ["Add the remaining stock and the rest of the butter."]
    assert shown(kitchen, ["750 ml chicken stock", "40 g butter"], steps, 0.5) == [
        ["225 ml of the 375 ml chicken stock"],
        ["10 g of the 20 g butter"],
        ["the rest (150 ml) of the 375 ml chicken stock", "the rest (10 g) of the 20 g butter"],
    ]


def test_no_amount_is_made_up_for_a_share_that_is_not_given(kitchen):
    steps = ["Fry the onion in butter.", "Stir in the remaining butter and return the onion."]
    assert shown(kitchen, ["1 onion", "50 g butter"], steps) == [
        ["1 onion", "some of the 50 g butter"],
        ["1 onion (see step 1)", "the rest of the 50 g butter"],
    ]


def test_a_food_with_two_lines_gives_each_to_its_part(kitchen):
    lines = ["Base:", "200 g flour", "100 g butter", "Icing:", "30 g butter", "2 tbsp honey"]
    steps = ["Melt the honey with the butter.", "Rub the butter into the flour."]
    assert shown(kitchen, lines, steps) == [
        ["30 g butter", "2 tbsp honey"],
        ["200 g flour", "100 g butter"],
    ]


def test_a_food_that_is_named_in_short_is_found(kitchen):
    lines = ["1 red bell pepper", "1 tsp black pepper", "2 zorbles"]
    steps = ["Fry the red pepper.", "Add the zorbles and black pepper."]
    assert shown(kitchen, lines, steps) == [lines[:1], lines[1:]]


CAKE = ["200 g flour", "1 tsp baking powder", "1 tsp salt", "2 eggs", "100 ml milk", "50 g walnuts"]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["Sift the dry ingredients.", "Beat the wet ingredients."], [CAKE[:3], CAKE[3:5]]),
        (["Mix the first four ingredients.", "Add everything else."], [CAKE[:4], CAKE[4:]]),
        (["Combine all ingredients except the walnuts.", "Bake."], [CAKE[:5], []]),
        (
            ["Beat the eggs.", "Add the remaining ingredients.", "Top with the walnuts."],
            [CAKE[3:4], [*CAKE[:3], CAKE[4]], CAKE[5:]],
        ),
        (["Sift the flour.", "Fold in the dry ingredients."], [CAKE[:1], []]),
    ],
)
def test_lines_that_are_meant_and_not_named(kitchen, steps, expected):
    assert shown(kitchen, CAKE, steps) == expected


def test_headings_name_steps_and_a_line_that_no_step_names_is_told(kitchen):
    method = kitchen.method(Recipe("Rice", ("1 cup rice", "1 lime"), ("Rice:", "Boil the rice.")))
    assert [(step.number, step.heading) for step in method.steps] == [(1, "Rice")]
    assert method.unnamed == ("1 lime",)


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("Bring to a boil, then simmer over low heat for 10-12 mins.", [("simmer", 600, 720)]),
        ("Bake for 45 minutes to 1 hour.", [("bake", 2700, 3600)]),
        ("Roast for 1 hour and 15 minutes.", [("roast", 4500, 4500)]),
        ("Braise for 1 1/2 to 2 hours.", [("braise", 5400, 7200)]),
        ("Let stand at least 15 minutes and up to 3 hours.", [("stand", 900, 10800)]),
        ("Soak in warm water for 25 minutes.", [("soak", 1500, 1500)]),
        ("Sear 3 minutes per side.", [("sear, each side", 180, 180)]),
        ("Fry for 30 seconds, then rest five minutes.", [("fry", 30, 30), ("rest", 300, 300)]),
        ("Bake at 350 for 20 minutes, uncovered for the last 5 minutes.", [("bake", 1200, 1200)]),
        ("It keeps for 3 days. Chill overnight.", []),
    ],
)
def test_timers(kitchen, step, expected):
    (found,) = kitchen.method(Recipe("Dish", ("1 egg",), (step,))).steps
    assert [(timer.label, timer.seconds, timer.most) for timer in found.timers] == expected


WORDS = "the remaining half of 2 0 1/2 tbsp g butter salt dry ingredients first minutes to , . :"
TEXT = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(TEXT, min_size=1, max_size=4), st.lists(TEXT, min_size=1, max_size=4))
def test_no_line_is_lost_or_measured_out_twice(kitchen, lines, steps):
    method = kitchen.method(Recipe("Dish", tuple(lines), tuple(steps)))
    items = [item for step in method.steps for item in step.ingredients]
    for line in method.recipe.ingredients:
        whole = sum(item.line == line and item.use == "all" for item in items)
        assert whole <= method.recipe.ingredients.count(line)
        told = line in method.unnamed or any(item.line == line for item in items)
        assert told or kitchen.parse(line).heading
