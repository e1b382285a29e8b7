"""What one more cook costs a server: python tests/benchmarks/measure_cooks.py RECIPES"""

import argparse
import gc
import statistics
import time
import tracemalloc
from itertools import islice

from recipebowl import Recipe, RecipeBowl
from recipebowl.formats import read_recipes

PANTRY = ["rice", "eggs", "onion", "garlic", "pasta", "tomatoes", "butter", "lemon"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", help="a file or folder; each cook gets recipes of their own")
    parser.add_argument("--cooks", type=int, default=30)
    parser.add_argument("--each", type=int, default=20, help="recipes for each cook")
    args = parser.parse_args()
    found = (item for item in read_recipes([args.recipes]) if isinstance(item, Recipe))
    first, *shares = (list(islice(found, args.each)) for _ in range(1 + 2 * args.cooks))
    rb = RecipeBowl()

    def make(recipes):
        return rb.for_cook(avoid="peanuts", diet="vegetarian", pantry=PANTRY, recipes=recipes)

    make(first).recommend("rice, eggs")  # loads what all cooks share
    times = []
    for recipes in shares[: args.cooks]:
        start = time.process_time()
        make(recipes)
        times.append(1000 * (time.process_time() - start))
    print(f"CPU time to make a cook: median {statistics.median(times):.1f} ms", end=", ")
    print(f"slowest {max(times):.1f} ms")

    tracemalloc.start()
    cooks = [make(recipes) for recipes in shares[args.cooks :]]
    report("when made", len(cooks))
    for cook in cooks:
        cook.recommend("rice, eggs"), cook.cookable()
    report("after recommend and cookable", len(cooks))


def report(when, cooks):
    gc.collect()
    print(f"Memory of a cook {when}: {tracemalloc.get_traced_memory()[0] / cooks / 1000:.0f} KB")


if __name__ == "__main__":
    main()
