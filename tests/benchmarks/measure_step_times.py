"""How near the time worked out from a recipe's steps comes to the one that its publisher states.

    python tests/benchmarks/measure_step_times.py FILE... [--fit]

--fit finds the allowance for preparation on every other recipe. The figures use the rest.
"""

import argparse
import time
from itertools import islice

import numpy as np

from recipebowl.text.step_times import minutes_from_steps, read_work
from recipebowl_trainer.report import show_table
from recipebowl_trainer.sources import recipes_in

MOST_RECIPES = 16_000


def fit_allowance(recipes):
    """Least absolute error, on the recipes that are quick enough for preparation to matter."""
    from sklearn.linear_model import QuantileRegressor

    read = [(each, read_work(each.steps, len(each.ingredients))) for each in recipes]
    quick = [(each, work) for each, work in read if work and work.stated <= 45]
    tasks = [work.tasks[1:] for _, work in quick]
    unsaid = [each.minutes - work.stated for each, work in quick]
    fitted = QuantileRegressor(alpha=0, solver="highs-ipm").fit(tasks, unsaid)
    return [round(float(weight), 2) for weight in (fitted.intercept_, *fitted.coef_)]


def figures(recipes):
    start = time.process_time()
    guessed = [minutes_from_steps(each.steps, len(each.ingredients)) for each in recipes]
    spent = time.process_time() - start
    guessed, stated = np.array(guessed, float), np.array([each.minutes for each in recipes])
    return {
        "Recipes": str(len(recipes)),
        "Given a time": np.mean(~np.isnan(guessed)),
        "Median error": np.nanmedian(abs(guessed - stated)),
        "Said to fit 30": str(np.sum(guessed <= 30)),
        "Of those, over 40": np.mean(stated[guessed <= 30] > 40),
        "Of true 30, found": np.mean(guessed[stated <= 30] <= 30),
        "Microseconds": f"{1e6 * spent / len(recipes):.0f}",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+")
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    rows = {}
    for file in args.files:
        timed = (each for each in recipes_in([file]) if each.minutes and each.steps)
        recipes = list(islice(timed, MOST_RECIPES))
        if args.fit:
            print(file, fit_allowance(recipes[::2]))
        else:
            rows[file.rpartition("/")[2]] = figures(recipes[1::2])
    if rows:
        show_table("File", rows)


if __name__ == "__main__":
    main()
