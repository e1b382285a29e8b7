"""Scores substitutes on Recipe1MSubs (Fatemi et al. 2023), which is for measuring only.

    python tests/benchmarks/measure_substitutes.py DATA/substitutions/val.jsonl.xz

A case is a miss if either food cannot be mapped to the food table, or if both map to one food.
Foods used together, such as milk and lemon juice, count as their main food.
"""

import argparse
import json
import lzma
import random
from functools import cache

import numpy as np

from recipebowl import RecipeBowl
from recipebowl.foods.restrictions import Restriction
from recipebowl.pairing.substitutes import Substituter
from recipebowl.ranking.recommender import Recommender

DEPTH = 30


def read_cases(bundle, path, sample=None):
    """Each case's food, its stand-in and the recipe's foods, as ids; None where unmapped."""

    @cache
    def food(name):
        needs = bundle.reader.read(name.replace("_", " ")).needs
        return needs[0][0] if needs else None

    with lzma.open(path, "rt", encoding="utf-8") as file:
        cases = list(map(json.loads, file))
    for case in random.Random(0).sample(cases, sample) if sample else cases:
        source, target = case["subs"]
        others = {food(names[0]) for names in case["ingredients"] if source not in names}
        yield food(source), food(target), sorted(others - {None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", help="val.jsonl.xz or test.jsonl.xz")
    parser.add_argument("--model", help="a bundle; the shipped one by default")
    parser.add_argument("--sample", type=int, help="score only this many cases")
    args = parser.parse_args()
    bundle = RecipeBowl(args.model).bundle
    substituter, anything = Substituter(Recommender(bundle)), Restriction.of(bundle.reader)
    cases = list(read_cases(bundle, args.split, args.sample))
    ranks = np.full((2, len(cases)), np.inf)
    unmapped = same = variant = 0
    for at, (source, target, others) in enumerate(cases):
        if source is None or target is None:
            unmapped += 1
        elif source == target:
            same += 1
        else:
            variant += target in bundle.table.variants(source)
            for row, variants in zip(ranks, (True, False), strict=True):
                found = substituter.rank(source, others, anything, DEPTH, variants=variants)
                mains = [bundle.table.ids[item.foods[0]] for item in found]
                if target in mains:
                    row[at] = 1 + mains.index(target)
    print(f"{len(cases):,} cases: {unmapped:,} unmapped, {same:,} one food, {variant:,} variants")
    for label, row in zip(("with variants", "without variants"), ranks, strict=True):
        hits = ", ".join(f"Hit@{k} {100 * np.mean(row <= k):.1f}" for k in (1, 3, 10))
        print(f"{label}: MRR {100 * np.mean(1 / row):.1f}, {hits}")


if __name__ == "__main__":
    main()
