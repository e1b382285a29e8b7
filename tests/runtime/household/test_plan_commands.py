from datetime import date, timedelta

import pytest

from recipebowl import RecipeBowl, default_path

PAD_THAI = "starter:shrimp-pad-thai"


def ids(plan):
    return [meal["id"] for meal in plan["meals"]]


def test_plan_makes_a_plan_once_and_then_shows_it(run):
    assert "Nothing is planned" in run("plan show")
    assert len(run("plan 2 --preview --json")["meals"]) == 2
    assert "Nothing is planned" in run("plan show")
    made = run("plan 3 --servings 2 --max-minutes 30 --use-first spinach --json")
    assert made["meals"][0]["date"] == date.today().isoformat()
    assert run("plan --json") == made
    assert "uses up the spinach" in run("plan")


def test_plan_edits(run):
    first, second, _ = ids(run("plan 3 --json"))
    assert ids(run("plan move today to tomorrow --json"))[:2] == [second, first]
    assert ids(run("plan another today --json"))[0] != second
    assert "pinned" in run("plan pin tomorrow shrimp pad thai")
    assert "Leftovers: Shrimp Pad Thai" in run("plan leftovers 2 days")
    run("plan shop")
    assert f"x 2  [{PAD_THAI}]" in run("shop")
    assert run("plan clear --json")["meals"] == []


def test_the_next_plan_keeps_the_last_ones_limits(run):
    run("plan 2 --max-minutes 30 --avoid peanuts")
    assert "add --reset" in run("plan 2")
    kept = run("plan 2 --avoid fish --json")
    assert (kept["max_minutes"], len(kept["restrictions"])) == (30, 2)
    fresh = run("plan 2 --reset --json")
    assert (fresh["max_minutes"], fresh["restrictions"]) == (None, [])


def test_a_new_nutrient_limit_joins_the_last_plans(run):
    run("plan 2 --max-sodium 600")
    run("plan 2 --max-kcal 700")
    assert len(RecipeBowl(cookbook=default_path()).week.limits["nutrients"]) == 2


def test_a_food_to_use_first_is_ticked_on_the_list(run):
    run("plan 2 --use-first spinach")
    run("plan shop")
    assert any("[x]" in line and "spinach" in line for line in run("shop").splitlines())


def test_show_knows_a_favourite(run):
    run(f"favourite {PAD_THAI}")
    assert "Favourite: yes" in run(f"show {PAD_THAI}")


def test_a_days_recipe_is_shown_at_its_size(run):
    run("plan 2 --servings 3")
    run("plan leftovers tomorrow")
    assert "(serves 6)" in run("plan show today")
    assert "Nothing is planned for" in run("plan show 5 days", 1)


def test_ticks_need_no_quotes(run):
    run("shop item 'green bell peppers' 'bin bags' milk")
    assert run("shop tick green bell peppers").count("[x]") == 1
    assert run("shop tick bin bags").count("[x]") == 2
    assert run("shop tick all").count("[x]") == 3


def test_a_pantry_edit_says_only_what_is_there(run):
    assert run("pantry add rice pasta 'half an onion'") == (
        "Pantry: onion, pasta, rice\n  onion: half\n"
    )
    assert "separate foods" not in run("pantry add butter milk")
    assert "separate foods" in run("pantry add peanut butter")
    assert "Staples" in run("pantry")


def test_cooking_offers_to_clear_what_was_going(run):
    run("pantry add shrimp spinach --use-by tomorrow")
    assert run(f"cooked {PAD_THAI}").endswith("rb pantry remove shrimp\n")


@pytest.mark.parametrize(
    ("command", "fix"),
    [
        ("plan week", "Give a number of days"),
        ("plan another", "rb plan another DAY"),
        ("plan another today --max-minutes 20", "plan again"),
        ("plan --max-minutes 2", "2 minutes stands in the way"),
        ("pantry add milk --use-by 3/4", "could be"),
        ("favourite --remove", "Name the recipe"),
    ],
)
def test_mistakes_name_the_fix(run, command, fix):
    assert fix in run(command, 1)


def test_pantry_dates(run):
    run("pantry add spinach --use-by tomorrow --amount '200 g'")
    shown = run("pantry add rice carrots")
    assert "spinach: 200 g, use by tomorrow\n" in shown
    assert "(a guess)" in shown
    assert run("pantry --json")["items"][0]["use_by"] == str(date.today() + timedelta(1))
    assert "uses what goes soon: spinach" in run("cook --missing 4 -k 5")


def test_a_food_may_follow_its_amount_without_quotes(run):
    items = run("pantry add leek 1 1/2 cups of rice 2 red onions 200g feta milk --json")["items"]
    assert {item["name"]: item["amount"] for item in items} == {
        "leek": "",
        "rice": "1 1/2 cups",
        "red onion": "2",
        "feta": "200g",
        "milk": "",
    }


def test_taste(run):
    assert PAD_THAI in run("favourite shrimp pad thai")
    assert "a favourite" in run("suggest shrimp 'rice noodles'")
    assert run(f"favourite {PAD_THAI} --remove --json") == []
    assert run("less mushrooms olives --json")["foods"] == ["mushroom", "olive"]
    run(f"note {PAD_THAI} Use the big pan")
    assert "not checked for allergens):\n  Use the big pan" in run(f"show {PAD_THAI}")
    assert run(f"cooked {PAD_THAI} --on yesterday --json")[0]["id"] == PAD_THAI
    assert run(f"cooked {PAD_THAI} --remove --json") == []
