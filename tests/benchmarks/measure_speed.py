"""Times the public calls and commands at several sizes, on one thread.

    python tests/benchmarks/measure_speed.py RUN BUNDLE HOME

BUNDLE is the shipped model serving RUN's recipes (rb-export shipped --recipes DATA). HOME is a
folder whose cookbook.db holds the same recipes, as measure_cookbook.py leaves it. The small size is
the shipped bundle, and the largest is synthetic: ten copies of BUNDLE's recipes. Bowls come from
RUN's test split.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import speed_calls

import recipebowl
from recipebowl import CookbookError, RecipeBowl
from recipebowl.bundle.arrays import Records, starts_of
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.manifest import write_manifest
from recipebowl.formats import to_json
from recipebowl.index.postings import Postings
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.ranking import recipes as recipe_search
from recipebowl_artifacts import BUNDLE
from recipebowl_trainer.report import show_table
from recipebowl_trainer.run import Run

RB = Path(sys.executable).with_name("rb")
# Run by a small parent, because a child's peak memory starts from its parent's.
START = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def timed(call, inputs):
    """The median and the 99th percentile, in milliseconds of CPU time."""
    times = []
    for item in inputs:
        start = time.thread_time()
        call(item)
        times.append(time.thread_time() - start)
    return np.percentile(times, [50, 99]) * 1000


def draw_bowls(recipes, count):
    """One to six foods of each recipe, as text."""
    random, names = np.random.default_rng(0), recipes.vocabulary.foods
    return [
        [names[food] for food in random.permutation(row[row >= 0])[: random.integers(1, 7)]]
        for row in recipes.foods[:count]
    ]


def write_tenfold(source, target):
    """Write a bundle that serves ten copies of another's recipes."""

    def tiled(records):
        return Records(np.tile(records.data, 10), starts_of(np.tile(np.diff(records.starts), 10)))

    bundle, index = Bundle.open(source), RecipeIndex.load(source / "recipes")
    size, width = len(index), FeatureSpace.of(bundle).width
    rows = [np.flatnonzero(index.postings.having([f], size)).astype(np.int32) for f in range(width)]
    features = np.tile(np.repeat(np.arange(width, dtype=np.int32), [len(r) for r in rows]), 10)
    all_rows = (np.concatenate(rows) + size * np.arange(10, dtype=np.int32)[:, None]).ravel()
    copies = {
        name: np.concatenate([values] * 10)
        for name, values in vars(index).items()
        if name not in ("postings", "cards", "need_starts", "choices")
    }
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("recipes"))
    replace(
        index,
        postings=Postings.build(features, all_rows, width, size * 10),
        cards=tiled(index.cards),
        need_starts=starts_of(np.tile(np.diff(index.need_starts), 10)),
        **copies,
    ).save(target / "recipes")
    tiled(Records.load(source / "recipes", "texts")).save(target / "recipes", "texts")
    write_manifest(target, {**bundle.manifest, "recipes": size * 10})
    return target


def cookbook_of(rb):
    """The path of its cookbook, in a list, if it has one."""
    try:
        return [rb.cookbook.path]
    except CookbookError:
        return []


def time_calls(calls, sizes, bowls):
    """For each call and size: median (99th percentile) / the first call in a process."""
    rows = {}
    for name, (call, count) in calls.items():
        rows[name] = {}
        for label, rb in sizes.items():
            first = subprocess.check_output(
                [sys.executable, speed_calls.__file__, rb.bundle.folder, name, *cookbook_of(rb)]
            )
            call(rb, speed_calls.FIRST_BOWL)
            median, slow = timed(partial(call, rb), bowls[:count])
            rows[name][label] = f"{median:.2f} ({slow:.2f}) / {float(first):.0f}"
    show_table("ms: median (p99) / first", rows)


def started(rb, folder, arguments, lines=""):
    """A command's seconds of wall time and its megabytes resident, with its data in `folder`."""
    command = [sys.executable, "-c", START, RB, *arguments, "--model", rb.bundle.folder]
    environment = {**os.environ, "RECIPEBOWL_HOME": str(folder)}
    output = subprocess.check_output(command, cwd=folder, env=environment, input=lines.encode())
    return tuple(map(float, output.split()))


def time_commands(sizes, scratch):
    """Each command once, for a cook who has stored one recipe. `suggest` is the median of five."""
    rows = {f"rb {command[0]}": {} for command in speed_calls.COMMANDS}
    for label, rb in sizes.items():
        (folder := scratch / label).mkdir()
        for path in cookbook_of(rb):  # a copy, since some commands write
            shutil.copytree(path.parent, folder, dirs_exist_ok=True)
        (folder / "recipe.jsonl").write_text(json.dumps(to_json(speed_calls.RECIPE)))
        for command, row in zip(speed_calls.COMMANDS, rows.values(), strict=True):
            runs = [started(rb, folder, command) for _ in range(5 if "suggest" in command else 1)]
            row[label] = "{:.2f} s, {:.0f} MB".format(*np.median(runs, axis=0))
    show_table("From process start", rows)


def time_batches(sizes, bowls, scratch):
    """Bowls a second, and how many times the throughput of single calls that is."""

    def rate(call, inputs):
        start = time.process_time()
        for item in inputs:
            call(item)
        return len(bowls) / (time.process_time() - start)

    rows = {"predict_many": {}, "recommend_many": {}, "rb suggest --batch": {}}
    lines = "".join(json.dumps(bowl) + "\n" for bowl in bowls)
    for label, rb in sizes.items():
        many, one = (
            started(rb, scratch, ["suggest", *more], lines)[0] for more in (["--batch"], ["rice"])
        )
        rates = [
            (rate(rb.predict_many, [bowls]), rate(rb.predict, bowls)),
            (rate(rb.recommend_many, [bowls]), rate(rb.recommend, bowls)),
            (len(bowls) / many, 1 / one),
        ]
        for row, (batch, single) in zip(rows.values(), rates, strict=True):
            row[label] = f"{batch:,.0f} ({batch / single:.1f}x)"
    show_table("Bowls a second", rows)


def agreement(rb, bowls):
    """The share of an exhaustive search's top ten that `recommend` finds too."""
    quick = [{recipe.id for recipe in rb.recommend(bowl).recipes} for bowl in bowls]
    usual, recipe_search.LEADERS = recipe_search.LEADERS, 10**9
    exact = [{recipe.id for recipe in rb.recommend(bowl).recipes} for bowl in bowls]
    recipe_search.LEADERS = usual
    return sum(len(a & b) for a, b in zip(quick, exact, strict=True)) / sum(map(len, exact))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("home", type=Path)
    args = parser.parse_args()
    compileall.compile_dir(Path(recipebowl.__file__).parent, quiet=1)  # as an install does
    run = Run.finished(args.run)
    bowls = draw_bowls(run.split.test, 1000)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folders = (BUNDLE, args.bundle, write_tenfold(args.bundle, scratch / "tenfold"))
        sizes = {f"{rb.bundle.manifest['recipes']:,}": rb for rb in map(RecipeBowl, folders)}
        small, large, tenfold = sizes.items()
        sizes["In a cookbook"] = RecipeBowl(cookbook=args.home / "cookbook.db")
        time_calls(speed_calls.SEARCHES, sizes, bowls)
        del sizes[tenfold[0]]  # it has no index of words
        time_calls(speed_calls.BY_WORDS, sizes, bowls)
        time_calls(speed_calls.OTHERS, dict([small]), bowls)
        time_commands(sizes, scratch)
        time_batches(dict([small, large]), bowls, scratch)
    print(f"Top ten shared with an exhaustive search: {agreement(large[1], bowls[:200]):.1%}")


if __name__ == "__main__":
    main()
