"""How near the estimate for a serving comes to the publisher's figures.

    python tests/benchmarks/measure_nutrition.py DATA

It uses every held-out Allrecipes recipe, and every recipe of modern/sites with calories and
servings. Neither was fitted on, and none is left out for being hard.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from recipebowl import RecipeBowl
from recipebowl_trainer.report import show_table
from recipebowl_trainer.sources import recipes_in
from recipebowl_trainer.weights.published import COMPARED, Published, is_held_out, read_published


def measure(rb, name, published):
    rb.nutrition(published[0].recipe)
    start = time.process_time()
    found = [rb.nutrition(each.recipe) for each in published]
    spent = (time.process_time() - start) / len(published)
    rows = {}
    for at, nutrient in enumerate(list(COMPARED)[: len(published[0].serving)]):
        stated = np.array([each.serving[at] for each in published])
        ours = np.array([getattr(facts.per_serving, nutrient) for facts in found])
        errors = abs(ours - stated)
        shares = errors[stated > 0] / stated[stated > 0]
        rows[nutrient] = {
            "Median error": f"{np.median(shares):.1%}",
            "Mean error": f"{np.nanmean(errors):.1f}",
            "Within 10%": f"{np.mean(shares <= 0.1):.0%}",
            "Within 25%": f"{np.mean(shares <= 0.25):.0%}",
        }
    bounds = np.mean([facts.lower_bound for facts in found])
    title = f"{name}: {len(found):,} recipes, {spent * 1000:.1f} ms each, {bounds:.1%} lower bounds"
    show_table(title, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, metavar="DATA")
    data, rb = parser.parse_args().data, RecipeBowl()
    measure(
        rb, "Allrecipes", [each for each in read_published(data) if is_held_out(each.recipe.id)]
    )
    sites = recipes_in([str(data / "modern" / "sites.jsonl.xz")])
    stated = [
        Published(each, (each.calories,)) for each in sites if each.calories and each.servings
    ]
    measure(rb, "Today's sites", stated)


if __name__ == "__main__":
    main()
