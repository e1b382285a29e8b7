"""The calls and commands that measure_speed.py times. It imports nothing but the runtime.

Run as `speed_calls.py BUNDLE CALL [COOKBOOK]`, it prints the milliseconds of the first such call.
"""

import sys
import time
from functools import cache

from recipebowl import Recipe, RecipeBowl

RECIPE = Recipe(
    "Pork and pepper rice",
    ("300 g pork, sliced", "1 green pepper", "2 cups cooked rice", "1 tbsp butter", "2 eggs"),
    ("Fry the pork in the butter.", "Add the pepper, rice and eggs, and stir until hot."),
    id="mine:1",
)
FIRST_BOWL = ["rice", "eggs", "onion"]


@cache
def _first_id(rb):
    return rb.recommend(FIRST_BOWL).recipes[0].id


# Each call, as a function of a RecipeBowl and a bowl, and how many bowls to time it on.
SEARCHES = {
    "recommend": (lambda rb, b: rb.recommend(b), 1000),
    "recommend, avoid and diet": (lambda rb, b: rb.recommend(b, avoid="nuts", diet="vegan"), 500),
    "recommend, two tags": (lambda rb, b: rb.recommend(b, tags=["italian", "main dish"]), 500),
    "use_up": (lambda rb, b: rb.use_up(b), 100),
    "similar": (lambda rb, b: rb.similar(Recipe(ingredients=tuple(b))), 10),
    "cookable": (lambda rb, b: rb.cookable(foods=b), 20),
    "what_to_buy": (lambda rb, b: rb.what_to_buy(foods=b), 10),
    "with_pantry, then recommend": (lambda rb, b: rb.with_pantry(b).recommend(FIRST_BOWL), 100),
    "recipe": (lambda rb, b: rb.recipe(_first_id(rb)), 30),
}
BY_WORDS = {"search": (lambda rb, b: rb.search(b[:2]), 50)}
OTHERS = {
    "predict": (lambda rb, b: rb.predict(b), 1000),
    "explain": (lambda rb, b: rb.explain(b, "basil"), 200),
    "harmony": (lambda rb, b: rb.harmony(b), 200),
    "associations": (lambda rb, b: rb.associations(b[0]), 200),
    "substitutes": (lambda rb, b: rb.substitutes(b[0], b[1:]), 200),
    "read": (lambda rb, b: rb.read([f"3 {food}" for food in b]), 200),
    "resolve": (lambda rb, b: rb.resolve(f"1 cup {b[0]}, diced"), 200),
    "parse": (lambda rb, b: rb.parse(f"2 cups {b[0]}, chopped"), 200),
    "tag": (lambda rb, b: rb.tag(f"Fry the {', '.join(b)} in a hot pan."), 200),
    "check": (lambda rb, b: rb.check(b, diet="vegan"), 200),
    "lines": (lambda rb, b: rb.lines(RECIPE, b), 200),
    "scale": (lambda rb, b: rb.scale(RECIPE, 1 + len(b)), 50),
    "nutrition": (lambda rb, b: rb.nutrition(RECIPE), 50),
    "shopping_list": (lambda rb, b: rb.shopping_list([(RECIPE, len(b))]), 50),
    "adapt": (lambda rb, b: rb.adapt(RECIPE, replace={"pork": "beef"}, avoid="milk"), 50),
}
COMMANDS = [
    ["add", "recipe.jsonl"],
    ["suggest", *FIRST_BOWL],
    ["use-up", *FIRST_BOWL],
    ["cook"],
    ["buy"],
    ["search", "rice", "simmer"],
    ["similar", RECIPE.id],
    ["list"],
    ["show", RECIPE.id],
    ["harmony", *FIRST_BOWL],
    ["associations", "rice"],
    ["swap", "eggs"],
    ["check", "2 eggs", "--avoid", "milk"],
    ["parse", "2 eggs"],
    ["tag", "Fry the eggs."],
    ["adapt", RECIPE.id, "--replace", "pork=beef"],
    ["scale", RECIPE.id, "2"],
    ["nutrition", RECIPE.id],
    ["plan", "5"],
    ["shop", "add", RECIPE.id],
    ["pantry", "add", "rice"],
    ["profile"],
    ["alias"],
    ["starter"],
    ["unrecognised"],
    ["favourite", RECIPE.id],
    ["less", "rice"],
    ["note", RECIPE.id, "Good"],
    ["cooked", RECIPE.id],
    ["versions", RECIPE.id],
    ["export", "copy.jsonl"],
    ["remove", RECIPE.id],
    ["undo"],
]

if __name__ == "__main__":
    opened = RecipeBowl(sys.argv[1], cookbook=next(iter(sys.argv[3:]), None))
    call, _ = (SEARCHES | BY_WORDS | OTHERS)[sys.argv[2]]
    start = time.process_time()
    call(opened, FIRST_BOWL)
    print((time.process_time() - start) * 1000)
