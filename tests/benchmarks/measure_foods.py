"""Measure the food reader and the allergen check on a corpus.

python tests/benchmarks/measure_foods.py DATA/recipes                 figures
python tests/benchmarks/measure_foods.py DATA/recipes --lines 500     lines to judge
python tests/benchmarks/measure_foods.py DATA/recipes --cleared 100   cleared recipes to judge
python tests/benchmarks/measure_foods.py DATA/modern/* --half odd     "unknown" in each file
"""

import argparse
import gc
import random
import time
from collections import Counter
from pathlib import Path

from recipebowl.foods.check import evidence
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.rules import diet_named
from recipebowl.foods.table import FoodTable
from recipebowl.formats import read_recipes
from recipebowl.recipe import Recipe

JUDGED = ("peanuts", "tree nuts", "milk", "eggs", "gluten", "soy", "sesame", "seafood")
DIETS = ("vegetarian", "vegan")
OTHERS = ("wheat", "fish", "shellfish", "celery", "mustard", "lupin", "sulphites", "pescatarian")
RULES = ("crustaceans", "molluscs", "alcohol", "halal", "kosher", "jain", "pregnancy", "alpha-gal")


def restrict(reader, word):
    if diet_named(reader.table, word):
        return Restriction.of(reader, diet=word)
    return Restriction.of(reader, [word])


def summarise(reader, recipe):
    text = (recipe.title, recipe.ingredients, recipe.steps)
    return evidence(reader, *text, notes=recipe.notes, tags=recipe.tags)


def figures(reader, recipes):
    counts = Counter(line for recipe in recipes for line in recipe.ingredients)
    start = time.process_time()
    resolved = {line for line in counts if reader.read(line).needs}
    print(f"{len(counts) / (time.process_time() - start):,.0f} new lines a second")
    share = sum(counts[line] for line in resolved) / counts.total()
    print(f"{share:.2%} of {counts.total():,} lines resolve")
    print(f"{len(resolved) / len(counts):.2%} of {len(counts):,} distinct lines resolve")

    reader = FoodReader(reader.table)
    start = time.process_time()
    summaries = [summarise(reader, recipe) for recipe in recipes]
    print(f"{time.process_time() - start:.0f} s to summarise {len(recipes):,} recipes")
    for word in (*JUDGED, *DIETS, *OTHERS):
        restriction = restrict(reader, word)
        verdicts = Counter(summary.verdict(restriction) for summary in summaries)
        shares = (f"{verdict} {n / len(recipes):.1%}" for verdict, n in sorted(verdicts.items()))
        print(f"{word}: {', '.join(shares)}")


def unknown_shares(reader, paths, half):
    """The word lists were tuned on the even recipes of each file, counting from 0."""
    summaries = {}
    for path in paths:
        recipes = load([path])[half == "odd" :: 2]
        summaries[Path(path).name] = [summarise(reader, recipe) for recipe in recipes]
    summaries["all"] = [summary for each in summaries.values() for summary in each]
    print("unknown", *(f"{name} ({len(each)})" for name, each in summaries.items()), sep=" | ")
    for word in (*JUDGED, *DIETS, *OTHERS, *RULES):
        restriction = restrict(reader, word)
        counts = (Counter(s.verdict(restriction) for s in each) for each in summaries.values())
        print(word, *(f"{count['unknown'] / count.total():.1%}" for count in counts), sep=" | ")


def load(paths):
    return [item for item in read_recipes(paths) if isinstance(item, Recipe)]


def show_lines(reader, recipes, count, chance):
    lines = [line for recipe in recipes for line in recipe.ingredients]
    for line in chance.sample(lines, count):
        needs = (" or ".join(reader.table.names[f] for f in n) for n in reader.read(line).needs)
        print(f"{line} -> {', '.join(needs)}")


def show_cleared(reader, recipes, count, chance):
    waiting = iter(chance.sample(recipes, len(recipes)))
    for word in (*JUDGED, *DIETS):
        print(f"## {word}")
        restriction = restrict(reader, word)
        cleared = (r for r in waiting if summarise(reader, r).verdict(restriction) == "none found")
        for _, recipe in zip(range(count), cleared, strict=False):
            print(recipe.title, "; ".join(recipe.ingredients), " ".join(recipe.steps), sep=" | ")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="+", help="recipe files or folders")
    parser.add_argument("--lines", type=int, help="print this many lines with their foods")
    parser.add_argument("--cleared", type=int, help="print this many cleared recipes a restriction")
    parser.add_argument("--half", choices=("even", "odd"), help="print the unknown shares of it")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    reader, chance = FoodReader(FoodTable.builtin("en")), random.Random(args.seed)
    if args.half:
        unknown_shares(reader, args.data, args.half)
        return
    recipes = load(args.data)
    gc.freeze()  # keep the collector from walking the corpus during the timings
    if args.lines:
        show_lines(reader, recipes, args.lines, chance)
    elif args.cleared:
        show_cleared(reader, recipes, args.cleared, chance)
    else:
        figures(reader, recipes)


if __name__ == "__main__":
    main()
