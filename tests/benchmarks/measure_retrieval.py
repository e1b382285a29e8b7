"""How often a recipe is found from half of its foods and three strays, beside two simple rankings.

    python tests/benchmarks/measure_retrieval.py RUN BUNDLE [--split validation] [--queries N]

BUNDLE is an export of RUN that serves the run's own recipes. The recipes asked for come from a
split that the model never trained on. Strays are drawn by how often foods are used.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy import sparse

from recipebowl import RecipeBowl
from recipebowl.ranking.shelf import Shelf
from recipebowl_trainer.run import Run


def draw_queries(rb, index, run, split, count):
    """Pairs of a bowl (food ids) and the row of the recipe that it came from."""
    recipes = getattr(run.split, split).at_least(5).take(slice(count))
    wanted = set(recipes.position.tolist())
    ids = {at: recipe.id for at, recipe in enumerate(run.recipes()) if at in wanted}
    random, table = np.random.default_rng(0), rb.bundle.table
    usual = rb.bundle.counts / rb.bundle.counts.sum()
    queries = []
    for foods, position in zip(recipes.foods, recipes.position.tolist(), strict=True):
        names = (recipes.vocabulary.foods[food] for food in foods[foods >= 0])
        own = [table.ids[name] for name in names if name in table.ids]
        strays = [f for f in random.choice(len(usual), 40, False, usual).tolist() if f not in own]
        bowl = random.permutation(own)[: (len(own) + 1) // 2].tolist() + strays[:3]
        queries += [(bowl, int(row)) for row in index.rows_of([ids[position]])[:1]]
    return queries


def simple_rankings(rb, index):
    """BM25, and fewest missing (then most used) among recipes that use something."""
    foods, staples = len(rb.foods), rb.bundle.table.staples
    first_choice = np.concatenate([np.arange(foods + 1), index.choices[:, 0]])[index.needs]
    ones = np.ones(len(first_choice), np.float32)
    uses = sparse.csr_array((ones, first_choice, index.need_starts)).tocsc()[:, :foods]
    uses.sum_duplicates()
    uses.data[:] = 1
    sizes, counts = uses.sum(axis=1), uses.sum(axis=0)
    idf = np.log1p((len(index) - counts + 0.5) / (counts + 0.5))
    length = 2.2 / (1 + 1.2 * (0.25 + 0.75 * sizes / sizes.mean()))
    to_buy = uses @ (~staples).astype(np.float32) + index.unmatched

    def fewest_missing(bowl):
        used = uses[:, bowl] @ (~staples[bowl]).astype(np.float32)
        return np.where(used > 0, used / 100 - (to_buy - used), -np.inf)

    return {
        "BM25": lambda bowl: uses[:, bowl] @ idf[bowl] * length,
        "fewest missing": fewest_missing,
    }


def recall(rb, index, queries):
    """Recall@10 of `recommend`."""
    names = rb.bundle.table.names
    return np.mean(
        [
            index.card(row)[0] in {r.id for r in rb.recommend([names[f] for f in bowl]).recipes}
            for bowl, row in queries
        ]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("bundle")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    parser.add_argument("--queries", type=int, default=2000)
    args = parser.parse_args()
    rb = RecipeBowl(args.bundle)
    index = Shelf.load(rb.bundle).index
    queries = draw_queries(rb, index, Run.open(args.run), args.split, args.queries)
    print(f"Recall@10 of {len(queries):,} {args.split} recipes among {len(index):,}")
    print(f"RecipeBowl: {recall(rb, index, queries):.3f}")
    for name, score in simple_rankings(rb, index).items():
        hits = []
        for bowl, row in queries:
            scores = score(bowl)
            above, tied = np.sum(scores > scores[row]), np.sum(scores == scores[row])
            hits.append(np.clip((10 - above) / tied, 0, 1))  # ties fall in random order
        print(f"{name}: {np.mean(hits):.3f}")


if __name__ == "__main__":
    main()
