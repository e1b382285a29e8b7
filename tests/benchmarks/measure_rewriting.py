"""Rewrite a seeded sample of real recipes, and print what is to be read and counted.

python tests/benchmarks/measure_rewriting.py refusals RECIPES... --count 300   # for each diet
python tests/benchmarks/measure_rewriting.py poultry RECIPES... --count 400    # beef to poultry
python tests/benchmarks/measure_rewriting.py read RECIPES... --count 100       # a mixed sample
"""

import argparse
import random
import re
import time
from collections import Counter
from difflib import SequenceMatcher
from itertools import cycle, islice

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
READY = r"(cooked|smoked|canned).*|(chicken|turkey) (stock|broth|bouillon|fat|gravy|ramen)"
DIETS = ("vegetarian", "dairy-free", "nut-free")


def request(rb, recipe, sort, chance):
    """A request of this sort that calls for a change to the recipe, if there is one."""
    if sort == "add":
        return {"add": [chance.choice(LEFT_OVERS.split(","))]}
    if sort == "diet":
        options = [r for r in RESTRICTIONS if rb.check(recipe, **r).verdict == "contains"]
    elif sort in DIETS:
        options = [{"diet": sort}] if rb.check(recipe, diet=sort).verdict == "contains" else []
    else:
        foods = [food for food in map(rb.resolve, recipe.ingredients) if food]
        names = {name for food in foods for name in (food.name, food.parent, *food.made_with[:1])}
        text = " ".join(food.name for food in foods if food.aisle == "meat").split()
        own = {food.name for food in foods} | (names & set(text))
        options = [{"replace": {old: new}} for old, new in REPLACEMENTS.items() if old in own]
    return chance.choice(options) if options else None


def marked(before, after):
    """The text, with [-old-] and {+new+} words."""
    old, new, parts = before.split(), after.split(), []
    for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        was, now = " ".join(old[i:j]), " ".join(new[k:m])
        parts.append(was if tag == "equal" else (was and f"[-{was}-]") + (now and f"{{+{now}+}}"))
    return " ".join(parts)


def show(number, recipe, options, result):
    """Print the changed title and lines, all the steps, and the notes."""
    print(f"#{number} {marked(recipe.title, result.recipe.title)} {options}")
    for change in result.changes:
        if change.part == "line":
            print(f"  - {marked(change.before, change.after)}")
    print(f"  {marked(' '.join(recipe.steps), ' '.join(result.recipe.steps))}")
    for note in result.notes:
        print(f"  note: {note}")


def read(rb, recipes, args, chance):
    """Print rewrites of each sort in turn, for a reader to judge."""
    waiting, asked, refused, kept = iter(recipes), Counter(), Counter(), 0
    for number, sort in zip(range(1, args.count + 1), cycle(args.sorts)):
        for recipe in waiting:
            if not (options := request(rb, recipe, sort, chance)):
                continue
            asked[sort] += 1
            try:
                result = rb.adapt(recipe, **options)
            except AdaptError:
                refused[sort] += 1
                continue
            show(number, recipe, options, result)
            if sort not in ("add", "replace"):
                kept += rb.check(result.recipe, **options).verdict != "none found"
            break
    for sort, count in asked.items():
        print(f"{sort}: {refused[sort]} of {count} refused")
    print(f"{kept} fail the check")


def refusals(rb, recipes, args, _):
    """Count the refusals among recipes that contain what a diet rules out."""
    total, seconds = Counter(), 0.0
    for diet in DIETS:
        holding = (r for r in recipes if rb.check(r, diet=diet).verdict == "contains")
        counts = Counter()
        for recipe in islice(holding, args.count):
            started = time.process_time()
            try:
                result = rb.adapt(recipe, diet=diet)
                counts["fail the check"] += (
                    rb.check(result.recipe, diet=diet).verdict != "none found"
                )
            except AdaptError as error:
                counts["refused"] += 1
                if args.show:
                    print(f"{diet} | {recipe.title[:45]} | {str(error)[24:330]}")
            seconds += time.process_time() - started
            counts["asked"] += 1
        print(diet, dict(counts))
        total += counts
    share, each = total["refused"] / total["asked"], 1000 * seconds / total["asked"]
    print(f"{total['refused']} of {total['asked']} refused ({share:.1%}); {each:.0f} ms a request")


def unsafe(recipe):
    """What is wrong with a poultry recipe's steps. It shares no code or word list with the gate."""
    text = " ".join(recipe.steps).lower()
    faults = [] if re.search(r"74 ?°c|1(6[5-9]|[78]\d) ?(°|degrees) ?f", text) else ["no 74°C"]
    for sentence in re.split(r"(?<=[.!?;]) ", text):
        if re.search(
            r"\brare\b|doneness|medium.well|your liking|for medium\b(?!.(high|low|heat))", sentence
        ):
            faults.append(sentence)
        if re.search(r"\bpink", sentence) and not re.search(
            r"\b(no|not|loses?|lost|gone)\b", sentence
        ):
            faults.append(sentence)
        degrees = re.findall(
            r"\b(1[0-6]\d) ?(?:°|º|degrees|f\b)|\b([4-7]\d) ?(?:°|º|degrees) ?c", sentence
        )
        low = any(int(f) < 165 if f else int(c) < 74 for f, c in degrees)
        if low and not re.search(
            r"yeast|warm water|oven (at|to)|[2-5]\d\d ?(°|º|degrees) ?f", sentence
        ):
            faults.append(sentence)
        if re.search(r"raw (chicken|turkey|meat)|(broth|soup) will cook", sentence):
            faults.append(sentence)
    return faults


def poultry(rb, recipes, args, chance):
    """Turn raw beef into chicken or turkey, and look for unsafe steps."""
    counts = Counter()
    beef = re.compile(r"\b(beef|steaks?|sirloin|chuck)\b", re.IGNORECASE)
    other = re.compile(r"broth|stock|bouillon|consomm|sauce|season|cooked|corned|soup|gravy|tuna")
    for recipe in recipes:
        lines = [line for line in recipe.ingredients if beef.search(line)]
        if not lines or any(other.search(line.lower()) for line in lines[:1]):
            continue
        options = {"replace": {"beef": chance.choice(("chicken", "turkey"))}}
        try:
            result = rb.adapt(recipe, **options)
        except AdaptError as error:
            counts["refused"] += 1
            if args.show:
                print(f"refused | {recipe.title[:40]} | {str(error)[:200]}")
            continue
        lines = " ".join(change.after for change in result.changes if change.part == "line")
        if not re.search("chicken|turkey", re.sub(READY, "", lines.lower())):
            continue
        counts["rewritten"] += 1
        faults = unsafe(result.recipe)
        counts["flagged"] += bool(faults)
        if faults or counts["rewritten"] <= args.show:
            show(counts["rewritten"], recipe, options, result)
            print("".join(f"  FLAGGED: {fault}\n" for fault in faults), end="")
        if counts["rewritten"] == args.count:
            break
    print(dict(counts))


def main():
    sweeps = {sweep.__name__: sweep for sweep in (read, refusals, poultry)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sweep", choices=sweeps)
    parser.add_argument("data", nargs="+")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sorts", nargs="+", default=["replace", "add", "diet"], help="to read")
    parser.add_argument("--show", type=int, default=0, help="print refusals, and so many rewrites")
    args = parser.parse_args()
    recipes = [r for r in read_recipes(args.data) if isinstance(r, Recipe) and r.steps]
    chance = random.Random(args.seed)
    chance.shuffle(recipes)
    sweeps[args.sweep](RecipeBowl(), recipes, args, chance)


if __name__ == "__main__":
    main()
