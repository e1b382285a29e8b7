"""How often a bowl's own recipe is found, and how often recipes use a suggested ingredient.

    python tests/benchmarks/measure_retrieval.py RUN BUNDLE [--paper BUNDLE] [--split validation]

Each BUNDLE is an export that serves its run's own recipes; --paper is one of the paper preset, on
the same data. The recipes asked for come from a split that no model trained on. A cook's bowl is
half of a recipe's foods and three strays, drawn by how often foods are used. The paper's bowl is a
recipe less its rarest food.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy import sparse

from recipebowl import RecipeBowl
from recipebowl.bundle.features import pad
from recipebowl.index.recipe_index import RecipeIndex
from recipebowl_trainer.report import show_table
from recipebowl_trainer.run import Run

TOP_SUGGESTIONS = 3


def index_of(rb):
    return RecipeIndex.load(rb.bundle.folder / "recipes")


def draw_queries(rb, index, run, split, count):
    """For each kind of bowl: pairs of a bowl (food ids) and the row of its recipe."""
    recipes = getattr(run.split, split).at_least(5).take(slice(count))
    wanted = set(recipes.position.tolist())
    ids = {at: recipe.id for at, recipe in enumerate(run.recipes()) if at in wanted}
    random, table = np.random.default_rng(0), rb.bundle.table
    usual = rb.bundle.counts / rb.bundle.counts.sum()
    queries = {"A cook's bowl": [], "The paper's bowl": []}
    for foods, position in zip(recipes.foods, recipes.position.tolist(), strict=True):
        names = (recipes.vocabulary.foods[food] for food in foods[foods >= 0])
        own = [table.ids[name] for name in names if name in table.ids]
        strays = [f for f in random.choice(len(usual), 40, False, usual).tolist() if f not in own]
        bowl = random.permutation(own)[: (len(own) + 1) // 2].tolist() + strays[:3]
        common = sorted(own, key=lambda food: -usual[food])[:-1]
        for found, given in zip(queries.values(), (bowl, common), strict=True):
            found += [(given, int(row)) for row in index.rows_of([ids[position]])[:1]]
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


def recommended(rb, index, bowls):
    """For each bowl: the top suggestions and the rows of the top ten recipes, from `recommend`."""
    table = rb.bundle.table
    for advice in rb.recommend_many([table.names[food] for food in bowl] for bowl in bowls):
        foods = [table.ids[each.name] for each in advice.ingredients[:TOP_SUGGESTIONS]]
        yield foods, index.rows_of(recipe.id for recipe in advice.recipes)


def decoded(rb, bowls):
    """The same from the two decoders alone, as the paper ranks: each list by its own scores."""
    model = rb.bundle.model
    vectors = index_of(rb).vectors.astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    for start in range(0, len(bowls), 200):
        part = bowls[start : start + 200]
        context = model.context(pad(part))
        cosines = model.recipe_query(context) @ vectors.T
        for bowl, logits, row in zip(part, model.logits(context), cosines, strict=True):
            logits[bowl] = logits[rb.bundle.table.staples] = -np.inf
            yield np.argsort(-logits)[:TOP_SUGGESTIONS], np.argpartition(row, -10)[-10:]


def judge(index, queries, answers):
    """Recall@10, and the share of the recipes that use a top suggestion.

    A list holds only one of several near-copies, so the second figure also counts a recipe that
    shares four fifths of its foods with the one asked for.
    """
    hits, near, agreeing = [], [], []
    for (_, own), (foods, rows) in zip(queries, answers, strict=True):
        hits.append(own in rows)
        wanted, *shown = ({need[0] for need in index.needs_of(row)} for row in (own, *rows))
        near.append(any(len(wanted & each) >= 0.8 * len(wanted | each) for each in shown))
        agreeing += index.postings.having(foods, len(index))[rows].tolist()
    return {
        "Recall@10": np.mean(hits),
        "Or a near-copy": np.mean(near),
        "Use a top suggestion": np.mean(agreeing),
    }


def simple_recall(score, queries):
    """Recall@10 of a ranking, whose ties fall in random order."""
    hits = []
    for bowl, row in queries:
        scores = score(bowl)
        above, tied = np.sum(scores > scores[row]), np.sum(scores == scores[row])
        hits.append(np.clip((10 - above) / tied, 0, 1))
    return {"Recall@10": np.mean(hits)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("bundle")
    parser.add_argument("--paper", metavar="BUNDLE")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    parser.add_argument("--queries", type=int, default=2000)
    args = parser.parse_args()
    rb = RecipeBowl(args.bundle)
    index = index_of(rb)
    decoders = {"Our decoders alone": rb}
    if args.paper:
        decoders["The paper's decoders alone"] = paper = RecipeBowl(args.paper)
        rows = index_of(paper).id_hashes
        if paper.foods != rb.foods or not np.array_equal(rows, index.id_hashes):
            parser.error("the two bundles hold different foods or recipes")
    kinds = draw_queries(rb, index, Run.open(args.run), args.split, args.queries)
    for kind, queries in kinds.items():
        bowls = [bowl for bowl, _ in queries]
        rows = {"recommend": judge(index, queries, recommended(rb, index, bowls))}
        rows |= {name: judge(index, queries, decoded(rb, bowls)) for name, rb in decoders.items()}
        rows |= {name: simple_recall(s, queries) for name, s in simple_rankings(rb, index).items()}
        print(f"\n{len(queries):,} {args.split} recipes among {len(index):,}")
        show_table(kind, rows)


if __name__ == "__main__":
    main()
