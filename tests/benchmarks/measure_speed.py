"""Times the public calls and commands at three sizes, beside the authors' design, on one thread.

    python tests/benchmarks/measure_speed.py RUN BUNDLE

BUNDLE is an export of RUN that serves the run's own recipes. The small size is the shipped bundle,
and the largest is synthetic: ten copies of BUNDLE's index. Bowls come from RUN's test split.
"""

import argparse
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import faiss
import numpy as np
import torch

from recipebowl import RecipeBowl
from recipebowl.bundle.arrays import Records, starts_of
from recipebowl.ranking import recipes as recipe_search
from recipebowl.ranking.postings import Postings
from recipebowl.ranking.shelf import Shelf
from recipebowl_trainer.models.paper import RECIPE_WIDTH, PaperModel
from recipebowl_trainer.run import Run
from recipebowl_trainer.training import load_trained

# Run by a small parent, because a child's peak memory starts from its parent's.
COLD = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def timed(call, inputs):
    """The median and the 99th percentile, in milliseconds of CPU time."""
    times = []
    for item in inputs:
        start = time.thread_time()
        call(item)
        times.append(time.thread_time() - start)
    return "{:.2f} ({:.2f})".format(*np.percentile(times, [50, 99]) * 1000)


def draw_bowls(run, count):
    """One to six foods of a test recipe, as text."""
    random, names = np.random.default_rng(0), run.corpus.vocabulary.foods
    return [
        [names[food] for food in random.permutation(row[row >= 0])[: random.integers(1, 7)]]
        for row in run.split.test.foods[:count]
    ]


def tenfold(rb):
    """Replace what `rb` serves with ten copies of it."""
    shelf = rb._shelf
    index, size, width = shelf.index, len(shelf.index), shelf.space.width
    rows = [np.flatnonzero(index.postings.having([f], size)).astype(np.int32) for f in range(width)]
    features = np.tile(np.repeat(np.arange(width, dtype=np.int32), [len(r) for r in rows]), 10)
    all_rows = (np.concatenate(rows) + size * np.arange(10, dtype=np.int32)[:, None]).ravel()
    copies = {
        name: np.concatenate([getattr(index, name)] * 10)
        for name in ("needs", "unmatched", "sizes", "vectors", "id_hashes")
    }
    large = replace(
        index,
        postings=Postings.build(features, all_rows, width, size * 10),
        cards=Records(
            np.tile(index.cards.data, 10), starts_of(np.tile(np.diff(index.cards.starts), 10))
        ),
        need_starts=starts_of(np.tile(np.diff(index.need_starts), 10)),
        **copies,
    )
    rb._shelf = Shelf(rb.bundle, large, lambda row: shelf.recipe(row % size))
    return rb


def calls(rb):
    """Each public call, as a function of a bowl, and how many bowls to time it on."""
    recipe = rb.recipe(rb.recommend(["rice"]).recipes[0].id)
    return {
        "recommend": (rb.recommend, 1000),
        "recommend, avoid and diet": (lambda b: rb.recommend(b, avoid="nuts", diet="vegan"), 500),
        "recommend, two tags": (lambda b: rb.recommend(b, tags=["italian", "main dish"]), 500),
        "predict": (rb.predict, 1000),
        "explain": (lambda b: rb.explain(b, "basil"), 200),
        "parse": (lambda b: rb.parse(f"2 cups {b[0]}, chopped"), 200),
        "tag": (lambda b: rb.tag(f"Fry the {', '.join(b)} in a hot pan."), 200),
        "check": (lambda b: rb.check(b, diet="vegan"), 200),
        "harmony": (rb.harmony, 200),
        "substitutes": (lambda b: rb.substitutes(b[0], b[1:]), 200),
        "use_up": (rb.use_up, 100),
        "similar": (lambda b: rb.similar(recipe.id), 10),
        "scale": (lambda b: rb.scale(recipe, 2), 10),
        "cookable": (lambda b: rb.cookable(), 5),
    }


def agreement(rb, bowls):
    """The share of an exhaustive search's top ten that `recommend` finds too."""
    quick = [{recipe.id for recipe in rb.recommend(bowl).recipes} for bowl in bowls]
    usual, recipe_search.LEADERS = recipe_search.LEADERS, 10**9
    exact = [{recipe.id for recipe in rb.recommend(bowl).recipes} for bowl in bowls]
    recipe_search.LEADERS = usual
    return sum(len(a & b) for a, b in zip(quick, exact, strict=True)) / sum(map(len, exact))


@torch.inference_mode()
def torch_baselines(run, bowls, recipes):
    """Neither the scan's time nor the paper model's depends on the values, so both are random."""
    names = run.corpus.vocabulary
    ids = {name: at for at, name in enumerate(names.foods)}
    rows = [torch.tensor([[ids[name] for name in bowl]]) for bowl in bowls]
    tags = torch.zeros(1, len(names.tags))
    flat = faiss.IndexFlatIP(RECIPE_WIDTH)
    flat.add(np.random.default_rng(0).random((recipes, RECIPE_WIDTH), np.float32))
    query = np.ones((1, RECIPE_WIDTH), np.float32)
    print(
        f"FAISS flat scan of {recipes:,} recipes:",
        timed(lambda _: flat.search(query, 10), range(30)),
    )
    paper = PaperModel(torch.from_numpy(run.corpus.counts), len(names.tags)).eval()
    for label, model in (("Paper preset", paper), ("This run's model", load_trained(run)[0])):
        table, targets = model.food_table(), model.food_targets()

        def suggest(row, model=model, table=table, targets=targets):
            context = model.context(model.pool(table[row], torch.ones(row.shape)), tags)
            return torch.nn.functional.linear(model.food_query(context), *targets).topk(10)

        print(f"{label} in eager torch, ids to ten foods:", timed(suggest, rows))


def throughput(one, many, bowls):
    """How many times faster a batch is than single calls."""
    start = time.process_time()
    for bowl in bowls:
        one(bowl)
    middle = time.process_time()
    many(bowls)
    return f"{(middle - start) / (time.process_time() - middle):.1f}x"


def cold(*arguments):
    """The best of three starts of a command: seconds, and megabytes resident."""
    command = [sys.executable, "-c", COLD, Path(sys.executable).with_name("rb"), *arguments]
    runs = [subprocess.check_output(command).split() for _ in range(3)]
    return "{:.2f} s, {:.0f} MB".format(*min(tuple(map(float, run)) for run in runs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("bundle")
    args = parser.parse_args()
    torch.set_num_threads(1)
    faiss.omp_set_num_threads(1)
    os.environ["RECIPEBOWL_HOME"] = str(args.run / "no-home")
    run = Run.finished(args.run)
    bowls = draw_bowls(run, 1000)
    sizes = [RecipeBowl(), RecipeBowl(args.bundle), tenfold(RecipeBowl(args.bundle))]
    print("| ms: median (p99) |", " | ".join(f"{len(rb._shelf.index):,}" for rb in sizes), "|")
    print("|---|---|---|---|")
    for rows in zip(*(calls(rb).items() for rb in sizes), strict=True):
        cells = (timed(call, bowls[:count]) for _, (call, count) in rows)
        print(f"| {rows[0][0]} |", " | ".join(cells), "|", flush=True)
    for command in (["suggest", "rice", "eggs"], ["harmony", "rice", "eggs"], ["swap", "eggs"]):
        cells = cold(*command), cold(*command, "--model", args.bundle)
        print(f"| `rb {command[0]}`, cold |", " | ".join(cells), "| |", flush=True)
    small, large, _ = sizes
    print("predict_many:", throughput(small.predict, small.predict_many, bowls))
    for rb in (small, large):
        print("recommend_many:", throughput(rb.recommend, rb.recommend_many, bowls))
    torch_baselines(run, bowls, len(sizes[1]._shelf.index))
    print(f"Top ten shared with an exhaustive search: {agreement(sizes[1], bowls[:200]):.1%}")


if __name__ == "__main__":
    main()
