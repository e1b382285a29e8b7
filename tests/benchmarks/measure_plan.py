"""Measures `rb.plan` on varied households, against two simple ways to plan and an exact solver.

    python tests/benchmarks/measure_plan.py [--model BUNDLE] [--households 50] [--solver SECONDS]

The solver is HiGHS, through scipy. It gets the table that the plan's own search gets, and both are
scored by the same aim. Where it runs out of time its best answer counts, and that is reported.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from datetime import date
from itertools import pairwise

import numpy as np

from recipebowl import PlanError, RecipeBowl
from recipebowl.household.plan.request import Request
from recipebowl.household.plan.situation import foods_of
from recipebowl.ranking.cookable import lacking
from recipebowl.ranking.dinners import get_dinners
from recipebowl.ranking.plan_search import Problem, cheapest

DAYS, RANDOM_WEEKS = 5, 20
TODAY = date(2027, 1, 4)
AVOID = [(), (), (), "nuts", "gluten", "dairy", "shellfish", "eggs", "pork"]
DIETS = [None, None, None, None, "vegetarian", "vegan", "pescatarian", "halal"]
MINUTES = [None, None, 30, 45, 60]
PANTRIES = [3, 10, 20, 30, 50]
FRESH = [
    *("spinach", "broccoli", "mushroom", "zucchini", "bell pepper", "kale", "eggplant", "leek"),
    *("chicken thigh", "ground beef", "salmon", "tofu", "heavy cream", "yogurt", "cilantro"),
]


def household(rb, seed):
    """A cook and a request. The pantry is drawn by how often main dishes use each food."""
    rng = random.Random(seed)
    cook = rb.for_cook(avoid=rng.choice(AVOID), diet=rng.choice(DIETS))
    request = {"servings": rng.choice([1, 2, 4, 6]), "max_minutes": rng.choice(MINUTES)}
    situation = cook._cook.planner.situation(Request(**request))
    offered = situation.dinners(DAYS, set())
    suitable = [(shelf, int(row)) for shelf, rows in offered for row in np.flatnonzero(rows)]
    table = rb.bundle.table
    used = Counter(
        table.names[need[0]]
        for shelf, row in rng.choices(suitable, k=500)
        for need in shelf.index.needs_of(row)
        if not table.staples[need[0]] and table.rows[need[0]].aisle not in ("meat", "seafood")
    )
    drawn = sorted(used, key=lambda name: -(rng.random() ** (1 / used[name] ** 1.5)))
    cook.household.add(pantry=drawn[: rng.choice(PANTRIES)])
    allowed = [food for food in FRESH if cook.check(food).verdict == "none found"]
    for food in rng.sample(allowed, rng.randint(0, 3)):
        cook.pantry.add(food, use_by=f"{rng.randint(1, 4)} days")
    for shelf, row in rng.sample(suitable, rng.choice([0, 0, 3])):
        cook.taste.favourite(shelf.index.card(row)[0])
    return cook, request, suitable


def judged(cook, situation, dinners):
    """Foods to buy, the share of dated foods used, different proteins, and foods a dinner."""
    foods = [foods_of(situation, shelf.recipe(row)) for shelf, row in dinners]
    used = {food for each in foods for food in each.used}
    saved = [not due.forms.isdisjoint(used) for due in situation.due(TODAY)]
    sorts = get_dinners(cook.bundle)
    return (
        len({food for each in foods for food in (*each.bought, *each.unknown)}),
        statistics.mean(saved) if saved else np.nan,
        len({shelf.worked_out(sorts).protein[row] for shelf, row in dinners}),
        statistics.mean(int(shelf.index.sizes[row]) for shelf, row in dinners),
    )


def fewest_missing(situation):
    found = []
    for shelf, offered in situation.dinners(DAYS, set()):
        rows = np.flatnonzero(offered)
        places = lacking(shelf.index, situation.at_hand.costs, rows)[1]
        missing = np.bincount(places, minlength=len(rows)) + shelf.index.unmatched[rows]
        found += [(missing[at], shelf, int(rows[at])) for at in np.argsort(missing)[:DAYS]]
    return [(shelf, row) for _, shelf, row in sorted(found, key=lambda each: each[0])[:DAYS]]


def solved(problem, count, seconds):
    """HiGHS's rows, and whether it proved them best."""
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array

    costs, whole = problem.own.tolist(), [1] * len(problem.own)
    rules = [(dict.fromkeys(range(len(costs)), 1), count, count)]
    for column in range(1, len(problem.steps)):
        users = np.flatnonzero((problem.columns == column).any(axis=1)).tolist()
        steps = problem.steps[column, : len(users)].tolist()
        if len(users) == 1:
            costs[users[0]] += steps[0]
        if len(users) <= 1 or not any(steps):
            continue
        # uses[k] is 1 if the column is used more than k times.
        uses = list(range(len(costs), len(costs) + len(steps)))
        rising = steps == sorted(steps)  # then the cheapest uses are the first, with no more rules
        costs += steps
        whole += [not rising] * len(steps)
        rules.append((dict.fromkeys(users, 1) | dict.fromkeys(uses, -1), 0, 0))
        if not rising:
            rules += [({later: 1, use: -1}, -1, 0) for use, later in pairwise(uses)]
            rules += [({user: 1, uses[0]: -1}, -1, 0) for user in users]
    cells = [(at, *cell) for at, (terms, _, _) in enumerate(rules) for cell in terms.items()]
    rows, places, values = zip(*cells, strict=True)
    _, least, most = zip(*rules, strict=True)
    result = milp(
        costs,
        constraints=LinearConstraint(coo_array((values, (rows, places))), least, most),
        integrality=whole,
        bounds=Bounds(0, 1),
        options={"time_limit": seconds},
    )
    if result.x is None:
        return None, False
    return np.flatnonzero(result.x[: len(problem.own)] > 0.5).tolist(), result.status == 0


def gap(problem, ours, theirs):
    """Our excess over the solver. A reward counts as a cost where it is missed, so none is < 0."""
    rewards = (problem.steps[:, 0], np.sort(problem.own)[:DAYS])
    offset = -sum(float(np.minimum(each, 0).sum()) for each in rewards)
    return (problem.cost(ours) - problem.cost(theirs)) / (problem.cost(theirs) + offset)


def shortlisted(problem, size):
    """The dinners that cost least alone, as a table that the solver can finish."""
    alone = problem.own + problem.steps[problem.columns, 0].sum(axis=1)
    rows = np.argsort(alone, kind="stable")[:size]
    return Problem(problem.own[rows], problem.columns[rows], problem.steps)


def measure(rb, seed, args):
    cook, request, suitable = household(rb, seed)
    started = time.process_time()
    plan = cook.plan(DAYS, **request)
    spent = time.process_time() - started
    planner = cook._cook.planner
    situation, rng = planner.situation(Request(**request)), random.Random(seed)
    ids = [meal.id for meal in plan.meals]
    ours = [(shelf, int(row)) for shelf in situation.context.shelves for row in shelf.rows_of(ids)]
    weeks = [judged(cook, situation, rng.sample(suitable, DAYS)) for _ in range(RANDOM_WEEKS)]
    ways = {
        "plan": judged(cook, situation, ours),
        "random": np.mean(weeks, axis=0),
        "fewest missing": judged(cook, situation, fewest_missing(situation)),
    }
    against = None
    if args.solver:
        problem = planner.aim(situation, planner.dates(DAYS, None), {}).problem
        problem = shortlisted(problem, args.shortlist) if args.shortlist else problem
        theirs, proved = solved(problem, DAYS, args.solver)
        against = theirs and (gap(problem, cheapest(problem, DAYS), theirs), proved)
    if args.show:
        print(seed, request, len(cook.household.pantry), cook.restrictions().labels, against)
        print("".join(f"  {meal.title}: {meal.why}\n" for meal in plan.meals), *plan.notes)
    return ways, spent, against, len(cook.household.pantry)


def report(results):
    ways, times, solver, pantries = zip(*results, strict=True)
    print(f"{len(results)} households\n{'':16}to buy  dated foods used  proteins  foods a dinner")
    for name in ways[0]:
        buy, saved, proteins, size = np.nanmean([each[name] for each in ways], axis=0)
        print(f"{name:16}{buy:6.1f}{saved:18.0%}{proteins:10.1f}{size:16.1f}")
    bought = np.array([(each["plan"][0], each["random"][0]) for each in ways])
    stocked = np.array(pantries) >= 20
    for label, rows in (("all", slice(None)), ("20 foods or more", stocked), ("fewer", ~stocked)):
        ours, theirs = bought[rows].sum(axis=0)
        print(f"Share of a random week's foods, pantries of {label}: {ours / max(theirs, 1):.1%}")
    median, worst = 1000 * statistics.median(times), 1000 * max(times)
    print(f"CPU time of a household's first plan: median {median:.0f} ms, worst {worst:.0f} ms")
    for label, proved in (("proved its answer best", True), ("ran out of time", False)):
        if gaps := [each[0] for each in solver if each and each[1] == proved]:
            print(
                f"The solver {label} for {len(gaps)}: "
                f"the plan costs {statistics.mean(gaps):+.2%} on average, at worst {max(gaps):+.2%}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a bundle's folder")
    parser.add_argument("--households", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1000, help="the weights were set on 0 to 49")
    parser.add_argument("--solver", type=float, default=0, help="its seconds for each household")
    parser.add_argument("--shortlist", type=int, help="give both only this many dinners")
    parser.add_argument("--show", action="store_true", help="print each plan")
    args = parser.parse_args()
    rb = RecipeBowl(args.model, today=TODAY)
    rb.plan(DAYS)
    results = []
    for seed in range(args.seed, args.seed + args.households):
        try:
            results.append(measure(rb, seed, args))
        except PlanError as error:
            print(f"Household {seed}: {error}")
    report(results)


if __name__ == "__main__":
    main()
