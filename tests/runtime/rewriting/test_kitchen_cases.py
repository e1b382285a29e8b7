"""Rewrites that a cook must be able to trust."""

import pickle
import re
from dataclasses import replace

import pytest

from recipebowl import Recipe
from recipebowl.errors import AdaptError

DONE = "cooked through, 74°C (165°F)"


def recipe(title, lines, *steps):
    return Recipe(title, tuple(lines.split(" | ")), steps)


def method(result):
    return " ".join(result.recipe.steps)


def everything(result):
    new = result.recipe
    return " ".join((new.title, *new.ingredients, *new.steps, new.notes)).lower()


def fitted(rb, dish, **restriction):
    result = rb.adapt(dish, **restriction)
    assert rb.check(result.recipe, **restriction).verdict == "none found"
    return result


SALAD = recipe(
    "Tomato Salad", "2 tomatoes | 1 cucumber | 1 tbsp olive oil", "Toss it all together."
)
FRIED_RICE = recipe(
    "Egg Fried Rice",
    "2 tbsp vegetable oil | 2 eggs, beaten | 3 cups cooked rice | 1 cup peas | 2 tbsp soy sauce",
    "Heat the oil in a wok. Pour in the eggs and scramble until just set.",
    "Add the rice, peas and soy sauce, and stir-fry for 3 minutes. Serve.",
)
LENTIL_SAUCE = recipe(
    "Spaghetti with Lentils",
    "1 cup brown lentils | 1 onion | 400 g canned tomatoes | 2 cups water | 300 g spaghetti",
    "Fry the onion. Add the lentils, tomatoes and water, and simmer for 35 minutes.",
    "Boil the spaghetti, drain it, and serve with the sauce.",
)


# Safety


def test_soaked_beans_that_are_never_boiled_are_refused(rb):
    falafel = recipe(
        "Falafel",
        "250 g dried chickpeas | 1 onion | 1 tsp cumin | oil, for frying",
        "Soak the chickpeas overnight and drain.",
        "Grind them with the onion and cumin. Shape into balls and fry for 4 minutes.",
    )
    with pytest.raises(AdaptError, match="boiled hard"):
        rb.adapt(falafel, replace={"chickpeas": "kidney beans"})


def test_dried_beans_are_boiled_hard(rb):
    first = rb.adapt(SALAD, add="200 g dried kidney beans").recipe.steps[0]
    assert re.search("Soak.*hard.*10 minutes.*tender", first)
    pot = recipe(
        "Slow Beans",
        "1 lb dried pinto beans | 1 onion | 6 cups water",
        "Put the beans, onion and water in a slow cooker. Cook on low for 8 hours.",
    )
    assert "hard" in rb.adapt(pot, replace={"pinto beans": "kidney beans"}).recipe.steps[0]


def test_beans_that_the_steps_take_as_cooked_are_called_so(rb):
    assert (
        "200 g cooked kidney beans" in rb.adapt(SALAD, add="200 g kidney beans").recipe.ingredients
    )


@pytest.mark.parametrize("bird", ["chicken", "turkey"])
@pytest.mark.parametrize("meat", ["1 lb ground beef", "2 sirloin steaks"])
@pytest.mark.parametrize(
    "step",
    [
        "Fry the beef until still pink in the center, about 3 minutes per side.",
        "Grill the beef to desired doneness.",
        "Fry the beef until it reaches 71°C (160°F), then rest it.",
        "Grill the beef, turning once, 4 minutes for medium-rare.",
        "Fry the beef for 6 minutes. An instant-read thermometer should read 130 degrees F.",
        "Sear the beef for 2 minutes a side (it should be rosy in the middle).",
        "Brown the beef.",
    ],
)
def test_poultry_is_cooked_through(rb, bird, meat, step):
    result = rb.adapt(recipe("Supper", f"{meat} | salt", step), replace={"beef": bird})
    assert DONE in result.recipe.steps[0]
    assert not re.search("pink|rare|rosy|doneness|71|160|130", method(result))


def test_a_note_that_asks_for_it_rare_goes(rb):
    dish = recipe("Steak", "2 sirloin steaks", "Grill the steaks.")
    result = rb.adapt(replace(dish, notes="Best medium-rare. Keeps well."), {}, {"beef": "chicken"})
    assert result.recipe.notes.startswith("Keeps well.")


@pytest.mark.parametrize(
    "steps",
    [
        ("Simmer the stock and noodles.", "Top with the raw beef, and ladle the hot stock over."),
        ("Boil the stock.", "Put the noodles and beef in bowls. The hot stock will cook the beef."),
        ("Simmer the stock and noodles.", "Take off the heat. Stir in the beef and serve."),
    ],
)
def test_slices_in_hot_broth_are_refused(rb, steps):
    pho = recipe("Pho", "300 g sirloin steak, thinly sliced | 2 l stock | 200 g noodles", *steps)
    with pytest.raises(AdaptError, match="needs cooking"):
        rb.adapt(pho, replace={"beef": "chicken"})


def test_heat_that_does_not_reach_the_meat_does_not_count(rb):
    steps = "Chop the beef and mix with the shallot.", "Grill the bread, and serve."
    tartare = recipe("Starter", "300 g beef tenderloin | 1 shallot | 4 slices bread", *steps)
    with pytest.raises(AdaptError, match="no step cooks it"):
        rb.adapt(tartare, replace={"beef": "chicken"})


def test_pork_is_not_left_rare_and_the_authors_steak_is(rb):
    steak = recipe(
        "Steak", "2 sirloin steaks | 1 onion", "Fry the onion and steaks until medium-rare."
    )
    assert "63°C (145°F)" in method(rb.adapt(steak, replace={"beef": "pork"}))
    assert "medium-rare" in method(rb.adapt(steak, replace={"onion": "leek"}))
    assert "medium-rare" in method(rb.adapt(steak, replace={"beef": "lamb"}))


def test_a_leftover_is_heated_through_in_a_hot_dish(rb):
    assert "heated through" in method(rb.adapt(FRIED_RICE, add="cooked chicken"))
    assert "heated through" in method(rb.adapt(LENTIL_SAUCE, add="cooked rice"))
    assert "heated" not in method(rb.adapt(SALAD, add="cooked chicken"))


def test_tofu_is_not_treated_as_meat(rb):
    biryani = recipe(
        "Chicken Biryani",
        "600 g boneless chicken thighs, halved | 1/2 cup yogurt | 2 cups basmati rice | 2 onions",
        "Coat the chicken in the yogurt. Fry the onions, then add the chicken, skin side down.",
        "Cook until the juices run clear and it reaches 74°C (165°F), about 10 minutes.",
        "Debone the chicken. Cover with the rice and steam for 20 minutes.",
    )
    result = fitted(rb, biryani, diet="vegan")
    assert result.recipe.title == "Tofu Biryani"
    assert not re.search("halved|74|165|juices|skin|bone|chicken", everything(result))


# Steps


def test_greens_are_stirred_into_the_sauce(rb):
    steps = rb.adapt(LENTIL_SAUCE, add="spinach").recipe.steps
    assert "35 minutes. Stir in the spinach" in steps[0] and steps[1:] == LENTIL_SAUCE.steps[1:]


def test_a_change_of_cooking_time_is_told(rb):
    result = rb.adapt(LENTIL_SAUCE, replace={"brown lentils": "red lentils"})
    assert "shorter, about 15 minutes" in result.notes[0] and "shorter" in result.recipe.notes


def test_scrambled_eggs_give_way_to_tofu(rb):
    result = fitted(rb, FRIED_RICE, diet="vegan")
    assert result.recipe.title == "Tofu Fried Rice"
    assert "Add the tofu and fry until lightly browned." in method(result)
    assert not re.search("egg|beaten", everything(result))


def test_a_sliced_joint_is_like_any_meat(rb):
    stew = recipe(
        "Kimchi Stew",
        "200 g pork belly, sliced | 2 cups kimchi | 2 cups water | 200 g tofu",
        "Fry the pork belly in a pot until the fat renders. Add the kimchi and water.",
        "Simmer for 20 minutes, then add the tofu.",
    )
    result = rb.adapt(stew, replace={"pork belly": "mushrooms"})
    assert result.recipe.ingredients[0] == "200 g mushrooms, sliced"
    assert "oil" in method(result) and not re.search(r"pork|\bfat", everything(result))


def test_a_roast_is_the_dish_itself(rb):
    roast = recipe("Roast Lamb", "1 leg of lamb | salt", "Roast the lamb for 2 hours.")
    with pytest.raises(AdaptError) as caught:
        rb.adapt(roast, diet="vegetarian")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert copy.food == "leg of lamb" and copy.reason in str(copy) == str(caught.value)


def test_a_stand_in_for_cold_meat_is_fried_first(rb):
    salad = recipe("Salad", "1 lettuce | 200 g cooked shrimp", "Toss the lettuce and shrimp.")
    assert fitted(rb, salad, diet="vegetarian").recipe.steps[0].startswith("Fry the")


def test_a_cocktail_is_its_spirit(rb):
    drink = recipe("Gimlet", "60 ml gin | 20 ml lime juice", "Shake the gin and lime juice.")
    with pytest.raises(AdaptError):
        rb.adapt(drink, avoid="alcohol")


def test_a_name_with_two_meanings_is_read_by_its_dish(rb):
    curry = recipe("Bhindi", "250 g lady fingers | 1 onion", "Fry the lady fingers and onion.")
    assert fitted(rb, curry, avoid="eggs").recipe.steps == ("Fry the okra and onion.",)


def test_a_burger_keeps_its_shape(rb):
    burger = recipe("Burgers", "1 lb ground beef | salt", "Shape the beef into patties, and fry.")
    assert fitted(rb, burger, diet="vegetarian").recipe.ingredients[0].endswith("based ground beef")


@pytest.mark.parametrize(
    ("sum_", "same"), [("1 lb 8 oz", "24 oz"), ("1 cup plus 8 tbsp", "1 1/2 cups")]
)
def test_an_amount_in_parts_is_added_up(rb, sum_, same):
    dishes = (recipe("", f"{amount} butter | 1 onion") for amount in (sum_, same))
    first, second = (rb.adapt(d, replace={"butter": "olive oil"}).recipe for d in dishes)
    assert first == second and not first.ingredients[0].startswith(same)


# Titles


@pytest.mark.parametrize(
    ("title", "lines", "step", "restriction", "new_title"),
    [
        (
            "Chicken Satay",
            "500 g chicken breast | 3 tbsp peanut butter | 1 tbsp lime juice",
            "Grill the chicken. Stir the peanut butter and lime juice into a satay sauce.",
            {"diet": "nut-free"},
            "Nut-Free Chicken Satay",
        ),
        (
            "Hummus",
            "400 g canned chickpeas | 3 tbsp tahini | 1 lemon",
            "Blend the chickpeas, tahini and lemon, and spoon the hummus into a bowl.",
            {"avoid": "sesame"},
            "Sesame-Free Hummus|Chickpea Dip",
        ),
        (
            "Chili con Carne",
            "500 g ground beef | 400 g canned kidney beans | 400 g canned tomatoes",
            "Brown the beef, add the beans and tomatoes, and simmer the chili.",
            {"diet": "vegan"},
            "Vegan Chili",
        ),
        (
            "Spaghetti Bolognese",
            "500 g ground beef | 400 g canned tomatoes | 300 g spaghetti",
            "Brown the beef, add the tomatoes and simmer. Boil the spaghetti.",
            {"diet": "vegan"},
            "Vegan Spaghetti Bolognese",
        ),
        (
            "Carrot Cake",
            "200 g flour | 150 g sugar | 2 eggs | 2 carrots | 100 g butter | 2 tsp baking powder",
            "Mix the flour, sugar, eggs, carrots, butter and baking powder, and bake the cake.",
            {"diet": "vegan"},
            "Vegan Carrot Cake",
        ),
    ],
)
def test_a_dish_named_for_what_is_avoided_is_retitled(
    rb, title, lines, step, restriction, new_title
):
    result = fitted(rb, recipe(title, lines, step), **restriction)
    assert result.recipe.title in new_title.split("|")


def test_a_title_claims_no_more_than_is_true(rb):
    pesto = recipe("Pesto", "2 cups basil | 1/4 cup pine nuts | 2 tbsp peanuts", "Blend it all.")
    assert "nut-free" not in fitted(rb, pesto, avoid="tree nuts").recipe.title.lower()


def test_a_title_keeps_its_dish_when_the_meat_changes(rb):
    schnitzel = recipe("Pork Schnitzel", "4 pork cutlets | 1 cup breadcrumbs", "Fry the pork.")
    assert rb.adapt(schnitzel, replace={"pork": "chicken"}).recipe.title == "Chicken Schnitzel"
    tacos = recipe("Ground Beef Tacos", "1 lb ground beef | 8 tortillas", "Brown the ground beef.")
    assert rb.adapt(tacos, replace={"beef": "turkey"}).recipe.title == "Ground Turkey Tacos"


# What else a recipe says


def test_a_seed_comes_before_another_allergen(rb):
    slaw = recipe("Slaw", "1 cabbage | 1/2 cup peanuts", "Toss the cabbage and peanuts.")
    result = fitted(rb, slaw, avoid="peanuts")
    assert "seeds" in result.recipe.ingredients[1] and result.restrictions == ("peanuts",)
    assert "peanut" not in everything(result)
    assert "tree nuts" in rb.adapt(slaw, replace={"peanuts": "cashews"}).notes[0]


def test_milk_goes_only_where_it_would_meet_meat(rb):
    lines, step = "100 g cheddar | 1 cup milk | 1 onion", "Fry the onion. Add the milk and cheddar."
    assert not rb.adapt(recipe("Sauce", lines, step), diet="kosher").changes
    new = fitted(rb, recipe("Sauce", f"500 g beef | {lines}", step), diet="kosher").recipe
    assert new.ingredients[0] == "500 g beef"
    assert rb.check(new, avoid="milk").verdict == "none found"


def test_two_diets_can_label_one_food(rb):
    lunch = recipe("Lunch", "2 brioche rolls | 1 tomato", "Fill the brioche with the tomato.")
    line = fitted(rb, lunch, diet="vegan, gluten-free").recipe.ingredients[0]
    assert "vegan" in line and "gluten-free" in line


def test_notes_headings_and_suggestions_lose_the_food(rb):
    dish = recipe(
        "Noodles",
        "200 g noodles | Peanut sauce: | 3 tbsp peanut butter | 1 tbsp lime juice",
        "Boil the noodles. Stir in the peanut butter and lime juice. Serve with cashews.",
    )
    result = fitted(rb, replace(dish, notes="Keeps for a day. Add more peanuts."), avoid="nuts")
    assert not re.search("peanut|cashew", everything(result))
    assert result.recipe.notes.startswith("Keeps for a day.")
    assert "Add more peanuts" in " ".join(result.notes) and "cashew" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("Top with the caviar and chives.", "Top with the chives."),
        ("Top with chives, caviar and dill.", "Top with chives and dill."),
        ("Top with chives, dill, and a little caviar.", "Top with chives and dill."),
        ("Add the chives, then garnish with caviar and serve.", "Add the chives and serve."),
    ],
)
def test_a_garnish_with_no_swap_is_left_out(rb, step, left):
    dish = recipe("Potatoes", "4 potatoes | chives | dill | caviar, to garnish", "Boil them.", step)
    result = fitted(rb, dish, avoid="fish, seaweed")
    assert result.recipe.steps[1] == left and result.notes == ("Left out: caviar.",)


@pytest.mark.parametrize("line", ["2 cups Zorbo rice", "2 cups rice (zorbo sort is best)"])
def test_a_harmless_unread_word_is_dropped(rb, line):
    result = fitted(rb, recipe("Rice", f"{line} | 1 tbsp butter", "Boil it."), diet="dairy-free")
    assert result.recipe.ingredients[0] == "2 cups rice" and "orbo" in result.notes[0]


def test_an_unread_word_that_may_be_a_food_is_not(rb):
    dish = recipe("Rice", "2 cups rice, with zorbo", "Boil the rice, and stir in the zorbo.")
    with pytest.raises(AdaptError, match="not understood"):
        rb.adapt(dish, avoid="nuts")
