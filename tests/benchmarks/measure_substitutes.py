"""Scores substitutes on Recipe1MSubs (Fatemi et al. 2023), which is for measuring only.

    python tests/benchmarks/measure_substitutes.py DATA/substitutions/val.jsonl.xz

A case is a miss if either food cannot be mapped to the food table, or if both map to one food.
Foods used together, such as milk and lemon juice, count as their main food.

The benchmark has more names than the table has foods. The strict figure therefore lets each food
stand for just one of the benchmark's ingredients, as the published figures do.
"""

import argparse
import json
import lzma
import random
from functools import cache, partial
from pathlib import Path

import numpy as np

from recipebowl import RecipeBowl
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.pairing.substitutes import Substituter

DEPTH = 30


def food_named(reader, name):
    needs = reader.read(name.replace("_", " ")).needs
    return needs[0][0] if needs else None


def one_ingredient_each(table, food_of, vocabulary):
    """For each food, the benchmark's ingredient that has its name, or else the shortest name."""
    key = partial(phrase_key, table.language)
    best = {}
    for name, ingredient in vocabulary.items():
        if (food := food_of(name)) is not None:
            rank = (key(name.replace("_", " ")) != key(table.names[food]), len(name), ingredient)
            best[food] = min(best.get(food, rank), rank)
    return {food: rank[-1] for food, rank in best.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path, help="val.jsonl.xz or test.jsonl.xz")
    parser.add_argument("--model", help="a bundle; the shipped one by default")
    parser.add_argument("--sample", type=int, help="score only this many cases")
    args = parser.parse_args()
    bundle = RecipeBowl(args.model).bundle
    reader = FoodReader(bundle.table)
    table, food_of = bundle.table, cache(partial(food_named, reader))
    substituter, anything = Substituter(bundle, reader), Restriction.of(reader)
    with lzma.open(args.split) as file, lzma.open(args.split.with_name("vocab.json.xz")) as names:
        cases, vocabulary = list(map(json.loads, file)), json.load(names)["word2idx"]
    cases = random.Random(0).sample(cases, args.sample) if args.sample else cases
    stands_for = one_ingredient_each(table, food_of, vocabulary)
    ranks = np.full((2, len(cases)), np.inf)
    unmapped = same = variant = 0
    for at, case in enumerate(cases):
        old, new = case["subs"]
        source, target = food_of(old), food_of(new)
        if source is None or target is None:
            unmapped += 1
        elif source == target:
            same += 1
        else:
            variant += target in table.variants(source)
            others = {food_of(names[0]) for names in case["ingredients"] if old not in names}
            context = sorted(others - {None})
            found = substituter.rank(source, context, anything, DEPTH)
            mains = [table.ids[item.foods[0]] for item in found]
            if target in mains:
                ranks[0, at] = 1 + mains.index(target)
            if new in vocabulary and stands_for[target] == vocabulary[new]:
                ranks[1, at] = ranks[0, at]
    print(f"{len(cases):,} cases: {unmapped:,} unmapped, {same:,} one food, {variant:,} variants")
    for label, row in zip(("as listed", "strict"), ranks, strict=True):
        hits = ", ".join(f"Hit@{k} {100 * np.mean(row <= k):.1f}" for k in (1, 3, 10))
        print(f"{label}: MRR {100 * np.mean(1 / row):.1f}, {hits}")


if __name__ == "__main__":
    main()
