"""How many of a held-out recipe's foods the ten suggested ingredients find.

    python tests/benchmarks/measure_ingredient_lists.py RUN_OR_CORPUS [--show N]

The bowl is two or three main foods of a recipe that the model did not train on. Each of the
recipe's other foods, staples aside, is found if it or another form of it is in the top ten.
--show prints lists to be judged for silly and repeated suggestions.
"""

import argparse
from pathlib import Path

import numpy as np

from recipebowl import RecipeBowl
from recipebowl_trainer.corpus import Corpus
from recipebowl_trainer.report import show_table

MAIN_AISLES = {"produce", "meat", "seafood", "dairy", "dry goods", "canned", "bakery"}


def held_out(path, split):
    if path.is_dir():
        from recipebowl_trainer.run import Run

        return getattr(Run.open(path).split, split)
    return getattr(Corpus.load(path).split(0), split)


def draw_bowls(table, recipes, count, seed):
    """Pairs of a bowl and the rest of its recipe, as food ids."""
    random, drawn = np.random.default_rng(seed), []
    for row in random.permutation(len(recipes)):
        names = (recipes.vocabulary.foods[food] for food in recipes.foods[row] if food >= 0)
        foods = [table.ids[name] for name in names if name in table.ids]
        foods = [food for food in foods if not (table.staples[food] or table.groups[food])]
        main = [food for food in foods if table.rows[food].aisle in MAIN_AISLES]
        bowl = random.permutation(main)[: random.integers(2, 4)].tolist()
        forms = {form for food in bowl for form in table.variants(food)}
        rest = [food for food in foods if food not in forms]
        if len(bowl) >= 2 and rest:
            drawn.append((bowl, rest))
        if len(drawn) == count:
            break
    return drawn


def suggested(rb, bowl, novelty):
    advice = rb.recommend([rb.bundle.table.names[food] for food in bowl], k=10, novelty=novelty)
    return [suggestion.name for suggestion in advice.ingredients]


def share_found(rb, bowls, novelty):
    table, shares = rb.bundle.table, []
    for bowl, rest in bowls:
        top = suggested(rb, bowl, novelty)
        forms = {form for name in top for form in table.variants(table.ids[name])}
        shares.append(np.mean([food in forms for food in rest]))
    return np.mean(shares)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recipes", type=Path, help="a run folder, or a corpus file (split seed 0)")
    parser.add_argument("--split", choices=("validation", "test"), default="test")
    parser.add_argument("--bowls", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--novelty", type=float, nargs="+", default=[0, 0.5, 1])
    parser.add_argument("--show", type=int, default=0, metavar="N")
    args = parser.parse_args()
    rb = RecipeBowl()
    bowls = draw_bowls(rb.bundle.table, held_out(args.recipes, args.split), args.bowls, args.seed)
    for novelty in args.novelty:
        for bowl, _ in bowls[: args.show]:
            names = " + ".join(rb.bundle.table.names[food] for food in bowl)
            print(f"{names} ({novelty}): {', '.join(suggested(rb, bowl, novelty))}")
    found = {str(each): {"Found": share_found(rb, bowls, each)} for each in args.novelty}
    show_table(f"Novelty ({len(bowls)} bowls)", found)


if __name__ == "__main__":
    main()
