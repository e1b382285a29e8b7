"""Rewrite a seeded sample of recipes, print each rewrite to be read, and count the refusals.

python tests/benchmarks/measure_rewriting.py DATA/recipes --rewrites 100 --seed 1
"""

import argparse
import random
import re
import time
from collections import Counter
from difflib import SequenceMatcher
from itertools import cycle

from recipebowl import Recipe, RecipeBowl
from recipebowl.errors import AdaptError
from recipebowl.formats import read_recipes

PAIRS = (
    "pork>beef,chicken>turkey,beef>lamb,shrimp>chicken,salmon>cod,bacon>pancetta,onion>leek,"
    "garlic>shallot,carrot>parsnip,spinach>kale,potato>sweet potato,zucchini>eggplant,"
    "mushroom>zucchini,broccoli>green bean,celery>fennel,apple>pear,strawberry>peach,"
    "lemon>lime,raisin>date,walnut>almond,pecan>hazelnut,butter>olive oil,honey>maple syrup,"
    "buttermilk>milk,sour cream>yogurt,cheddar>gouda,parmesan>pecorino,basil>dried basil,"
    "cilantro>parsley,white wine>chicken stock,black bean>chickpea,egg>flaxseed"
)
REPLACEMENTS = dict(pair.split(">") for pair in PAIRS.split(","))
LEFT_OVERS = (
    "jujube,spinach,mushroom,carrot,zucchini,pea,bell pepper,green onion,parsley,bacon,ham,feta,"
    "walnut,raisin,blueberry,apple,chickpea,olive,potato,shrimp,cinnamon,lemon zest,ginger"
)
RESTRICTIONS = [{"diet": d} for d in ("vegetarian", "vegan", "dairy-free", "gluten-free")] + [
    {"avoid": [thing]} for thing in ("nuts", "eggs", "pork", "alcohol")
]


def request(rb, recipe, sort, chance):
    """A request of this sort that calls for a change to the recipe, if there is one."""
    if sort == "add":
        return {"add": [chance.choice(LEFT_OVERS.split(","))]}
    if sort == "diet":
        options = [r for r in RESTRICTIONS if rb.check(recipe, **r).verdict == "contains"]
    else:
        foods = [food for food in map(rb.resolve, recipe.ingredients) if food]
        names = {name for food in foods for name in (food.name, food.parent, *food.made_with[:1])}
        text = " ".join(food.name for food in foods if food.aisle == "meat").split()
        own = {food.name for food in foods} | (names & set(text))
        options = [{"replace": {old: new}} for old, new in REPLACEMENTS.items() if old in own]
    return chance.choice(options) if options else None


def marked(before, after):
    """The changed sentences, with [-old-] and {+new+} words."""
    old, new, parts = before.split(), after.split(), []
    for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        was, now = " ".join(old[i:j]), " ".join(new[k:m])
        parts.append(was if tag == "equal" else (was and f"[-{was}-]") + (now and f"{{+{now}+}}"))
    return re.sub(r"\s+", " ", " ".join(parts))


def show(recipe, result, whole):
    """Print the changes, and with `whole` the steps that stay too."""
    for change in result.changes:
        if change.part != "step" or not whole:
            print(f"  {change.part}: {marked(change.before, change.after)}")
    if whole:
        print(f"  steps: {marked(' '.join(recipe.steps), ' '.join(result.recipe.steps))}")
    for note in result.notes:
        print(f"  note: {note}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+")
    parser.add_argument("--rewrites", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--whole", action="store_true", help="print unchanged steps too")
    args = parser.parse_args()
    recipes = [r for r in read_recipes(args.data) if isinstance(r, Recipe) and r.steps]
    chance = random.Random(args.seed)
    chance.shuffle(recipes)
    rb, waiting = RecipeBowl(), iter(recipes)
    asked, refused, kept, seconds = Counter(), Counter(), 0, 0.0
    for number, sort in zip(range(1, args.rewrites + 1), cycle(("replace", "add", "diet"))):
        for recipe in waiting:
            if not (options := request(rb, recipe, sort, chance)):
                continue
            asked[sort] += 1
            started = time.process_time()
            try:
                result = rb.adapt(recipe, **options)
            except AdaptError as error:
                refused[sort] += 1
                print(f"refused {recipe.title}: {error}")
                continue
            finally:
                seconds += time.process_time() - started
            print(f"#{number} {recipe.title} {options}")
            show(recipe, result, args.whole)
            kept += sort == "diet" and rb.check(result.recipe, **options).verdict != "none found"
            break
    for sort, count in asked.items():
        print(f"{sort}: {refused[sort]} of {count} refused")
    print(f"{kept} fail the check; {1000 * seconds / asked.total():.0f} ms a request")


if __name__ == "__main__":
    main()
